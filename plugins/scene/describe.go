package scene

import (
	"cmp"
	"image"
	"math"
	"slices"

	"github.com/ogkernel/ogkernel/plugins/geom"
	"github.com/ogkernel/ogkernel/plugins/world"
)

// Describe tells what the frame of a view shows, from a pass over a quarter of its
// pixels. The same world gives the same description on every machine.
func (b *Builder) Describe(v *world.View) Description {
	f := b.build(Request{View: v}, true)
	d := Description{
		Tick:     f.Tick,
		Surface:  DescribedSurface{Width: f.Surface.X, Height: f.Surface.Y, DPR: 1},
		Camera:   describeCamera(&f.Main.Eye),
		Entities: b.describeShot(&f.Main, f.Covers),
		Pass:     PassSize{b.ids.size.X, b.ids.size.Y},
		Views:    []DescribedView{},
		UI:       []DescribedUI{},
	}
	b.describe3D(&d)
	b.describeUI(&d)
	return d
}

// Pick tells what shows at a pixel of the surface, or nil if only the background
// does or the UI covers it.
func (b *Builder) Pick(v *world.View, x, y float32) *PickResult {
	f := b.build(Request{View: v}, true)
	pixel := image.Pt(geom.FloorInt(x), geom.FloorInt(y))
	if !pixel.In(image.Rectangle{Max: f.Surface}) {
		return nil
	}
	b.identifyShot(&f.Main, pixel, image.Pt(1, 1), 1)
	b.ids.cover(f.Covers)
	hit := b.ids.samples[0]
	if hit.subject == 0 {
		return nil
	}
	e := b.ids.subjects[hit.subject-1].entity
	origin, direction := f.Main.Eye.Ray(geom.V2(x, y))
	point := rounded3(origin.AddScaled(direction, hit.depth))
	result := &PickResult{Entity: v.ID(e), World: point[:]}
	if hit.rank != 0 && f.Main.Eye.Flat() {
		result.World = point[:2]
	}
	if _, source := b.labels(e); source != "" {
		result.Source = &source
	}
	return result
}

func (b *Builder) identifyShot(shot *Shot, first, size image.Point, step int) {
	b.ids.reset(&shot.Eye, first, size, step)
	b.plot3D(shot)
	b.ids.plotCanvas(&shot.Canvas)
}

// cover hides the samples under some boxes of the surface.
func (p *idPass) cover(boxes []geom.Rect) {
	for _, box := range boxes {
		under := p.within(float64(box.Min.X), float64(box.Min.Y), float64(box.Max.X), float64(box.Max.Y))
		for j := under.Min.Y; j < under.Max.Y; j++ {
			clear(p.samples[j*p.size.X:][under.Min.X:under.Max.X])
		}
	}
}

// sighting is what shows of one subject.
type sighting struct {
	subject
	visible  int32 // samples
	box      sampleBox
	depth    float32     // the least
	rank     int32       // the greatest
	point    image.Point // the sample nearest the middle of box
	distance int         // of point from there: squared, in half samples
}

// sightings lists the subjects that show, nearest first.
func (p *idPass) sightings() []sighting {
	seen := make([]sighting, len(p.subjects))
	for i, s := range p.subjects {
		seen[i] = sighting{subject: s, depth: math.MaxFloat32, distance: math.MaxInt}
	}
	each := func(visit func(s *sighting, i, j int, at sample)) {
		for j := range p.size.Y {
			for i, at := range p.samples[j*p.size.X:][:p.size.X] {
				if at.subject != 0 {
					visit(&seen[at.subject-1], i, j, at)
				}
			}
		}
	}
	each(func(s *sighting, i, j int, at sample) {
		s.visible++
		s.box.include(i, j)
		s.depth, s.rank = min(s.depth, at.depth), max(s.rank, at.rank)
	})
	each(func(s *sighting, i, j int, _ sample) {
		dx, dy := 2*i+1-int(s.box.minX+s.box.endX), 2*j+1-int(s.box.minY+s.box.endY)
		if distance := dx*dx + dy*dy; distance < s.distance {
			s.point, s.distance = image.Pt(i, j), distance
		}
	})
	seen = slices.DeleteFunc(seen, func(s sighting) bool { return s.visible == 0 })
	flat := p.eye.Flat()
	slices.SortFunc(seen, func(a, b sighting) int {
		if flat && a.rank != b.rank { // where layers outweigh depth
			return cmp.Compare(b.rank, a.rank)
		}
		return cmp.Or(cmp.Compare(a.depth, b.depth), cmp.Compare(b.rank, a.rank), cmp.Compare(a.entity, b.entity))
	})
	return seen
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

// labels says what draws an entity, and from which file.
func (b *Builder) labels(e world.Entity) (labels []string, source string) {
	labels, source = b.labels3D(e)
	if sprite := world.Reader[Sprite](b.view).Get(e); sprite != nil {
		labels, source = append(labels, "sprite"), cmp.Or(source, b.view.AssetPath(uint64(sprite.Image)))
	}
	if world.Reader[Shape](b.view).Get(e) != nil {
		labels = append(labels, "shape")
	}
	if world.Reader[Text](b.view).Get(e) != nil {
		labels = append(labels, "text")
	}
	if tilemap := world.Reader[Tilemap](b.view).Get(e); tilemap != nil {
		labels, source = append(labels, "tilemap"), cmp.Or(source, b.view.AssetPath(uint64(tilemap.Map)))
	}
	if labels == nil {
		labels = []string{"particles"} // nothing else has an entity
	}
	return labels, source
}

func describeCamera(e *Eye) DescribedCamera {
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
