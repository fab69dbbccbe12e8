package renderer_test

import (
	"image"
	"math"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/ogkernel/ogkernel/internal/world"
	"github.com/ogkernel/ogkernel/plugins/asset"
	"github.com/ogkernel/ogkernel/plugins/fault"
	"github.com/ogkernel/ogkernel/plugins/geom"
	"github.com/ogkernel/ogkernel/plugins/scene"
)

func (e *easel) points(xy ...float32) (list world.List[geom.Vec2]) {
	for pair := range slices.Chunk(xy, 2) {
		list.Append(e.World, geom.V2(pair[0], pair[1]))
	}
	return list
}

// redArea is how many pixels' worth of red an image has, and its most in one.
func redArea(img *image.RGBA) (area float64, most uint8) {
	for i := 0; i < len(img.Pix); i += 4 {
		area += float64(img.Pix[i]) / 255
		most = max(most, img.Pix[i])
	}
	return area, most
}

// They are half opaque, so a place that is covered twice would show.
func TestFiguresCoverTheirAreasOnce(t *testing.T) {
	e := newEasel(t, 128, 128)
	half := geom.White().WithAlpha(0.5)
	ell := []float32{-40, -40, 40, -40, 40, 40}
	for name, c := range map[string]struct {
		figure func() any
		area   float64
	}{
		"a concave polygon": {func() any {
			return scene.Polygon{
				Points: e.points(-40, -40, -40, 40, -10, 40, -10, -10, 10, -10, 10, 40, 40, 40, 40, -40),
				Color:  half,
			}
		}, 80*80 - 20*50},
		"a line": {func() any { return scene.Line{Points: e.points(ell...), Width: 10, Color: half} }, 160 * 10},
		"a round line": {
			func() any { return scene.Line{Points: e.points(ell...), Width: 10, Round: true, Color: half} },
			1600 - 25 + 1.25*math.Pi*25,
		},
		"a hairline": {func() any {
			return scene.Line{Points: e.points(ell...), Width: 0.5, Color: half}
		}, 160 * 0.5},
		"a closed line": {func() any {
			return scene.Line{Points: e.points(-30, -30, -30, 30, 30, 30, 30, -30), Width: 8, Closed: true, Color: half}
		}, 68*68 - 52*52},
		"a ring": {
			func() any { return scene.Arc{Radius: 50, Width: 9, Sweep: 360, Color: half} }, math.Pi * (50*50 - 41*41),
		},
		"an arc": {
			func() any { return scene.Arc{Radius: 50, Width: 9, From: 40, Sweep: -100, Color: half} },
			math.Pi * (50*50 - 41*41) / 3.6,
		},
		"a wedge": {func() any { return scene.Arc{Radius: 50, Sweep: 90, Color: half} }, math.Pi * 50 * 50 / 4},
	} {
		e.empty(1 << 20)
		at := scene.At(0.3, 0.1)
		at.SetAngle(0.3)
		figure := e.Spawn(at, c.figure())
		if area, most := redArea(e.draw()); math.Abs(2*area/c.area-1) > 0.015 || most > 129 {
			t.Errorf("%s covers %.1f px, want %.1f, and is at most %d", name, 2*area, c.area, most)
		}
		if differing := e.unlikeCPU(4); differing > 4 {
			t.Errorf("%s: %d pixels differ from the CPU painter's", name, differing)
		}
		seen := e.builder.Describe(e.View()).Entities
		if c.area > 100 && (len(seen) != 1 || seen[0].ID != e.ID(figure) ||
			math.Abs(seen[0].Coverage*128*128/c.area-1) > 0.08) {
			t.Errorf("%s is described as %+v", name, seen)
		}
	}
}

// expectBoth is expect, for the CPU painter too.
func (e *easel) expectBoth(what string, rows ...string) {
	e.Helper()
	e.expect(what, rows...)
	if differing := e.unlikeCPU(1); differing > 0 {
		e.Errorf("%s: %d pixels differ from the CPU painter's", what, differing)
	}
}

