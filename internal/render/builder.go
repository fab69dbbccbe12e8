// Package render turns a view of the components of package scene into a [frame.Frame]. It is pure Go.
//
// A renderer draws the frame. [Builder.Describe] and [Builder.Pick] rasterise the same frame on the
// CPU, so what a test is told and what a player sees cannot disagree.
package render

import (
	"cmp"
	"image"

	"github.com/ogkernel/ogkernel/internal/asset/picture"
	"github.com/ogkernel/ogkernel/internal/render/cameras"
	"github.com/ogkernel/ogkernel/internal/render/frame"
	"github.com/ogkernel/ogkernel/internal/render/preload"
	"github.com/ogkernel/ogkernel/internal/render/solids"
	"github.com/ogkernel/ogkernel/internal/render/source"
	"github.com/ogkernel/ogkernel/internal/render/videos"
	"github.com/ogkernel/ogkernel/internal/world"
	"github.com/ogkernel/ogkernel/plugins/asset"
	"github.com/ogkernel/ogkernel/plugins/geom"
	"github.com/ogkernel/ogkernel/plugins/scene"
)

// Wants names the components and resources that a [Builder] reads, as a plugin
// asks the kernel for them.
func Wants() []string {
	return []string{
		"og.Name", "og.Parent", "og.Transform", "og.Layers", "og.Camera",
		"og.Sprite", "og.Shape", "og.Caption", "og.Tilemap", "og.Window", "og.Debug", "og.Video",
		"og.Polygon", "og.Line", "og.Arc", "og.NineSlice", "og.Tiling", "og.Gradient", "og.Masked", "og.Textures",
		"og.Light2D", "og.Occluder", "og.Lighting", "og.Collider", "og.Transition",
		"og.UI", "og.Particles", "og.Parts", "og.Corrections",
		"og.Model", "og.Mesh", "og.Material", "og.Detail", "og.Animator", "og.Pose", "og.Light", "og.Environment",
		"og.CameraView", "og.Mirror", "og.Shader", "og.PostPass", "og.Terrain", "og.Streamed",
	}
}

// Options say what a [Builder] works with.
type Options struct {
	Assets   *asset.Store
	Surface  image.Point // unless the world's Window gives another
	TickRate int         // by which tiles animate; zero means 60
	// MaxTextureSide is the side of the largest texture that the renderer can make; zero is ample.
	MaxTextureSide int
	// Warn, if set, hears once of each asset that cannot be used. Calls may come
	// from any goroutine, one at a time.
	Warn func(error)
}

// Request says which moment to build a frame of.
type Request struct {
	View *world.View
	// Previous, if set, is an earlier view. Transforms are then drawn on their way
	// from it to View: there at an Alpha of 0, and here at 1.
	Previous *world.View
	Alpha    float32
	Pixels   image.Point // the size at which it will be drawn; zero is the surface's
	Notice   string      // shown on top of everything, such as a compiler's complaint
	NoUI     bool        // leaves the UI out
}

// Builder turns views into frames. Once its buffers have grown and its assets
// have loaded, it allocates nothing. It is not safe for concurrent use.
type Builder struct {
	src     source.Source
	surface image.Point

	videos    videos.Players
	views     cameras.Views
	upcoming  preload.Queue
	solids    *solids.Scene
	flat      *flatPainter
	describer describer
}

// NewBuilder returns a builder.
func NewBuilder(o Options) *Builder {
	if o.Warn == nil {
		o.Warn = func(error) {}
	}
	b := &Builder{surface: o.Surface, videos: videos.Players{}}
	src := &b.src
	src.Frame = new(frame.Frame)
	src.TickRate = cmp.Or(o.TickRate, 60)
	src.Assets = source.NewAssets(o.Assets, o.Warn)
	src.Pictures = source.NewPictures(src.Assets, o.MaxTextureSide)
	b.solids = solids.NewScene(src, &b.views)
	b.flat = newFlatPainter(src)
	b.describer = describer{src: src, solids: b.solids}
	return b
}

// Invalidate has the files at some paths read again when they are next drawn.
func (b *Builder) Invalidate(paths ...string) {
	b.src.Assets.Store.Invalidate(paths...)
	for _, path := range paths {
		b.flat.text.Fonts.Forget(path)
	}
}

// Surface is the size of the play surface in a view.
func (b *Builder) Surface(v *world.View) image.Point {
	if w := world.Reader[scene.Window](v).Resource(); w != nil && w.Width > 0 && w.Height > 0 {
		return image.Pt(int(w.Width), int(w.Height))
	}
	return b.surface
}

// Build describes one frame, which is good until the builder's next call.
func (b *Builder) Build(r Request) *frame.Frame { return b.build(r, false) }

// Describe tells what the frame of a view shows, from a pass over a quarter of its
// pixels. The same world gives the same description on every machine.
func (b *Builder) Describe(v *world.View) Description {
	b.build(Request{View: v}, true)
	return b.describer.describe()
}

// Pick tells what shows at a pixel of the surface, or nil if only the background
// does or the UI covers it. In a split screen it looks through that pixel's camera.
func (b *Builder) Pick(v *world.View, x, y float32) *PickResult {
	b.build(Request{View: v}, true)
	return b.describer.pick(x, y)
}

// Identify tells which entity the main camera shows at each pixel of the surface, row by row.
func (b *Builder) Identify(v *world.View) []world.Entity {
	f := b.build(Request{View: v}, true)
	b.describer.identifyShot(&f.Main, image.Point{}, f.Surface, 1)
	return b.describer.ids.Entities()
}

// Extent is a sphere round the solids of an entity and of all under it, as they are
// posed. It reports false if they have none.
func (b *Builder) Extent(v *world.View, e world.Entity) (centre geom.Vec3, radius float32, ok bool) {
	b.build(Request{View: v}, true)
	return b.solids.Extent(e)
}

func (b *Builder) build(r Request, identify bool) *frame.Frame {
	src := &b.src
	f := b.src.Frame
	src.Reset(r.View, r.Previous, r.Alpha)
	src.Identify = identify
	src.Assets.View = r.View
	src.Pictures.BeginFrame()
	b.flat.text.Atlas.NextFrame()

	f.Tick = r.View.Tick()
	f.Seconds = float32(src.Elapsed().Seconds()) - (1-src.Alpha)/float32(src.TickRate)
	f.Surface = b.Surface(r.View)
	f.Pixels = cmp.Or(r.Pixels, f.Surface)
	readWindow(src)
	readEnvironment(src)
	b.videos.Play(src)
	src.Effects.Gather(src)
	f.Main.Eye = cameras.MainEye(src)
	b.views.Aim(src)

	upcomingSolid := b.upcoming.Next(src)
	upcomingSprite := asset.Image(0)
	if f.Main.Eye.Fov == 0 && picture.Is(src.Assets.Store.Path(upcomingSolid)) {
		upcomingSolid, upcomingSprite = 0, asset.Image(upcomingSolid)
	}
	b.solids.Gather(upcomingSolid)
	f.Lit = b.solids.Len() > 0 || !f.Environment.HideSky

	b.flat.lights.Read()
	for _, v := range f.Views {
		b.solids.Cull(&v.Shot, v)
		b.flat.paintShot(&v.Shot, v.Pixels)
	}
	b.solids.Cull(&f.Main, nil)
	b.flat.paintShot(&f.Main, f.Pixels)
	b.flat.paintOverlay(r, upcomingSprite)
	f.Pictures = src.Pictures.EndFrame()
	src.Assets.Store.Sweep()
	return f
}
