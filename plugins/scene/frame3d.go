package scene

import "github.com/ogkernel/ogkernel/plugins/world"

var wants3D []string

// Frame3D is the part of a frame that solids and secondary views need.
type Frame3D struct{}

// Shot3D is the solids that one camera sees.
type Shot3D struct{}

// state3D is what a builder keeps for them.
type state3D struct{}

// secondary reports whether a camera belongs to a secondary view.
func (b *Builder) secondary(world.Entity) bool { return false }

// build3D fills the frame's solids and secondary views.
func (b *Builder) build3D() {}

// plot3D plots a shot's solids in the id pass.
func (b *Builder) plot3D(*Shot) {}

// describe3D adds the secondary views to a description.
func (b *Builder) describe3D(*Description) {}

// labels3D says which solids draw an entity, and from which file.
func (b *Builder) labels3D(world.Entity) (labels []string, source string) { return nil, "" }
