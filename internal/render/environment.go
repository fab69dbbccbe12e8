package render

import (
	"cmp"

	"github.com/ogkernel/ogkernel/internal/render/source"
	"github.com/ogkernel/ogkernel/internal/world"
	"github.com/ogkernel/ogkernel/plugins/asset/hdr"
	"github.com/ogkernel/ogkernel/plugins/asset/look"
	"github.com/ogkernel/ogkernel/plugins/geom"
	"github.com/ogkernel/ogkernel/plugins/scene"
)

func readEnvironment(src *source.Source) {
	f := src.Frame
	env := &f.Environment
	*env = scene.Environment{Brightness: 1}
	f.Sky = nil
	f.Look = nil
	if set := world.Reader[scene.Environment](src.View).Resource(); set != nil {
		*env = *set
	}
	if env.Sky != 0 {
		f.Sky = source.Load(src.Assets, hdr.Images, env.Sky)
	}
	if env.Look != 0 {
		f.Look = source.Load(src.Assets, look.Looks, env.Look)
	}
	if only := cmp.Or(env.Horizon, env.Zenith, env.Ground); only != (geom.Color{}) {
		env.Zenith = cmp.Or(env.Zenith, only)
		env.Horizon = only
		env.Ground = cmp.Or(env.Ground, only)
	} else {
		env.Zenith = geom.Hex(0xe6e9f0)
		env.Horizon = geom.Hex(0xa4a6ab)
		env.Ground = geom.Hex(0x55524e)
		env.HideSky = env.HideSky || f.Sky == nil
	}
	env.Fog = cmp.Or(env.Fog, env.Horizon)
	env.ShadowSize = geom.Clamp(cmp.Or(env.ShadowSize, 2048), 64, 4096)
}

func readWindow(src *source.Source) {
	f := src.Frame
	f.Window = scene.Window{}
	f.Icon = nil
	if w := world.Reader[scene.Window](src.View).Resource(); w != nil {
		f.Window = *w
	}
	f.Window.Background = cmp.Or(f.Window.Background, geom.Hex(0x1b1f2a))
	f.Title = ""
	if f.Window.Title != 0 {
		f.Title = f.Window.Title.In(src.View)
	}
	if f.Window.Icon != 0 {
		f.Icon = src.Pictures.Get(f.Window.Icon)
	}
}
