package render

import (
	"cmp"

	"github.com/ogkernel/ogkernel/plugins/asset/hdr"
	"github.com/ogkernel/ogkernel/plugins/asset/look"
	"github.com/ogkernel/ogkernel/plugins/fault"
	"github.com/ogkernel/ogkernel/plugins/geom"
	"github.com/ogkernel/ogkernel/plugins/scene"
	"github.com/ogkernel/ogkernel/plugins/world"
)

// state3D is what a builder keeps for all this.
type state3D struct {
	solids   solids
	land     landscape
	culling  culling
	lights   []PlacedLight
	views    [MaxViews]View
	effects  effects
	effectOf map[world.Entity]*Effect
	raster   meshRaster
	made     map[complaint]bool
}

// complaint is something to warn of only once.
type complaint struct {
	about  string
	detail uint64
}

func (b *Builder) firstComplaint(c complaint) bool {
	first := !b.made[c]
	b.made[c] = true
	return first
}

func (b *Builder) pastLimit(things string, limit int) {
	if b.firstComplaint(complaint{about: things}) {
		b.options.Warn(fault.New("scene-limit", "there are over %d %s, and the rest are left out", limit, things).Fix("use fewer at once"))
	}
}

// build3D fills the frame's solids and secondary views.
func (b *Builder) build3D() {
	f := &b.frame
	if b.made == nil {
		b.made, b.effectOf, b.effects.known = map[complaint]bool{}, map[world.Entity]*Effect{}, map[Effect]*Effect{}
		b.solids.open(b)
		b.culling.do = b.cullJob
	}
	f.Views, b.lights = f.Views[:0], b.lights[:0]
	f.Seconds = float32(b.elapsed().Seconds()) - (1-b.alpha)/float32(b.options.TickRate)
	b.readEnvironment()
	b.gatherEffects()
	b.aimCameras()

	b.gatherSolids()
	b.gatherLights()
	f.Lit = len(b.solids.placed) > 0 || !f.Environment.HideSky

	b.shoot(&f.Main, nil)
	for _, v := range f.Views {
		b.shoot(&v.Shot, v)
		b.paint(&v.Shot, v.Pixels)
	}
}

func (b *Builder) readEnvironment() {
	f := &b.frame
	env := &f.Environment
	*env, f.Sky, f.Look = scene.Environment{}, nil, nil
	if set := world.Reader[scene.Environment](b.view).Resource(); set != nil {
		*env = *set
	}
	if env.Sky != 0 {
		f.Sky = load(b, hdr.Images, env.Sky)
	}
	if env.Look != 0 {
		f.Look = load(b, look.Looks, env.Look)
	}
	if only := cmp.Or(env.Horizon, env.Zenith, env.Ground); only != (geom.Color{}) {
		env.Zenith, env.Horizon, env.Ground = cmp.Or(env.Zenith, only), only, cmp.Or(env.Ground, only)
	} else {
		env.Zenith, env.Horizon, env.Ground = geom.Hex(0xe6e9f0), geom.Hex(0xa4a6ab), geom.Hex(0x55524e)
		env.HideSky = env.HideSky || f.Sky == nil
	}
	env.Brightness, env.Fog = cmp.Or(env.Brightness, 1), cmp.Or(env.Fog, env.Horizon)
	env.ShadowSize = geom.Clamp(cmp.Or(env.ShadowSize, 2048), 64, 4096)
}