func TestNineSlicesTilingsAndMeshes(t *testing.T) {
	e := newEasel(t, 6, 4)
	add := func(component any) {
		e.empty(1 << 20)
		sprite := scene.Sprite{Image: e.picture("panel.png", "RWMG", "WBYW", "GWWR"), Size: geom.V2(6, 4)}
		e.Spawn(scene.At(0, 0), sprite, component)
	}
	add(scene.NineSlice{Left: 1, Right: 1, Top: 1, Bottom: 1})
	e.expectBoth("stretched", "RWWMMG", "WBBYYW", "WBBYYW", "GWWWWR")
	add(scene.NineSlice{Left: 1, Right: 1, Top: 1, Bottom: 1, Repeat: true})
	e.expectBoth("repeated", "RWMWMG", "WBYBYW", "WBYBYW", "GWWWWR")
	add(scene.Tiling{})
	e.expectBoth("tiled", "RWMGRW", "WBYWWB", "GWWRGW", "RWMGRW")
	add(scene.Tiling{Offset: geom.V2(1, 1)})
	e.expectBoth("moved right and up", "WWBYWW", "RGWWRG", "GRWMGR", "WWBYWW")

	e.empty(1 << 20)
	e.Spawn(scene.At(0, 0), scene.Polygon{
		Image: e.picture("four.png", "RG", "BY"), Indices: world.NewList[uint16](e.World, 0, 1, 2, 2, 1, 3, 0, 1, 9),
		Points: e.points(-2, 2, 2, 2, -2, -2, 2, -2), UV: e.points(1, 0, 0, 0, 1, 1, 0, 1),
	})
	e.expectBoth("a mirrored mesh", ".GGRR.", ".GGRR.", ".YYBB.", ".YYBB.")
	if len(e.warnings) != 1 || fault.Code(e.warnings[0]) != "scene-bad-index" {
		t.Errorf("its index past the points gives %v", e.warnings)
	}
}

func TestGradientsFollowTheirEntity(t *testing.T) {
	e := newEasel(t, 64, 64)
	for _, radial := range []bool{false, true} {
		e.empty(1 << 20)
		at := scene.At(4, 0)
		at.SetAngle(geom.Pi / 2)
		e.Spawn(at, scene.Box(200, 200, geom.White()), scene.Gradient{
			To:     geom.V2(20, 0),
			Start:  geom.RGB(0, 0, 0),
			Radial: radial,
		})
		img := e.draw()
		for i := range 64 * 64 {
			x := float64(i%64) + 0.5 - 36
			y := 32 - float64(i/64) - 0.5
			along := y
			if radial {
				along = math.Hypot(x, y)
			}
			if got, want := img.Pix[4*i], 255*min(max(along/20, 0), 1); math.Abs(float64(got)-want) > 1.5 {
				t.Fatalf("radial %v: %g, %g from the entity is %d, want %.0f", radial, x, y, got, want)
			}
		}
		if differing := e.unlikeCPU(1); differing > 0 {
			t.Errorf("radial %v: %d pixels differ from the CPU painter's", radial, differing)
		}
	}
}

func TestMasksHideFromThePictureAndFromPick(t *testing.T) {
	e := newEasel(t, 4, 2)
	for name, c := range map[string]struct {
		mask    func() any
		outside bool
		want    string
	}{
		"a sprite": {
			func() any { return scene.Sprite{Image: e.picture("m.png", "W ", "WW"), Hidden: true} }, false, "..G./..GG",
		},
		"outside a sprite": {
			func() any { return scene.Sprite{Image: e.picture("m.png", "W ", "WW"), Hidden: true} }, true, "GG.G/GG..",
		},
		"a shape": {func() any { return scene.Shape{Size: geom.V2(2, 8), Hidden: true} }, false, "..GG/..GG"},
		"nothing": {func() any { return scene.Layers{} }, false, "..../...."},
	} {
		e.empty(1 << 20)
		mask := e.Spawn(scene.At(1, 0), c.mask())
		e.Spawn(scene.At(0, 0), scene.Sprite{Size: geom.V2(4, 2), Color: geom.RGB(0, 1, 0)},
			scene.Masked{By: mask, Outside: c.outside})
		rows := strings.Split(c.want, "/")
		e.expectBoth(name, rows...)
		for i := range 8 {
			if hit := e.builder.Pick(e.View(), float32(i%4), float32(i/4)); (hit != nil) != (rows[i/4][i%4] == 'G') {
				t.Errorf("%s: pick at %d, %d gives %v", name, i%4, i/4, hit)
			}
		}
	}
}

func TestASpritesShaderSamplesItsOwnTextures(t *testing.T) {
	e := newEasel(t, 4, 1)
	e.picture("fx/ramp.png", "RG")
	e.files["fx/swap.glsl"] = &fstest.MapFile{Data: []byte(`uniform sampler2D ramp = "ramp.png";
		uniform sampler2D unset;
		void surface(inout Surface s) { s.color = texture(ramp, s.uv + 1.0) * texture(unset, s.uv); }`)}
	shader := scene.Shader{Source: asset.ID(e.Asset("fx/swap.glsl"))}
	e.Spawn(scene.At(-1, 0), scene.Sprite{Size: geom.V2(2, 1)}, shader)
	e.Spawn(scene.At(1, 0), scene.Sprite{Size: geom.V2(2, 1)}, shader, scene.Textures{
		Images: [4]asset.Image{e.picture("other.png", "BY")},
	})
	e.expect("the file's default, and the entity's", "RGBY")
	if len(e.warnings) > 0 {
		t.Error(e.warnings)
	}
}
