package draw3d

import (
	"github.com/ogkernel/ogkernel/internal/render/frame"
	"github.com/ogkernel/ogkernel/render-gl/internal/cache"
	"github.com/ogkernel/ogkernel/render-gl/internal/device"
)

// shadows is one array of shadow maps, which each shot in turn draws afresh.
type shadows struct {
	size       int
	maps, none cache.Target // none stands in while the maps are being drawn
	layers     []device.View
	sampler    device.Sampler
}

func (s *shadows) open(d device.Device) {
	s.sampler = d.CreateSampler(device.SamplerDesc{Min: device.Linear, Mag: device.Linear, Compare: device.LessEqual})
	s.none.Fit(d, device.TextureDesc{
		Label:  "No shadows",
		Width:  1,
		Height: 1,
		Format: device.Depth24,
		Shape:  device.Array,
	})
}

func (s *shadows) binding(drawn bool) device.Binding {
	if drawn {
		return device.Binding{View: s.maps.View, Sampler: s.sampler}
	}
	return device.Binding{View: s.none.View, Sampler: s.sampler}
}

func (s *shadows) fit(d device.Device, count int) {
	desc := device.TextureDesc{
		Label:  "Shadows",
		Width:  s.size,
		Height: s.size,
		Format: device.Depth24,
		Shape:  device.Array,
		Layers: max(count, s.maps.Layers),
	}
	if s.maps.Fit(d, desc) {
		s.layers = s.layers[:0]
		for layer := range desc.Layers {
			s.layers = append(s.layers, d.CreateView(s.maps.Texture, device.ViewDesc{Layer: layer}))
		}
	}
}

func (p *Painter) drawShadows(shot *frame.Shot) error {
	if len(shot.Shadows) == 0 {
		return nil
	}
	p.shadows.fit(p.device, len(shot.Shadows))
	defer func() { p.shot.viewProjection = shot.Eye.ViewProjection }()
	for i := range shot.Shadows {
		m := &shot.Shadows[i]
		p.device.BeginPass(device.PassDesc{
			Label: m.Label,
			Depth: device.DepthAttachment{View: p.shadows.layers[i], Clear: true},
		})
		p.shot.viewProjection = m.ViewProjection
		p.bindShot(false)
		err := p.draw(&m.DrawList, allIn(shadowPass))
		p.device.EndPass()
		if err != nil {
			return err
		}
	}
	return nil
}
