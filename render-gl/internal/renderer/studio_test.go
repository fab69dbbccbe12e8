package renderer_test

import (
	"image"
	"image/color"
	"math"
	"testing"
	"testing/fstest"

	"github.com/ogkernel/ogkernel/internal/asset/model3d"
	"github.com/ogkernel/ogkernel/internal/render"
	"github.com/ogkernel/ogkernel/internal/world"
	"github.com/ogkernel/ogkernel/plugins/asset"
	"github.com/ogkernel/ogkernel/plugins/asset/gltf"
	"github.com/ogkernel/ogkernel/plugins/geom"
	"github.com/ogkernel/ogkernel/plugins/scene"
)

// newStudio is an easel for solids, in which pixels hold the light as it is: no sky, and no tone map.
func newStudio(t testing.TB, width, height int) *easel {
	e := newEasel(t, width, height)
	e.darken()
	return e
}

var black = geom.RGB(0, 0, 0)

func (e *easel) darken() {
	e.empty(4 << 20)
	*e.environment() = scene.Environment{
		Horizon:    black,
		Brightness: 1,
		HideSky:    true,
		ToneMap:    scene.ToneNone,
		AntiAlias:  scene.AntiAliasNone,
		ShadowSize: 512,
	}
}

func (e *easel) environment() *scene.Environment {
	return world.RegisterResource[scene.Environment](e.World, world.Shared).Get()
}

func (e *easel) save(path string, data []byte) asset.ID {
	e.files[path] = &fstest.MapFile{Data: data}
	e.builder.Invalidate(path)
	return asset.ID(e.Asset(path))
}

func (e *easel) model(path string, m *gltf.Model) asset.Model {
	file, err := gltf.Encode(m)
	e.must(err)
	return asset.Model(e.save(path, file))
}

func aimed(x, y, z float32, target geom.Vec3) scene.Transform {
	at := scene.At3(x, y, z)
	at.LookAt(target)
	return at
}

func flat(c geom.Color) scene.Material { return scene.Material{Color: c, Unlit: true} }

// at is the pixel that shows a point of the world.
func (e *easel) at(img *image.RGBA, p geom.Vec3) color.RGBA {
	pixel, _ := e.builder.Build(render.Request{View: e.View()}).Main.Eye.ToSurface(p)
	return img.RGBAAt(int(pixel.X), int(pixel.Y))
}

// light is the linear red of a pixel.
func light(c color.RGBA) float32 { return geom.RGBA8(c.R, 0, 0, 0).Linear().R }

func (e *easel) near(what string, got, want, tolerance float32) {
	e.Helper()
	if !(geom.Abs(got-want) <= tolerance) {
		e.Errorf("%s is %.4f, want %.4f within %.4f", what, got, want, tolerance)
	}
}

// worm is a tapering tube of height 2, skinned to a chain of joints that its one clip bends.
// It has a morph target, which the clip swells.
func worm(joints, segments, rings int) *gltf.Model {
	g := &gltf.Geometry{Targets: make([]model3d.Target, 1)}
	for ring := range rings + 1 {
		height := float32(ring) / float32(rings)
		along := min(height*float32(joints), float32(joints)-1.001)
		for k := range segments + 1 {
			out := geom.QuatAxisAngle(geom.V3(0, 1, 0), geom.Tau*float32(k)/float32(segments)).Rotate(geom.V3(0, 0, 1))
			g.Positions = append(g.Positions, out.Scale(0.3*(1-height*height)).Add(geom.V3(0, 2*height, 0)))
			g.Normals = append(g.Normals, out)
			g.Targets[0].Positions = append(g.Targets[0].Positions, out.Scale(0.3*geom.Sin(math.Pi*height)))
			g.Joints = append(g.Joints, [4]uint16{uint16(along), uint16(along) + 1})
			g.Weights = append(g.Weights, [4]float32{1 - geom.Wrap(along, 1), geom.Wrap(along, 1)})
			if here, row := uint32(len(g.Positions)-1), uint32(segments+1); ring > 0 && k > 0 {
				g.Indices = append(g.Indices, here-row-1, here-row, here, here-row-1, here, here-1)
			}
		}
	}
	m := gltf.Single(gltf.Primitive{Geometry: g, Material: gltf.NewMaterial(geom.V4(1, 1, 1, 1), 0, 0.4)})
	m.Nodes[0].Skin = 0
	m.Skins = make([]gltf.Skin, 1)
	times := []float32{0, 1, 2}
	bend := geom.QuatZ(1.5 / float32(joints))
	m.Clips = []gltf.Clip{
		{Name: "Bend", Channels: []gltf.Channel{{Property: gltf.Weights, Times: times, Values: []float32{0, 1, 0}}}},
	}
	for i := range joints {
		step := 2 / float32(joints)
		m.Nodes = append(m.Nodes, gltf.NewNode("", i, geom.V3(0, step*float32(min(i, 1)), 0)))
		m.Skins[0].Joints = append(m.Skins[0].Joints, i+1)
		m.Skins[0].InverseBind = append(m.Skins[0].InverseBind, geom.Mat4Translate(geom.V3(0, -step*float32(i), 0)))
		m.Clips[0].Channels = append(m.Clips[0].Channels, gltf.Channel{
			Node:     i + 1,
			Property: gltf.Rotation,
			Times:    times,
			Values:   []float32{0, 0, 0, 1, 0, 0, bend.Z, bend.W, 0, 0, 0, 1},
		})
	}
	return m
}
