package renderer

import (
	"cmp"
	"image"
	"slices"

	"github.com/ogkernel/ogkernel/internal/render/frame"
	"github.com/ogkernel/ogkernel/plugins/fault"
	"github.com/ogkernel/ogkernel/plugins/geom"
	"github.com/ogkernel/ogkernel/plugins/scene"
	"github.com/ogkernel/ogkernel/render-gl/internal/cache"
	"github.com/ogkernel/ogkernel/render-gl/internal/custom"
	"github.com/ogkernel/ogkernel/render-gl/internal/device"
	"github.com/ogkernel/ogkernel/render-gl/internal/draw2d"
	"github.com/ogkernel/ogkernel/render-gl/internal/draw3d"
	"github.com/ogkernel/ogkernel/render-gl/internal/post"
)

// samples is how many a pixel has when solids are anti-aliased.
const samples = 4

// worldState is what a renderer keeps for drawing the world.
type worldState struct {
	// Draft draws solids at half size with no multisampling, which makes a window
	// that has no GPU playable. The overlay stays sharp.
	Draft bool

	shaders *custom.Library
	solids  *draw3d.Painter
	post    *post.Passes
	main    shotTargets
	views   *views
	chain   [2]cache.Target // the picture before and after each post pass
}

// shotTargets is the textures that one camera is drawn through.
type shotTargets struct {
	post.Light
	manyColor, manyDepth cache.Target // multisampled
	jagged, finished     cache.Target // sRGB values
	lights               draw2d.LightMap
	glow                 cache.Target // what glows, at half size
	halo                 [post.BloomLevels]cache.Target
}

func (s *shotTargets) free(d device.Device) {
	for _, t := range append(slices.Concat(s.Bloom[:], s.halo[:]), s.Color, s.Depth, s.manyColor, s.manyDepth, s.jagged,
		s.finished, s.glow) {
		d.Destroy(t.Texture)
	}
	s.lights.Free(d)
}

func newWorldState(d device.Device, shaders *custom.Library) worldState {
	views := newViews()
	return worldState{shaders: shaders, solids: draw3d.New(d, shaders, views), post: post.New(d, shaders), views: views}
}

// ShaderErrors lists the custom shaders of the last frame that do not compile.
func (r *Renderer) ShaderErrors() []*fault.Error { return r.shaders.Errors() }

// drawWorld fills the output with all that lies under the overlay.
func (r *Renderer) drawWorld(f *frame.Frame) error {
	r.shaders.BeginFrame(f)
	r.post.BeginFrame()
	if err := r.solids.BeginFrame(f); err != nil {
		return err
	}
	if err := r.drawViews(f); err != nil {
		return err
	}
	// Each step writes the next texture of the chain, and the last one the output.
	grid := r.grid(f)
	steps := len(f.Post)
	paletted := f.Look != nil && len(f.Look.Palette) > 0
	if paletted {
		steps++
	}
	if grid > 1 {
		steps++
	}
	size := coarse(f.Pixels, grid)
	next := func() device.View {
		steps--
		if steps < 0 {
			return r.output.View
		}
		t := &r.chain[steps%2]
		t.Fit(r.device, device.TextureDesc{Label: "Picture", Width: size.X, Height: size.Y})
		return t.View
	}
	picture := next()
	err := r.drawShot("Main", f, &f.Main, &r.main, size, picture)
	r.placeViewports(f, picture, grid)
	for _, effect := range f.Post {
		from := picture
		picture = next()
		r.post.Custom(effect, from, picture)
	}
	if from := picture; paletted {
		picture = next()
		r.post.Palette(f.Look, from, picture)
	}
	if grid > 1 {
		r.post.Enlarge(picture, next(), size.Mul(grid), pixelGrid(f) == 1)
	}
	return cmp.Or(err, r.post.Err())
}

// grid is the side, in the frame's pixels, of a pixel of the world's picture.
func (r *Renderer) grid(f *frame.Frame) int {
	if r.Draft && f.Lit && pixelGrid(f) == 1 {
		return 2
	}
	return pixelGrid(f)
}

// pixelGrid is the same, as the look alone has it.
func pixelGrid(f *frame.Frame) int {
	if f.Look == nil || f.Look.Pixel < 2 {
		return 1
	}
	return max(geom.RoundInt(float32(f.Look.Pixel*f.Pixels.Y)/float32(f.Surface.Y)), 1)
}

// coarse is how many squares of a grid cover a size.
func coarse(size image.Point, grid int) image.Point {
	return size.Add(image.Pt(grid-1, grid-1)).Div(grid)
}

// drawShot draws what a camera sees as sRGB values.
func (r *Renderer) drawShot(
	label string, f *frame.Frame, shot *frame.Shot, through *shotTargets, size image.Point, to device.View,
) error {
	draw := r.drawFlat
	if f.Lit {
		draw = r.drawSolid
	}
	if err := draw(label, f, shot, through, size, to); err != nil {
		return err
	}
	return r.addHalo(f, shot, through, size, to)
}

