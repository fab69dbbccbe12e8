package renderer_test

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"math/rand/v2"
	"slices"
	"testing"
	"testing/fstest"

	"github.com/ogkernel/ogkernel/internal/drawn"
	"github.com/ogkernel/ogkernel/internal/render"
	"github.com/ogkernel/ogkernel/internal/render/raster"
	"github.com/ogkernel/ogkernel/internal/world"
	"github.com/ogkernel/ogkernel/plugins/asset"
	"github.com/ogkernel/ogkernel/plugins/geom"
	"github.com/ogkernel/ogkernel/plugins/scene"
	"github.com/ogkernel/ogkernel/render-gl/internal/renderer"
	"github.com/ogkernel/ogkernel/render-gl/internal/tape/devicetape"
)

// painted saves a PNG whose pixels a function gives.
func (e *easel) painted(path string, width, height int, at func(x, y int) color.NRGBA) asset.Image {
	img := image.NewNRGBA(image.Rect(0, 0, width, height))
	for i := range width * height {
		img.SetNRGBA(i%width, i/width, at(i%width, i/width))
	}
	var file bytes.Buffer
	e.must((&png.Encoder{CompressionLevel: png.NoCompression}).Encode(&file, img))
	e.files[path] = &fstest.MapFile{Data: file.Bytes()}
	return asset.Image(e.Asset(path))
}

func (e *easel) plain(path string, width, height int, c color.NRGBA) asset.Image {
	return e.painted(path, width, height, func(int, int) color.NRGBA { return c })
}

// draws is how many draw calls the last frame took.
func (e *easel) draws() (count int) {
	for _, pass := range e.gl.Passes() {
		count += pass.Draws
	}
	return count
}

// unlikeCPU draws, and counts the pixels that differ from the CPU painter's by more than some steps.
func (e *easel) unlikeCPU(steps uint8) (count int) {
	gpu := e.draw().Pix
	cpu := raster.Paint(e.builder.Build(render.Request{View: e.View()})).Pix
	for i := 0; i < len(gpu); i += 4 {
		if !slices.EqualFunc(gpu[i:i+3], cpu[i:i+3], func(a, b byte) bool { return max(a, b)-min(a, b) <= steps }) {
			count++
		}
	}
	return count
}

func TestTenThousandSpritesFromTwoHundredFilesAreOneDrawOnTape(t *testing.T) {
	e := newEasel(t, 320, 240)
	e.empty(16 << 20)
	recorder := devicetape.NewRecorder(e.gl)
	e.renderer = renderer.New(recorder, nil)
	random := rand.New(rand.NewPCG(1, 1))
	var pictures []asset.Image
	for i := range 200 {
		pictures = append(pictures,
			e.painted(fmt.Sprint(i, ".png"), 1+random.IntN(14), 1+random.IntN(14), func(x, y int) color.NRGBA {
				return color.NRGBA{uint8(i), uint8(18 * x), uint8(18 * y), uint8(255 * min(random.IntN(4), 1))}
			}))
	}
	for i := range 10_000 {
		at := scene.At(float32(random.IntN(340)-170), float32(random.IntN(260)-130))
		at.SetAngle(geom.Pi / 2 * float32(random.IntN(4)))
		e.Spawn(at, scene.Sprite{Image: pictures[i%200], Pivot: geom.V2(0.5, -0.5), YSort: true, FlipX: i%3 == 0})
	}
	recorded, err := recorder.Record(func() error {
		_, err := e.renderer.Render(e.builder.Build(render.Request{View: e.View()}))
		return err
	})
	e.must(err)
	draws := 0
	for _, event := range recorded.Events {
		if event.Kind == "draw" {
			draws++
		}
	}
	if differing := e.unlikeCPU(0); draws != 1 || differing != 0 {
		t.Errorf("the tape has %d draws, and %d pixels differ from the CPU painter's", draws, differing)
	}
}

func TestAnyMixInAnyOrderIsOneDraw(t *testing.T) {
	e := newEasel(t, 160, 120)
	e.empty(4 << 20)
	four := e.picture("four.png", "RG", "BY")
	wide := e.plain("wide.png", 5000, 1, inks['M']) // which is too wide to pack
	for i := range 240 {
		at := scene.At3(float32(i*37%150-75), float32(i*53%110-55), float32(i))
		corners := world.NewList(e.World, geom.V2(0, 0), geom.V2(9, 0), geom.V2(0, 9))
		switch i % 8 {
		case 0:
			e.Spawn(at, scene.Sprite{Image: four, Size: geom.V2(8, 8)})
		case 1:
			e.Spawn(at, scene.Sprite{Image: four, Filter: scene.FilterLinear, Blend: scene.BlendAdd})
		case 2:
			e.Spawn(at, scene.Box(6, 4, geom.RGB(0, 1, 1)))
		case 3:
			e.Spawn(at, scene.Caption{Text: e.Text("og"), Size: 10})
		case 4:
			e.Spawn(at, scene.Polygon{Points: corners})
		case 5:
			e.Spawn(at, scene.Sprite{Image: wide, Size: geom.V2(6, 2)})
		case 6:
			e.Spawn(at, scene.Sprite{Size: geom.V2(6, 6)}, scene.Gradient{To: geom.V2(3, 0), End: geom.RGB(1, 0, 0)})
		case 7:
			spark := drawn.Particle{Position: at.Position, Size: 4, Color: [4]uint8{255, 128, 0, 255}}
			e.Spawn(drawn.Particles{Image: four, Items: world.NewList(e.World, spark)})
		}
	}
	if differing := e.unlikeCPU(3); e.draws() != 1 || differing > 20 {
		t.Errorf("%d draws, and %d pixels differ from the CPU painter's", e.draws(), differing)
	}
}

