// Package scene holds the components that say what a world looks like. Package render
// turns them into frames.
//
// In the world Y is up, and a camera looks along its -Z. On the surface and in
// pictures, pixels count from the top left. Fields that are left out when a
// component is spawned take useful defaults: a scale of 1, the colour white.
package scene
