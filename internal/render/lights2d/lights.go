// Package lights2d finds the 2D lights that reach what a camera sees, and the edges that shade them.
package lights2d

import (
	"math"

	"github.com/ogkernel/ogkernel/internal/render/canvas"
	"github.com/ogkernel/ogkernel/internal/render/frame"
	"github.com/ogkernel/ogkernel/internal/render/scratch"
	"github.com/ogkernel/ogkernel/internal/render/source"
	"github.com/ogkernel/ogkernel/internal/world"
	"github.com/ogkernel/ogkernel/plugins/asset"
	"github.com/ogkernel/ogkernel/plugins/fault"
	"github.com/ogkernel/ogkernel/plugins/geom"
	"github.com/ogkernel/ogkernel/plugins/scene"
)

// lightsPerJob is enough work to be worth handing to another core.
const lightsPerJob = 16

// Gatherer gathers the lights of each shot.
type Gatherer struct {
	src       *source.Source
	normals   map[asset.Image]asset.Image
	lights    []light
	occluders occluders
	fans      []fan // one for each job
	pixel     float32
	do        func(int)
}

// light is a light in its place.
type light struct {
	sector  frame.Sector // all but its corners and edges
	reach   float32
	facing  float32 // radians
	cone    float32 // likewise, from there to its edge
	shadows bool
}

func (l *light) bounds() geom.Rect {
	return geom.RectAround(l.sector.Center, geom.V2(2*l.reach, 2*l.reach))
}

// NewGatherer returns a gatherer.
func NewGatherer(src *source.Source) *Gatherer {
	g := &Gatherer{src: src, normals: map[asset.Image]asset.Image{}}
	g.do = g.fanJob
	src.Frame.Lighting.Normals = map[uint16]*frame.Picture{}
	return g
}

// Read fills in the frame's Lighting, before any shot is painted.
func (g *Gatherer) Read() {
	view := g.src.View
	l := &g.src.Frame.Lighting
	clear(g.normals)
	clear(l.Normals)
	*l = frame.Lighting{Ambient: geom.White(), Normals: l.Normals}
	for _, lighting := range world.Reader[scene.Lighting](view).All() {
		l.Ambient, l.Glow = lighting.Ambient, lighting.Glow
		l.Unlit = lighting.Unlit.Items(view)
		l.Glowing = lighting.Glowing.Items(view)
		for _, m := range lighting.NormalMaps.Items(view) {
			g.normals[m.Image] = m.Normals
		}
		break
	}
	l.On = l.Ambient != geom.White()
	for _, lamp := range world.Reader[scene.Light2D](view).All() {
		l.On = l.On || !lamp.Disabled
	}
}

// Gather fills in the lights of a shot whose canvas is finished, and adds their pictures to those that it shows.
func (g *Gatherer) Gather(s *canvas.Stage) {
	out := &s.Shot.Lights2D
	out.Sectors, out.Edges = out.Sectors[:0], out.Edges[:0]
	if !g.src.Frame.Lighting.On || s.Billboard {
		return
	}
	g.findNormals(&s.Shot.Canvas)
	g.pixel = s.Pixel(geom.Vec3{}) / s.Density
	out.Pixel = g.pixel

	var shaded geom.Rect
	g.lights = g.lights[:0]
	for e, lamp := range world.Reader[scene.Light2D](g.src.View).All() {
		if l, ok := g.place(s, e, lamp); ok {
			g.lights = append(g.lights, l)
			if l.shadows {
				shaded = shaded.Union(l.bounds())
			}
		}
	}
	g.occluders.gather(g.src, &s.Shot.Eye, shaded)

	jobs := (len(g.lights) + lightsPerJob - 1) / lightsPerJob
	g.fans = scratch.Resize(g.fans, jobs)
	g.src.Workers.Share(jobs, !shaded.Empty(), g.do)
	for i := range g.fans {
		for _, sector := range g.fans[i].sectors {
			sector.FirstEdge += float32(len(out.Edges))
			out.Sectors = append(out.Sectors, sector)
		}
		out.Edges = append(out.Edges, g.fans[i].edges...)
	}
}

func (g *Gatherer) fanJob(job int) {
	f := &g.fans[job]
	f.sectors, f.edges = f.sectors[:0], f.edges[:0]
	for i := job * lightsPerJob; i < min((job+1)*lightsPerJob, len(g.lights)); i++ {
		f.add(&g.lights[i], &g.occluders, g.pixel)
	}
}

// place reports false for a light that reaches nothing in view.
func (g *Gatherer) place(s *canvas.Stage, e world.Entity, lamp *scene.Light2D) (light, bool) {
	if lamp.Disabled || !(lamp.Intensity > 0) || !g.src.Shows(&s.Shot.Eye, e) {
		return light{}, false
	}
	place := g.src.Place(e).Affine()
	scale := place.X.Len()
	radius := lamp.Radius * scale
	l := light{reach: radius, facing: place.X.Angle(), cone: geom.Radians(min(lamp.Angle, 180)), shadows: lamp.Shadows}
	l.sector = frame.Sector{
		Center: place.Origin,
		Axis:   place.X.Scale(1 / (scale * radius)),
		Color:  geom.V3(lamp.Color.R, lamp.Color.G, lamp.Color.B).Scale(lamp.Intensity * lamp.Color.A),
		Height: lamp.Height,
		Lamp:   lamp.Size * scale,
		Outer:  -3, // under any cosine
		Inner:  -2,
	}
	if lamp.Angle < 180 {
		l.sector.Outer = geom.Cos(l.cone)
		l.sector.Inner = geom.Cos(l.cone*(1-lamp.Softness)) + 1e-4
	}
	if lamp.Image != 0 {
		l.reach *= math.Sqrt2
	}
	if !(radius > 0 && l.cone > 0) || !l.bounds().Overlaps(s.Bounds) {
		return light{}, false
	}
	if picture := g.packed(&s.Shot.Canvas, lamp.Image); picture != nil {
		l.sector.Picture = float32(picture.Index)
	}
	return l, true
}

// findNormals lists the normal maps of the pictures that a canvas shows.
func (g *Gatherer) findNormals(c *frame.Canvas) {
	if len(g.normals) == 0 {
		return
	}
	for _, index := range c.Shown {
		picture := g.src.Pictures.At(index)
		normals := g.packed(c, g.normals[picture.ID])
		switch {
		case normals == nil || normals.Missing || picture.Missing:
		case normals.Size == picture.Size:
			g.src.Frame.Lighting.Normals[index] = normals
		case g.src.Assets.FirstTime("normal map", uint64(normals.ID)):
			g.src.Assets.Warn(fault.New("normal-map-size", "the normal map is %v pixels, and its picture %v",
				normals.Size, picture.Size).At(g.src.Assets.Store.Path(asset.ID(normals.ID)), 0).
				Fix("make them the same size"))
		}
	}
}

// packed adds a picture to those that a canvas shows. It returns nil for none, and for one that cannot be packed.
func (g *Gatherer) packed(c *frame.Canvas, id asset.Image) *frame.Picture {
	if id == 0 {
		return nil
	}
	picture := g.src.Pictures.Get(id)
	if !picture.Packed {
		g.src.Assets.WarnUnpacked(picture, "a light's picture or a normal map")
		return nil
	}
	c.Shown = append(c.Shown, picture.Index)
	return picture
}
