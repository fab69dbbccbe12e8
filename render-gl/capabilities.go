package main

import (
	"context"
	"image"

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

func (p *plugin) capabilities(context.Context, struct{}) (c capabilities, err error) {
	err = p.withStudio(func(s *studio) error {
		c = capabilities{s.gl.Caps(), "glsl330", frame.MaxLights, frame.MaxShadowMaps, frame.MaxViews, frame.MaxPostPasses}
		return nil
	})
	return c, err
}

func (p *plugin) shaderErrors(ctx context.Context, _ struct{}) (faults []*fault.Error, err error) {
	err = p.withStudio(func(s *studio) error {
		f, err := p.drawNow(ctx, image.Point{})
		if err == nil {
			faults = append(s.renderer.ShaderErrors(), f.ShaderErrors...)
		}
		return err
	})
	return faults, err
}
