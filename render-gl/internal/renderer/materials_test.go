package renderer_test

import (
	"image/color"
	"math"
	"testing"

	"github.com/ogkernel/ogkernel/internal/asset/model3d"
	"github.com/ogkernel/ogkernel/plugins/geom"
	"github.com/ogkernel/ogkernel/plugins/scene"
)

// newBooth is a studio whose camera looks down -Z at the origin.
func newBooth(t *testing.T) *easel {
	e := newStudio(t, 64, 64)
	e.Spawn(scene.At3(0, 0, 5), scene.Camera{Height: 2})
	return e
}

func (e *easel) show(name string, z float32, g *model3d.Geometry, m *model3d.Material) {
	file := e.model(name, model3d.Single(model3d.Primitive{Geometry: g, Material: m}))
	e.Spawn(scene.At3(0, 0, z), scene.Model{Asset: file})
}

func (e *easel) middle() color.RGBA { return e.at(e.draw(), geom.Vec3{}) }

func unlit(r, g, b float32) *model3d.Material {
	m := model3d.NewMaterial(geom.V4(r, g, b, 1), 0, 1)
	m.Unlit = true
	return m
}

func linearOf(c uint8) float32 { return light(color.RGBA{R: c}) }

func TestGlassPassesItsColourLessWhatItReflects(t *testing.T) {
	e := newBooth(t)
	glass := model3d.NewMaterial(geom.V4(1, 0.5, 0.25, 1), 0, 0)
	glass.Transmission = 1
	glass.Absorption = geom.V3(0, 0, 0.5)
	e.show("wall.glb", -1, model3d.NewQuad(), unlit(0.8, 0.8, 0.8))
	e.show("pane.glb", 0, model3d.NewQuad(), glass)
	got := e.middle()
	const passed = 0.8 * (1 - model3d.UsualReflectance)
	e.near("red", linearOf(got.R), passed, 0.01)
	e.near("green", linearOf(got.G), passed/2, 0.01)
	e.near("blue", linearOf(got.B), passed/8, 0.01)

	e.darken()
	e.environment().ToneMap = scene.ToneFilmic
	e.Spawn(scene.At3(0, 0, 5), scene.Camera{Height: 2, Background: geom.White()})
	e.show("pane.glb", 0, model3d.NewQuad(), glass)
	e.near("the background's green", linearOf(e.middle().G), passed/0.8/2, 0.02)
	e.near("and beside the pane", linearOf(e.draw().RGBAAt(1, 1).G), 1, 0)
}

// A specular colour with no diffuse one is the same surface as a metal of that colour.
func TestSpecularGlossinessIsLikeItsMetal(t *testing.T) {
	gold := geom.V3(1, 0.7, 0.3)
	glossy := model3d.NewMaterial(geom.V4(0, 0, 0, 1), 0, 0.7)
	glossy.Glossy = true
	glossy.Specular = &gold
	var seen []color.RGBA
	for _, m := range []*model3d.Material{glossy, model3d.NewMaterial(gold.Vec4(1), 1, 0.7)} {
		e := newBooth(t)
		e.Spawn(scene.At3(0, 0, 5), scene.Light{Intensity: 0.5})
		e.show("plate.glb", 0, model3d.NewQuad(), m)
		seen = append(seen, e.middle())
	}
	if seen[0] != seen[1] || seen[0].R < seen[0].B+40 {
		t.Errorf("glossy is %v, and metal %v", seen[0], seen[1])
	}
}

func TestAFilesUnlitColourPassesTheToneMap(t *testing.T) {
	e := newBooth(t)
	e.environment().ToneMap = scene.ToneFilmic
	m := unlit(1, 0, 0)
	m.Emissive = geom.V3(0, 1, 0) // a stand-in for viewers without the extension
	e.show("sign.glb", 0, model3d.NewQuad(), m)
	if got := e.middle(); got != (color.RGBA{255, 0, 0, 255}) {
		t.Errorf("got %v", got)
	}
}

func TestAFadedModelShowsOnlyItsNearestFacesAndHidesNoSprite(t *testing.T) {
	e := newBooth(t)
	// The inner part has the nearer centre, so that sorting the parts would not help.
	nested := model3d.Single(model3d.Primitive{Geometry: model3d.NewBox(), Material: unlit(1, 0, 0)})
	inner := model3d.NewNode("inner", 0, geom.V3(0, 0, 0.1))
	inner.Mesh = 1
	inner.Rest.Scale = geom.V3(0.5, 0.5, 0.5)
	nested.Nodes = append(nested.Nodes, inner)
	nested.Meshes = append(nested.Meshes, model3d.Mesh{
		Primitives: []model3d.Primitive{{Geometry: model3d.NewBox(), Material: unlit(0, 1, 0)}},
	})
	nested.Meshes[0].Primitives[0].Material.DoubleSided = true
	e.Spawn(scene.At3(0, 0, 0), scene.Model{Asset: e.model("nested.glb", nested), Color: geom.White().WithAlpha(0.5)})
	got := e.middle()
	e.near("the outer face", linearOf(got.R), 0.5, 0.01)
	e.near("the inner face", linearOf(got.G), 0, 0.001)

	e.Spawn(scene.At3(0, 0, -2), scene.Shape{Size: geom.V2(1, 1), Color: geom.RGB(0, 0, 1)})
	e.Spawn(scene.At3(0.5, 0, -1), scene.Mesh{Form: scene.FormQuad, Size: geom.V3(0.6, 1, 1)}, flat(black))
	img := e.draw()
	if behind, walled := e.at(img, geom.Vec3{}), e.at(img, geom.V3(0.35, 0, 0)); behind.B == 0 || walled.B != 0 {
		t.Errorf("a sprite behind it is %v, and behind a wall too %v", behind, walled)
	}
}

func TestPointsAndLinesAreSeen(t *testing.T) {
	for topology, want := range map[model3d.Topology]float32{model3d.Points: 2 * 3 * 3, model3d.Lines: 32} {
		e := newBooth(t)
		g := &model3d.Geometry{Topology: topology, Positions: []geom.Vec3{{X: -0.49, Y: 0.01}, {X: 0.51, Y: 0.01}}}
		e.show("marks.glb", 0, g, nil)
		img := e.draw()
		lit := float32(0)
		for i := 0; i < len(img.Pix); i += 4 {
			if img.Pix[i] == 255 {
				lit++
			}
		}
		e.near("the pixels lit", lit, want, 1)
	}
}

func TestLightsOfEveryScaleGiveTheSamePicture(t *testing.T) {
	for _, c := range []struct {
		kind            string
		intensity, want float32
	}{
		{"directional", 2, 2 / math.Pi},
		{"directional", 2 * 683, 2 / math.Pi}, // Blender's sun of strength 2
		{"directional", 100_000, 1},
		{"point", 1000 / (4 * math.Pi), 1000 / (4 * math.Pi * math.Pi)}, // its lamp of 1000 W, in both of its modes
		{"point", 683 * 1000 / (4 * math.Pi), 1000 / (4 * math.Pi * math.Pi)},
	} {
		got := c.intensity / model3d.LightUnit([]model3d.Light{{Kind: c.kind, Intensity: c.intensity}})
		if geom.Abs(got-c.want) > 1e-4*c.want {
			t.Errorf("%v of a %s light is %v, want %v", c.intensity, c.kind, got, c.want)
		}
	}
}
