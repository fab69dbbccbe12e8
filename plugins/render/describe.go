package render

import (
	"image"
	"math"
	"slices"

	"github.com/ogkernel/ogkernel/internal/world"
	"github.com/ogkernel/ogkernel/plugins/geom"
	"github.com/ogkernel/ogkernel/plugins/scene"
)

// Describe tells what the frame of a view shows, from a pass over a quarter of its
// pixels. The same world gives the same description on every machine.
func (b *Builder) Describe(v *world.View) Description {
	f := b.build(Request{View: v}, true)
	d := Description{
		Tick:     f.Tick,
		Surface:  DescribedSurface{Width: f.Surface.X, Height: f.Surface.Y, DPR: 1},
		Camera:   describeCamera(&f.Main.Eye),
		Entities: b.describeShot(&f.Main, f.over(f.Views, image.Point{})),
		Pass:     ScreenSize{b.ids.size.X, b.ids.size.Y},
		Views:    []DescribedView{},
		UI:       []DescribedUI{},
	}
	b.describeViews(&d)
	b.describeUI(&d)
	return d
}

// Pick tells what shows at a pixel of the surface, or nil if only the background
// does or the UI covers it. In a split screen it looks through that pixel's camera.
func (b *Builder) Pick(v *world.View, x, y float32) *PickResult {
	f := b.build(Request{View: v}, true)
	pixel := image.Pt(geom.FloorInt(x), geom.FloorInt(y))
	if !pixel.In(image.Rectangle{Max: f.Surface}) {
		return nil
	}
	shot, corner := &f.Main, image.Point{}
	for _, view := range f.Views {
		if pixel.In(view.onSurface) {
			shot, corner = &view.Shot, view.onSurface.Min
		}
	}
	b.identifyShot(shot, pixel.Sub(corner), image.Pt(1, 1), 1)
	b.ids.cover(f.over(nil, corner))
	hit := b.ids.samples[0]
	if hit.subject == 0 {
		return nil
	}
	e := b.ids.subjects[hit.subject-1].entity
	origin, direction := shot.Eye.Ray(geom.V2(x, y).Sub(vec(corner)))
	point := rounded3(origin.AddScaled(direction, hit.depth))
	result := &PickResult{Entity: v.ID(e), World: point[:]}
	if hit.rank != 0 && shot.Eye.Flat() {
		result.World = point[:2]
	}
	if _, source := b.labels(e); source != "" {
		result.Source = &source
	}
	return result
}

func vec(p image.Point) geom.Vec2 { return geom.V2(float32(p.X), float32(p.Y)) }

// over lists the boxes that the UI and the viewports of some views hide, from a corner of the surface.
func (f *Frame) over(views []*View, corner image.Point) []geom.Rect {
	boxes := slices.Clone(f.covers)
	for _, v := range views {
		if !v.onSurface.Empty() {
			boxes = append(boxes, geom.Rect{Min: vec(v.onSurface.Min), Max: vec(v.onSurface.Max)})
		}
	}
	for i := range boxes {
		boxes[i] = boxes[i].Move(vec(corner).Neg())
	}
	return boxes
}

// describeViews adds the secondary views to a description.
func (b *Builder) describeViews(d *Description) {
	f, order := &b.frame, map[string]int{}
	for _, e := range d.Entities {
		order[e.ID] = e.Order
	}
	for i, v := range f.Views {
		described := DescribedView{ID: b.view.ID(v.Entity), Kind: "camera", Size: ScreenSize{v.Eye.Surface.X, v.Eye.Surface.Y}}
		var covers []geom.Rect
		if area := v.onSurface; !area.Empty() {
			covers = f.over(f.Views[i+1:], area.Min)
			described.Viewport = &ScreenBox{float64(area.Min.X), float64(area.Min.Y), float64(area.Dx()), float64(area.Dy())}
		}
		if described.Entities = b.describeShot(&v.Shot, covers); v.Mirror {
			described.Kind = "mirror"
		}
		if b.view.Name(v.Entity) != "" {
			described.Name = new(described.ID)
		}
		for _, e := range described.Entities {
			if i, alsoMain := order[e.ID]; alsoMain {
				d.Entities[i].Views = append(d.Entities[i].Views, described.ID)
			}
		}
		d.Views = append(d.Views, described)
	}
}

