package render

import (
	"image"
	"math"
	"slices"

	"github.com/ogkernel/ogkernel/internal/drawn"
	"github.com/ogkernel/ogkernel/internal/render/frame"
	"github.com/ogkernel/ogkernel/internal/render/idpass"
	"github.com/ogkernel/ogkernel/internal/render/solids"
	"github.com/ogkernel/ogkernel/internal/render/source"
	"github.com/ogkernel/ogkernel/internal/world"
	"github.com/ogkernel/ogkernel/plugins/geom"
	"github.com/ogkernel/ogkernel/plugins/scene"
)

// describer turns the frame that was last built into data.
type describer struct {
	src    *source.Source
	solids *solids.Scene
	ids    idpass.Pass
}

func (d *describer) describe() Description {
	f := d.src.Frame
	out := Description{
		Tick:     f.Tick,
		Surface:  DescribedSurface{Width: f.Surface.X, Height: f.Surface.Y, DPR: 1},
		Camera:   describeCamera(&f.Main.Eye),
		Entities: d.describeShot(&f.Main, covered(f, f.Views, image.Point{})),
		Pass:     ScreenSize{f.Surface.X / step, f.Surface.Y / step},
		Views:    []DescribedView{},
		UI:       []DescribedUI{},
	}
	d.describeViews(&out)
	d.describeUI(&out)
	d.describeLights(&out)
	d.describeTransition(&out)
	return out
}

// step is how many pixels lie between the samples of a description.
const step = 2

func (d *describer) pick(x, y float32) *PickResult {
	f := d.src.Frame
	pixel := image.Pt(geom.FloorInt(x), geom.FloorInt(y))
	if !pixel.In(image.Rectangle{Max: f.Surface}) {
		return nil
	}
	shot := &f.Main
	corner := image.Point{}
	for _, view := range f.Views {
		if pixel.In(view.OnSurface) {
			shot = &view.Shot
			corner = view.OnSurface.Min
		}
	}
	d.identifyShot(shot, pixel.Sub(corner), image.Pt(1, 1), 1)
	d.ids.Cover(covered(f, nil, corner))
	hit := d.ids.First()
	if hit.Entity == 0 {
		return nil
	}
	origin, direction := shot.Eye.Ray(geom.V2(x, y).Sub(vec(corner)))
	point := rounded3(origin.AddScaled(direction, hit.Depth))
	result := &PickResult{Entity: d.src.View.ID(hit.Entity), World: point[:]}
	if hit.Flat && shot.Eye.Flat() {
		result.World = point[:2]
	}
	if _, file := labelsOf(d.src, hit.Entity); file != "" {
		result.Source = &file
	}
	return result
}

func vec(p image.Point) geom.Vec2 { return geom.V2(float32(p.X), float32(p.Y)) }

// covered lists the boxes that the UI and the viewports of some views hide, from a corner of the surface.
func covered(f *frame.Frame, views []*frame.View, corner image.Point) []geom.Rect {
	boxes := slices.Clone(f.Covers)
	for _, v := range views {
		if !v.OnSurface.Empty() {
			boxes = append(boxes, geom.Rect{Min: vec(v.OnSurface.Min), Max: vec(v.OnSurface.Max)})
		}
	}
	for i := range boxes {
		boxes[i] = boxes[i].Move(vec(corner).Neg())
	}
	return boxes
}

// describeViews adds the secondary views to a description.
func (d *describer) describeViews(out *Description) {
	f := d.src.Frame
	order := map[string]int{}
	for _, e := range out.Entities {
		order[e.ID] = e.Order
	}
	for i, v := range f.Views {
		described := DescribedView{
			ID:   d.src.View.ID(v.Entity),
			Kind: "camera",
			Size: ScreenSize{v.Eye.Surface.X, v.Eye.Surface.Y},
		}
		var covers []geom.Rect
		if area := v.OnSurface; !area.Empty() {
			covers = covered(f, f.Views[i+1:], area.Min)
			described.Viewport = &ScreenBox{
				float64(area.Min.X), float64(area.Min.Y), float64(area.Dx()), float64(area.Dy()),
			}
		}
		described.Entities = d.describeShot(&v.Shot, covers)
		if v.Mirror {
			described.Kind = "mirror"
		}
		if d.src.View.Name(v.Entity) != "" {
			described.Name = new(described.ID)
		}
		for _, e := range described.Entities {
			if i, alsoMain := order[e.ID]; alsoMain {
				out.Entities[i].Views = append(out.Entities[i].Views, described.ID)
			}
		}
		out.Views = append(out.Views, described)
	}
}

