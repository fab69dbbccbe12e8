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

// Light is a picture in linear light, with the textures that developing it needs.
type Light struct {
	Color cache.Target // its alpha is how much of the background is covered
	Depth cache.Target // read only for an outline
	Bloom [BloomLevels]cache.Target
}

// Develop turns light into sRGB values, as the frame's Environment and Look say.
func (p *Passes) Develop(f *frame.Frame, eye *scene.Eye, light *Light, to device.View) {
	env, background := &f.Environment, eye.Background.Linear()
	exposure := geom.Exp2(env.Exposure)
	s := pass{program: program{name: "TONE"}, label: "ToneMap", inputs: [3]device.Binding{p.sharp(light.Color.View)}, to: to}
	s.settings[0] = geom.V4(exposure, 2*env.Bloom/BloomLevels, float32(env.ToneMap), 0)
	s.settings[1] = geom.V4(background.R, background.G, background.B, 0)
	if s.bloom = env.Bloom > 0; s.bloom {
		p.bloom(light, exposure)
		s.inputs[1] = p.smooth(light.Bloom[0].View)
	}
	if s.outline = f.Look != nil && f.Look.Outline > 0; s.outline {
		ink := f.Look.OutlineColor
		s.inputs[2], s.settings[0].W = p.sharp(light.Depth.View), float32(f.Look.Outline)
		s.settings[1].W, s.settings[2] = eye.Height/(eye.Far-eye.Near), geom.V4(ink.R, ink.G, ink.B, 0)
		if eye.Fov > 0 {
			s.settings[1].W, s.settings[2].W = eye.Near/eye.Far, 1
		}
	}
	p.run(s)
}

// bloom halves what is brighter than white again and again, then adds each level to the one above.
func (p *Passes) bloom(light *Light, exposure float32) {
	from, settings := &light.Color, geom.V4(1, exposure, 0, 0)
	for i := range light.Bloom {
		to := &light.Bloom[i]
		to.Fit(p.device, device.TextureDesc{Label: "Bloom", Width: max(from.Width/2, 1), Height: max(from.Height/2, 1), Format: device.RGBA16F})
		p.run(pass{program: program{name: "SHRINK"}, label: "Bloom", settings: [3]geom.Vec4{settings}, inputs: [3]device.Binding{p.smooth(from.View)}, to: to.View})
		from, settings = to, geom.V4(0, 1, 0, 0)
	}
	for i := BloomLevels - 1; i > 0; i-- {
		p.run(pass{program: program{name: "GROW"}, label: "Bloom", inputs: [3]device.Binding{p.smooth(light.Bloom[i].View)}, to: light.Bloom[i-1].View})
	}
}
