package presenter

import (
	"context"

	"github.com/ogkernel/ogkernel/internal/render"
	"github.com/ogkernel/ogkernel/internal/render/frame"
	"github.com/ogkernel/ogkernel/plugins/fault"
	"github.com/ogkernel/ogkernel/render-gl/internal/device"
)

type capabilities struct {
	device.Caps
	ShaderLanguage string `json:"shaderLanguage"`
	MaxLights      int    `json:"maxLights"`
	MaxShadowMaps  int    `json:"maxShadowMaps"`
	MaxViews       int    `json:"maxViews"`
	MaxPostPasses  int    `json:"maxPostPasses"`
}

func (p *Plugin) capabilities(context.Context, struct{}) (c capabilities, err error) {
	err = p.withDrawer(func(s *drawer) error {
		c = capabilities{
			s.gpu.Caps(), "glsl330", frame.MaxLights, frame.MaxShadowMaps, frame.MaxViews, frame.MaxPostPasses,
		}
		return nil
	})
	return c, err
}

func (p *Plugin) shaderErrors(ctx context.Context, _ struct{}) (faults []*fault.Error, err error) {
	err = p.withDrawer(func(s *drawer) error {
		f, err := p.drawNow(ctx, render.Request{})
		if err == nil {
			faults = append(s.renderer.ShaderErrors(), f.ShaderErrors...)
		}
		return err
	})
	return faults, err
}
