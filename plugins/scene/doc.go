// Package scene holds the components that say what a world looks like, and
// turns a view of them into a [Frame]: cameras and ordered batches of quads, in
// pure Go.
//
// A renderer draws the frame. [Builder.Describe] and [Builder.Pick] rasterise the
// same frame on the CPU, so what a test is told and what a player sees cannot
// disagree.
//
// In the world Y is up, and a camera looks along its -Z. On the surface and in
// pictures, pixels count from the top left. Fields that are zero when a
// component is spawned take useful defaults: a scale of 1, the colour white.
package scene