func (b *Builder) identifyShot(shot *Shot, first, size image.Point, step int) {
	b.ids.reset(&shot.Eye, first, size, step)
	b.plot3D(shot)
	b.ids.plotCanvas(&shot.Canvas)
}

// describeShot lists the entities that a shot shows outside some covered boxes.
func (b *Builder) describeShot(shot *Shot, covers []geom.Rect) []DescribedEntity {
	const step = 2
	p, surface := &b.ids, shot.Eye.Surface
	b.identifyShot(shot, image.Pt(step/2, step/2), surface.Div(step), step)
	p.cover(covers)
	onSurface := func(s sampleBox) ScreenBox {
		return ScreenBox{X: step * float64(s.minX), Y: step * float64(s.minY), Width: step * float64(s.endX-s.minX), Height: step * float64(s.endY-s.minY)}
	}
	seen := p.sightings()
	entities := make([]DescribedEntity, len(seen))
	archetypes := map[*world.Table][]string{}
	for order, s := range seen {
		table, _ := b.view.Locate(s.entity)
		if archetypes[table] == nil {
			archetypes[table] = archetypeOf(table)
		}
		labels, _ := b.labels(s.entity)
		point := p.first.Add(s.point.Mul(step))
		entities[order] = DescribedEntity{
			ID: b.view.ID(s.entity), Order: order, Archetype: archetypes[table], Labels: labels,
			Box: onSurface(s.box), Drawn: onSurface(s.drawn), Point: ScreenPoint{float64(point.X), float64(point.Y)},
			Depth:     rounded(s.depth),
			Coverage:  math.Round(1e6*float64(s.visible)/float64(len(p.samples))) / 1e6,
			Occlusion: rounded(1 - float32(s.visible)/float32(s.covered)),
			Views:     []string{},
		}
		if b.view.Name(s.entity) != "" {
			entities[order].Name = &entities[order].ID
		}
	}
	return entities
}

func archetypeOf(t *world.Table) []string {
	names := make([]string, len(t.Types))
	for i, typ := range t.Types {
		names[i] = typ.Name
	}
	slices.Sort(names)
	return names
}

func describeCamera(e *scene.Eye) DescribedCamera {
	c := DescribedCamera{
		Position: rounded3(e.Position()), Target: rounded3(e.Position().Add(e.Forward())), Up: rounded3(e.Place.Column(1).XYZ()),
		Near: rounded(e.Near), Far: rounded(e.Far),
	}
	if e.Fov > 0 {
		c.Projection, c.Fov = "perspective", new(rounded(e.Fov))
	} else {
		c.Projection, c.Height = "orthographic", new(rounded(e.Height))
	}
	return c
}

// rounded keeps four decimals, and turns what JSON cannot hold into 0.
func rounded(x float32) float64 {
	if r := math.Round(float64(x)*1e4) / 1e4; r != 0 && !math.IsNaN(r) && !math.IsInf(r, 0) {
		return r
	}
	return 0
}

func rounded3(v geom.Vec3) [3]float64 { return [3]float64{rounded(v.X), rounded(v.Y), rounded(v.Z)} }

// describeUI lists the UI's elements.
func (b *Builder) describeUI(d *Description) {
	u := world.Reader[scene.UI](b.view).Resource()
	if u == nil {
		return
	}
	for _, e := range u.Tree(b.view) {
		d.UI = append(d.UI, DescribedUI{
			ID: e.ID, Parent: e.Parent, Kind: e.Kind, Role: e.Role, Text: e.Text, Value: e.Value, States: e.States, Opaque: e.Opaque,
			Box: ScreenBox{X: float64(e.X), Y: float64(e.Y), Width: float64(e.Width), Height: float64(e.Height)},
		})
	}
}