func (d *describer) identifyShot(shot *frame.Shot, first, size image.Point, step int) {
	d.ids.Reset(&shot.Eye, first, size, step)
	d.ids.PlotSolids(d.src.Frame, shot, d.solids)
	d.ids.PlotCanvas(d.src.Frame, &shot.Canvas)
}

// describeShot lists the entities that a shot shows outside some covered boxes.
func (d *describer) describeShot(shot *frame.Shot, covers []geom.Rect) []DescribedEntity {
	p := &d.ids
	surface := shot.Eye.Surface
	d.identifyShot(shot, image.Pt(step/2, step/2), surface.Div(step), step)
	p.Cover(covers)
	onSurface := func(s idpass.Box) ScreenBox {
		return ScreenBox{
			X:      step * float64(s.MinX),
			Y:      step * float64(s.MinY),
			Width:  step * float64(s.EndX-s.MinX),
			Height: step * float64(s.EndY-s.MinY),
		}
	}
	seen := p.Sightings()
	entities := make([]DescribedEntity, len(seen))
	archetypes := map[*world.Table][]string{}
	for order, s := range seen {
		table, _ := world.Raw(d.src.View).Locate(s.Entity)
		if archetypes[table] == nil {
			archetypes[table] = archetypeOf(table)
		}
		labels, _ := labelsOf(d.src, s.Entity)
		point := s.Point.Mul(step).Add(image.Pt(step/2, step/2))
		entities[order] = DescribedEntity{
			ID: d.src.View.ID(s.Entity), Order: order, Archetype: archetypes[table], Labels: labels,
			Box: onSurface(s.Box), Drawn: onSurface(s.Drawn), Point: ScreenPoint{float64(point.X), float64(point.Y)},
			Depth:     rounded(s.Depth),
			Coverage:  math.Round(1e6*float64(s.Visible)/float64((surface.X/step)*(surface.Y/step))) / 1e6,
			Occlusion: rounded(1 - float32(s.Visible)/float32(s.Covered)),
			Views:     []string{},
		}
		if d.src.View.Name(s.Entity) != "" {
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
		Position: rounded3(e.Position()), Target: rounded3(e.Position().Add(e.Forward())),
		Up:   rounded3(e.Place.Column(1).XYZ()),
		Near: rounded(e.Near), Far: rounded(e.Far),
	}
	if e.Fov > 0 {
		c.Projection = "perspective"
		c.Fov = new(rounded(e.Fov))
	} else {
		c.Projection = "orthographic"
		c.Height = new(rounded(e.Height))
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
func (d *describer) describeUI(out *Description) {
	u := world.Reader[drawn.UI](d.src.View).Resource()
	if u == nil {
		return
	}
	for _, e := range u.Tree(d.src.View) {
		out.UI = append(out.UI, DescribedUI{
			ID: e.ID, Parent: e.Parent, Kind: e.Kind, Role: e.Role, Text: e.Text, Value: e.Value, States: e.States,
			Opaque: e.Opaque,
			Box:    ScreenBox{X: float64(e.X), Y: float64(e.Y), Width: float64(e.Width), Height: float64(e.Height)},
		})
	}
}

// describeLights lists the 2D lights that reach into the main camera's view.
func (d *describer) describeLights(out *Description) {
	eye := &d.src.Frame.Main.Eye
	for e, light := range world.Reader[scene.Light2D](d.src.View).All() {
		place := d.src.Place(e).Affine()
		radius := light.Radius * place.X.Len()
		reaches := eye.Flat() && eye.Bounds().Grow(radius).Contains(place.Origin)
		if light.Disabled || !reaches || !d.src.Shows(eye, e) {
			continue
		}
		at, _ := eye.ToSurface(place.Origin.Vec3(0))
		out.Lights = append(out.Lights, DescribedLight{
			ID:      d.src.View.ID(e),
			Point:   ScreenPoint{rounded(at.X), rounded(at.Y)},
			Radius:  rounded(radius * float32(eye.Surface.Y) / eye.Height),
			Shadows: light.Shadows,
		})
	}
}

func (d *describer) describeTransition(out *Description) {
	if t := world.Reader[drawn.Transition](d.src.View).Resource(); t != nil && t.Kind != drawn.TransitionNone {
		kind := min(t.Kind, drawn.TransitionShader)
		out.Transition = &DescribedTransition{Kind: kind.EnumNames()[kind], Cover: rounded(drawn.Cover(t.Progress))}
	}
}