// Each picture is of one colour, so any other in its sprite has come from a neighbour in the pages.
func TestPackedPicturesNeverBleed(t *testing.T) {
	e := newEasel(t, 32, 32)
	random := rand.New(rand.NewPCG(1, 1))
	var sprites []scene.Sprite
	for i := range 24 {
		size := image.Pt(1+random.IntN(90), 1+random.IntN(90))
		picture := e.plain(fmt.Sprint(i, ".png"), size.X, size.Y, inks["RB"[i%2]])
		if i%2 == 0 {
			past := scene.Region{X: 1, W: 200, H: 200}
			sprites = append(sprites, scene.Sprite{Image: picture}, scene.Sprite{Image: picture, Source: past})
		}
		e.Spawn(scene.At(0, 0), scene.Sprite{Image: picture})
	}
	sheet := e.painted("sheet.png", 96, 96, func(x, y int) color.NRGBA { return inks["BBBBRBBBB"[x/32+y/32*3]] })
	sprites = append(sprites, scene.Sprite{Image: sheet, Source: scene.Cell(1, 1, 32, 32)})
	e.Spawn(scene.At(0, 0), scene.Sprite{Image: sheet})
	e.draw() // which packs them all, and teaches the builder their paths
	for _, sprite := range sprites {
		e.empty(1 << 20)
		sprite.Filter = scene.FilterLinear
		for i, side := range []float32{1.5, 3.3, 7, 12} {
			at := scene.At(float32(i%2*15)-7.3, float32(i/2*15)-7.6)
			at.SetAngle(0.2 * float32(i))
			sprite.Size = geom.V2(side, side)
			e.Spawn(at, sprite)
		}
		img := e.draw()
		impure := boxOf(img, func(c color.RGBA) bool { return c.B != 0 || c.R != 0 && c.R != 255 })
		if !impure.Empty() {
			t.Errorf("%+v bleeds at %v", sprite, impure)
		}
		if boxOf(img, lit).Empty() {
			t.Errorf("%+v is not drawn", sprite)
		}
	}
}

func TestTransparentMarginsAreNotDrawn(t *testing.T) {
	e := newEasel(t, 10, 4)
	sheet := e.picture("sheet.png", "WWWW     ", "WWWW RG  ", "WWWW B   ", "WWWW     ")
	cell := scene.Region{X: 4, W: 5, H: 4}
	e.Spawn(scene.At(-2.5, 0), scene.Sprite{Image: sheet, Source: cell})
	e.Spawn(scene.At(2.5, 0), scene.Sprite{Image: sheet, Source: cell, FlipX: true, FlipY: true})
	e.expect("a cell, and the same flipped", "..........", ".RG.....B.", ".B.....GR.", "..........")
	for _, q := range e.builder.Build(render.Request{View: e.View()}).Main.Canvas.Quads {
		e.near("the area of a quad", geom.Abs(q.Across.Cross(q.Down)), 4, 1e-3)
	}
}

func TestAShrunkenCellOfASheetIsAveraged(t *testing.T) {
	e := newEasel(t, 2, 2)
	sheet := e.picture("sheet.png", slices.Repeat([]string{"BBBBBBBBW...W..."}, 8)...)
	e.Spawn(scene.At(0, 0), scene.Sprite{
		Image:  sheet,
		Source: scene.Cell(1, 0, 8, 8),
		Size:   geom.V2(2, 2),
		Filter: scene.FilterLinear,
	})
	if got := e.draw().RGBAAt(0, 0); got.R < 62 || got.R > 66 || got.B != got.R {
		t.Errorf("a cell that is a quarter white shows as %v", got)
	}
}

func TestAPictureOutOfViewLeavesTheGPUAndComesBack(t *testing.T) {
	e := newEasel(t, 1, 1)
	e.Spawn(scene.At(0, 0), scene.Sprite{Image: e.picture("dot.png", "R"), Size: geom.V2(2, 2)})
	large := e.Spawn(scene.At(0, 0), scene.Sprite{Image: e.plain("large.png", 600, 600, inks['G']), Layer: 1})
	moveTo := func(x float32) { world.Register[scene.Transform](e.World).Get(large).Position.X = x }
	e.expect("at first", "G")
	moveTo(1000)
	view := e.View()
	for range 4100 {
		e.builder.Build(render.Request{View: view})
	}
	e.expect("out of view", "R")
	if held := e.renderer.Textures(); held != 1 {
		t.Errorf("the GPU holds %d pictures, want only the one in view", held)
	}
	moveTo(0)
	e.expect("back in view", "G")
}
