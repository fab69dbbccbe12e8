package post

import (
	"github.com/ogkernel/ogkernel/internal/render/frame"
	"github.com/ogkernel/ogkernel/plugins/geom"
	"github.com/ogkernel/ogkernel/plugins/scene"
	"github.com/ogkernel/ogkernel/render-gl/internal/cache"
	"github.com/ogkernel/ogkernel/render-gl/internal/device"
)

// BloomLevels is how often the picture is halved to spread its light.
const BloomLevels = 6

// Light is a picture in linear light, with the textures that tone mapping it needs.
type Light struct {
	Color cache.Target // its alpha is how much of the background is covered
	Depth cache.Target // read only for an outline
	Bloom [BloomLevels]cache.Target
}

// ToneMap turns light into sRGB values, as the frame's Environment and Look say.
func (p *Passes) ToneMap(f *frame.Frame, eye *scene.Eye, light *Light, to device.View) {
	env := &f.Environment
	background := eye.Background.Linear()
	exposure := geom.Exp2(env.Exposure)
	s := pass{
		program: program{name: "TONE"},
		label:   "ToneMap",
		inputs:  [3]device.Binding{p.sharp(light.Color.View)},
		to:      to,
	}
	s.settings[0] = geom.V4(exposure, 2*env.Bloom/BloomLevels, float32(env.ToneMap), 0)
	s.settings[1] = geom.V4(background.R, background.G, background.B, 0)
	s.bloom = env.Bloom > 0
	if s.bloom {
		p.spread("Bloom", &light.Color, light.Bloom[:], geom.V4(1, exposure, 0, 0))
		s.inputs[1] = p.smooth(light.Bloom[0].View)
	}
	s.outline = f.Look != nil && f.Look.Outline > 0
	if s.outline {
		ink := f.Look.OutlineColor
		s.inputs[2] = p.sharp(light.Depth.View)
		s.settings[0].W = float32(f.Look.Outline)
		s.settings[1].W = eye.Height / (eye.Far - eye.Near)
		s.settings[2] = geom.V4(ink.R, ink.G, ink.B, 0)
		if eye.Fov > 0 {
			s.settings[1].W = eye.Near / eye.Far
			s.settings[2].W = 1
		}
	}
	p.run(s)
}

// Halo blurs a picture through some levels, and adds that to another.
func (p *Passes) Halo(from *cache.Target, levels []cache.Target, strength float32, to device.View) {
	p.spread("Glow", from, levels, geom.V4(0, strength/float32(len(levels)), 0, 0))
	p.run(pass{
		program: program{name: "GROW"},
		label:   "Glow",
		inputs:  [3]device.Binding{p.smooth(levels[0].View)},
		to:      to,
	})
}

// spread halves a picture again and again, then adds each level to the one above. The first
// step's settings are the light that does not spill, and what the picture is multiplied by.
func (p *Passes) spread(label string, from *cache.Target, levels []cache.Target, settings geom.Vec4) {
	for i := range levels {
		to := &levels[i]
		to.Fit(p.device, device.TextureDesc{
			Label:  label,
			Width:  max(from.Width/2, 1),
			Height: max(from.Height/2, 1),
			Format: device.RGBA16F,
		})
		p.run(pass{
			program:  program{name: "SHRINK"},
			label:    label,
			settings: [3]geom.Vec4{settings},
			inputs:   [3]device.Binding{p.smooth(from.View)},
			to:       to.View,
		})
		from = to
		settings = geom.V4(0, 1, 0, 0)
	}
	for i := len(levels) - 1; i > 0; i-- {
		p.run(pass{
			program: program{name: "GROW"},
			label:   label,
			inputs:  [3]device.Binding{p.smooth(levels[i].View)},
			to:      levels[i-1].View,
		})
	}
}
