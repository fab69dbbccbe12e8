// Package render is what a renderer is built on. A [Builder] turns a view of the
// components of package scene into a [Frame]: cameras, ordered batches of quads, and
// culled solids with their lights. It is pure Go, and games have no need of it.
//
// A renderer draws the frame. [Builder.Describe] and [Builder.Pick] rasterise the
// same frame on the CPU, so what a test is told and what a player sees cannot
// disagree.
package render
