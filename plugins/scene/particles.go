package scene

var wantsParticles []string

// paintParticles adds the particles in view.
func (b *Builder) paintParticles(*stage) {}
