package render

import (
	"cmp"
	"image"
	"time"

	"github.com/ogkernel/ogkernel/internal/asset/font"
	"github.com/ogkernel/ogkernel/plugins/asset"
	"github.com/ogkernel/ogkernel/plugins/geom"
	"github.com/ogkernel/ogkernel/plugins/scene"
	"github.com/ogkernel/ogkernel/plugins/world"
)

// Wants names the components and resources that a [Builder] reads, as a plugin
// asks the kernel for them.
func Wants() []string {
	return []string{
		"og.Name", "og.Parent", "og.Transform", "og.Layers", "og.Camera",
		"og.Sprite", "og.Shape", "og.Caption", "og.Tilemap", "og.Window", "og.Debug", "og.Video",
		"og.UI", "og.Particles", "og.Parts",
		"og.Model", "og.Mesh", "og.Material", "og.Detail", "og.Animator", "og.Pose", "og.Light", "og.Environment",
		"og.CameraView", "og.Mirror", "og.Shader", "og.PostPass", "og.Terrain", "og.Streamed",
	}
}

// Options say what a [Builder] works with.
type Options struct {
	Assets   *asset.Store
	Surface  image.Point // unless the world's Window gives another
	TickRate int         // by which tiles animate; zero means 60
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
}

// Builder turns views into frames. Once its buffers have grown and its assets
// have loaded, it allocates nothing. It is not safe for concurrent use.
type Builder struct {
	options  Options
	pictures pictures
	fonts    *font.Library
	atlas    font.Atlas
	failures map[asset.ID]string // as last reported
	frame    Frame

	reader
	identify bool // keep each quad's entity

	pen     pen
	sorter  sorter
	crew    crew
	sprites spriteJobs
	glyphs  []font.Quad
	scratch tileScratch
	ids     idPass

	uiState
	state3D
}

// NewBuilder returns a builder.
func NewBuilder(o Options) *Builder {
	o.TickRate = cmp.Or(o.TickRate, 60)
	if o.Warn == nil {
		o.Warn = func(error) {}
	}
	b := &Builder{options: o, fonts: font.NewLibrary(o.Assets.FS(), o.Warn), failures: map[asset.ID]string{}}
	b.pictures = pictures{
		assets: o.Assets, warn: o.Warn, locate: b.locate,
		cache: map[pictureKey]*cachedPicture{}, drawn: map[asset.Image]*Picture{}, videos: reels{},
	}
	b.sprites.do = b.spriteJob
	return b
}

// Invalidate has the files at some paths read again when they are next drawn.
func (b *Builder) Invalidate(paths ...string) {
	b.options.Assets.Invalidate(paths...)
	for _, path := range paths {
		b.fonts.Forget(path)
	}
}

// Build describes one frame.
func (b *Builder) Build(r Request) *Frame { return b.build(r, false) }

// Surface is the size of the play surface in a view.
func (b *Builder) Surface(v *world.View) image.Point {
	if w := world.Reader[scene.Window](v).Resource(); w != nil && w.Width > 0 && w.Height > 0 {
		return image.Pt(int(w.Width), int(w.Height))
	}
	return b.options.Surface
}

func (b *Builder) build(r Request, identify bool) *Frame {
	b.reader, b.identify = newReader(r), identify
	b.atlas.NextFrame()

	f := &b.frame
	f.Tick, f.Surface, f.Glyphs = r.View.Tick(), b.Surface(r.View), &b.atlas
	f.Pixels = cmp.Or(r.Pixels, f.Surface)
	f.covers, f.Caret = f.covers[:0], geom.Rect{}
	b.readWindow()
	b.pictures.videos.play(b)

	f.Main.Eye = b.mainEye()
	b.build3D()
	b.paint(&f.Main, f.Pixels)

	b.pen.reset(false)
	f.Overlay.Spaces = append(f.Overlay.Spaces[:0], surfaceSpace(f.Surface))
	b.debugLines()
	b.rehearseFlat(&b.land.streaming)
	b.ui()
	b.notice(r.Notice)
	b.sorter.finish(&b.pen, &f.Overlay, &b.crew)
	return f
}

func (b *Builder) readWindow() {
	f := &b.frame
	f.Window, f.Icon = scene.Window{}, nil
	if w := world.Reader[scene.Window](b.view).Resource(); w != nil {
		f.Window = *w
	}
	f.Window.Background = cmp.Or(f.Window.Background, geom.Hex(0x1b1f2a))
	if f.Title = ""; f.Window.Title != 0 {
		f.Title = f.Window.Title.In(b.view)
	}
	if f.Window.Icon != 0 {
		f.Icon = b.pictures.get(f.Window.Icon)
	}
}

func (b *Builder) mainEye() scene.Eye {
	var camera scene.Camera
	var entity world.Entity
	for e, c := range world.Reader[scene.Camera](b.view).All() {
		if !c.Disabled && (entity == 0 || c.Priority > camera.Priority) && !b.secondary(e) {
			camera, entity = *c, e
		}
	}
	camera.Background = cmp.Or(camera.Background, b.frame.Window.Background)
	return scene.NewEye(camera, b.place(entity), b.frame.Surface)
}

// paint fills a shot's canvas with the flat things that its eye sees, for a
// target of the given size.
func (b *Builder) paint(shot *Shot, pixels image.Point) {
	s := newStage(shot, pixels)
	b.pen.reset(b.identify)
	b.paintTilemaps(&s)
	b.paintShapes(&s)
	b.paintSprites(&s)
	b.paintParts(&s)
	b.paintParticles(&s)
	b.paintTexts(&s)
	b.sorter.finish(&b.pen, &shot.Canvas, &b.crew)
}

// smooth reports whether pictures with a filter are sampled linearly.
func (b *Builder) smooth(f scene.Filter) bool {
	return cmp.Or(f, b.frame.Window.Filter) == scene.FilterLinear
}

// elapsed is how long the world has run.
func (b *Builder) elapsed() time.Duration {
	return time.Duration(b.frame.Tick) * time.Second / time.Duration(b.options.TickRate)
}

// locate teaches the store the path of an id, if the view knows it.
func (b *Builder) locate(id asset.ID) {
	if b.options.Assets.Path(id) == "" {
		if path := b.view.AssetPath(uint64(id)); path != "" {
			b.options.Assets.Register(path)
		}
	}
}

// load returns an asset that the view names, or else its last good value or the
// zero T, warning once of each fault.
func load[T any](b *Builder, loader *asset.Loader[T], id asset.ID) T {
	b.locate(id)
	value, err := loader.Get(b.options.Assets, id)
	if err == nil {
		delete(b.failures, id)
	} else if b.failures[id] != err.Error() {
		b.failures[id] = err.Error()
		b.options.Warn(err)
	}
	return value
}