// prepareCanvas uploads a shot's canvas, and draws its lights.
func (r *Renderer) prepareCanvas(f *frame.Frame, shot *frame.Shot, through *shotTargets, size image.Point) error {
	r.painter.Prepare(f, &shot.Canvas, size)
	return r.painter.Light(&shot.Lights2D, &through.lights, size)
}

// addHalo spreads the light of the layers that glow, if there are any, over a shot's picture.
func (r *Renderer) addHalo(
	f *frame.Frame, shot *frame.Shot, through *shotTargets, size image.Point, to device.View,
) error {
	glows := slices.ContainsFunc(shot.Canvas.Batches, func(b frame.Batch) bool { return b.Shading == frame.Glowing })
	if !glows || f.Lighting.Glow == 0 {
		return nil
	}
	half := coarse(size, 2)
	through.glow.Fit(r.device, device.TextureDesc{Label: "Glow", Width: half.X, Height: half.Y})
	err := r.canvasPass("Glow", device.ColorAttachment{View: through.glow.View, Clear: true},
		draw2d.Target{Size: half, Glow: true})
	r.post.Halo(&through.glow, through.halo[:frame.HaloLevels(size.Y)], f.Lighting.Glow, to)
	return err
}

// drawFlat draws a shot of a frame that has no solids.
func (r *Renderer) drawFlat(
	label string, f *frame.Frame, shot *frame.Shot, through *shotTargets, size image.Point, to device.View,
) error {
	if err := r.prepareCanvas(f, shot, through, size); err != nil {
		return err
	}
	c := shot.Eye.Background
	color := device.ColorAttachment{View: to, Clear: true, Color: [4]float32{c.R, c.G, c.B, 1}}
	return r.canvasPass(label, color, draw2d.Target{Size: size})
}

// drawSolid draws a shot in linear light, and then maps that to sRGB values.
func (r *Renderer) drawSolid(
	label string, f *frame.Frame, shot *frame.Shot, through *shotTargets, size image.Point, to device.View,
) error {
	if err := r.drawLinear(label, f, shot, through, size, draw3d.ClearColor(f, shot)); err != nil {
		return err
	}
	if r.antiAlias(f) != scene.AntiAliasFast {
		r.post.ToneMap(f, &shot.Eye, &through.Light, to)
		return nil
	}
	through.jagged.Fit(r.device, device.TextureDesc{Label: "Jagged", Width: size.X, Height: size.Y})
	r.post.ToneMap(f, &shot.Eye, &through.Light, through.jagged.View)
	r.post.Smooth(through.jagged.View, to)
	return nil
}

// antiAlias is the Environment's, except that a pixel grid is meant to be sharp.
func (r *Renderer) antiAlias(f *frame.Frame) scene.AntiAlias {
	if pixelGrid(f) > 1 {
		return scene.AntiAliasNone
	}
	if r.Draft && f.Environment.AntiAlias == scene.AntiAliasMultisample {
		return scene.AntiAliasFast
	}
	return f.Environment.AntiAlias
}

// drawLinear draws a shot's solids and then its canvas, in linear light, into its targets' Color.
func (r *Renderer) drawLinear(
	label string, f *frame.Frame, shot *frame.Shot, through *shotTargets, size image.Point, background [4]float32,
) error {
	d := r.device
	if err := r.prepareCanvas(f, shot, through, size); err != nil {
		return err
	}
	if err := r.solids.Prepare(shot); err != nil {
		return err
	}
	fit := func(t *cache.Target, name string, format device.Format, samples int) device.View {
		t.Fit(d, device.TextureDesc{Label: name, Width: size.X, Height: size.Y, Format: format, Samples: samples})
		return t.View
	}
	color := device.ColorAttachment{
		View:    fit(&through.Color, "Light", device.RGBA16F, 1),
		Clear:   true,
		Color:   background,
		Covered: !f.Environment.HideSky,
	}
	depth := device.DepthAttachment{Clear: true}
	if n := min(samples, d.Caps().MaxSamples); n < 2 || r.antiAlias(f) != scene.AntiAliasMultisample {
		depth.View = fit(&through.Depth, "Depth", device.Depth24, 1)
	} else {
		color.View, color.Resolve = fit(&through.manyColor, "Light", device.RGBA16F, n), color.View
		depth.View = fit(&through.manyDepth, "Depth", device.Depth24, n)
		if f.Look != nil && f.Look.Outline > 0 {
			depth.Resolve = fit(&through.Depth, "Depth", device.Depth24, 1)
		}
	}
	r.colors[0] = color
	d.BeginPass(device.PassDesc{Label: label, Colors: r.colors[:], Depth: depth})
	defer d.EndPass()
	if err := r.solids.Draw(shot); err != nil {
		return err
	}
	return r.painter.Draw(draw2d.Target{Size: size, Depth: true, Linear: true})
}
