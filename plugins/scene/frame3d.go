package scene

import (
	"cmp"
	"unsafe"

	"github.com/ogkernel/ogkernel/plugins/asset"
	"github.com/ogkernel/ogkernel/plugins/asset/gltf"
	"github.com/ogkernel/ogkernel/plugins/asset/hdr"
	"github.com/ogkernel/ogkernel/plugins/asset/look"
	"github.com/ogkernel/ogkernel/plugins/fault"
	"github.com/ogkernel/ogkernel/plugins/geom"
	"github.com/ogkernel/ogkernel/plugins/world"
)

var wants3D = []string{
	"og.Model", "og.Mesh", "og.Material", "og.Detail", "og.Animator", "og.Pose", "og.Light", "og.Environment",
	"og.CameraView", "og.Mirror", "og.Shader", "og.PostPass", "og.Terrain", "og.Streamed",
}

// Frame3D is the part of a frame that solids, secondary views and post passes need.
type Frame3D struct {
	Seconds     float32     // that the world has run, for shaders
	Lit         bool        // there are solids or a sky, so it is drawn in linear light
	Environment Environment // with its defaults filled in
	Sky         *hdr.Image  // nil for the Environment's colours
	Look        *look.Look  // or nil
	Post        []*Effect   // in the order in which they run
	Views       []*View     // to be drawn before Main: cameras, then mirrors

	ShaderErrors []*fault.Error // why files of effects cannot be read

	Joints  []geom.Mat4 // of every skinned instance, to its model's space
	Weights []float32   // of every morphed instance's targets
}

// Shot3D is the solids that one camera sees, and their light.
type Shot3D struct {
	Opaque  DrawList
	Blended DrawList // from the back to the front
	Lights  []PlacedLight
	Shadows []ShadowMap

	seen []int32 // indices of the builder's solids
}

// DrawList is instances, in runs.
type DrawList struct {
	Draws     []Draw
	Instances []Instance
}

// Draw is a run of a list's instances that one draw call can draw.
type Draw struct {
	*Solid
	First, Count int
}

// Solid is what the instances of a draw have in common.
type Solid struct {
	Geometry           *gltf.Geometry
	Material           gltf.Material
	Texture, NormalMap *Picture // if set, in place of the material's images
	Reflects           *View    // the picture that it shows, if it is a mirror
	Effect             *Effect
	Skinned            bool
	Mirrored           bool // its instances' matrices turn triangles over

	glass bool // it is a mirror, whether or not one is looked into
	index int  // among the frame's
}

// Instance is one placing of a [Solid]. Its layout is that of a GPU instance.
type Instance struct {
	Rows                    [3]geom.Vec4 // of its matrix to the world
	Color                   geom.Vec4    // linear; it multiplies the material's, as do the next two
	Metallic, Roughness     float32
	FirstJoint, FirstWeight float32 // indices of [Frame3D.Joints] and [Frame3D.Weights]
}

var _ [80]byte = [unsafe.Sizeof(Instance{})]byte{}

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
	*env, f.Sky, f.Look = Environment{}, nil, nil
	if set := world.Reader[Environment](b.view).Resource(); set != nil {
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

// labels3D says which solids draw an entity, and from which file.
func (b *Builder) labels3D(e world.Entity) (labels []string, source string) {
	if m := world.Reader[Model](b.view).Get(e); m != nil {
		source = b.view.AssetPath(uint64(m.Asset))
		labels = append(labels, "model", source)
		if model := load(b, gltf.Models, asset.ID(m.Asset)); model != nil && len(model.Skins) > 0 {
			labels = append(labels, "skinned")
		}
	}
	if world.Reader[Mesh](b.view).Get(e) != nil {
		labels = append(labels, "mesh")
	}
	if t := world.Reader[Terrain](b.view).Get(e); t != nil {
		source = b.view.AssetPath(uint64(t.Heightmap))
		labels = append(labels, "terrain", source)
	}
	if world.Reader[Mirror](b.view).Get(e) != nil {
		labels = append(labels, "mirror")
	}
	return labels, source
}
