package lights2d

import (
	"cmp"
	"image"
	"maps"
	"slices"

	"github.com/ogkernel/ogkernel/internal/render/frame"
	"github.com/ogkernel/ogkernel/internal/render/source"
	"github.com/ogkernel/ogkernel/internal/render/triangulate"
	"github.com/ogkernel/ogkernel/internal/world"
	"github.com/ogkernel/ogkernel/plugins/fault"
	"github.com/ogkernel/ogkernel/plugins/geom"
	"github.com/ogkernel/ogkernel/plugins/scene"
)

// gridSide is how many cells the shaded area is cut into each way.
const gridSide = 32

// occluders is the outlines that cast shadows within an area, in a grid.
type occluders struct {
	area     geom.Rect
	edges    []frame.Edge // in the world
	outlines []outline
	cells    [gridSide * gridSide][]int32

	maps   map[world.Entity]*mapEdges
	points []geom.Vec2
	core   []geom.Vec2
}

// outline is a closed run of edges, or a single edge of a map.
type outline struct {
	bounds     geom.Rect
	cells      image.Rectangle
	first, end int
}

// collider is what shadows need of the physics module's component, which the renderer does not link.
type collider struct {
	_      struct{} `og:"name=og.Collider"`
	Points world.List[geom.Vec2]
	Size   geom.Vec2
	Radius float32
	Offset geom.Vec2
}

func (o *occluders) gather(src *source.Source, eye *scene.Eye, area geom.Rect) {
	if len(o.outlines) > 0 {
		for i := range o.cells {
			o.cells[i] = o.cells[i][:0]
		}
	}
	o.area = area
	o.edges = o.edges[:0]
	o.outlines = o.outlines[:0]
	maps.DeleteFunc(o.maps, func(e world.Entity, _ *mapEdges) bool { return !src.View.Alive(e) })
	if area.Empty() {
		return
	}
	view := src.View
	tilemaps := world.Reader[scene.Tilemap](view)
	colliders := world.Reader[collider](view)
	polygons := world.Reader[scene.Polygon](view)
	shapes := world.Reader[scene.Shape](view)
	for e, occluder := range world.Reader[scene.Occluder](view).All() {
		if !src.Shows(eye, e) {
			continue
		}
		place := src.Place(e).Affine()
		if occluder.Points.Len() > 0 {
			o.addOutline(occluder.Points.Items(view), place)
		} else if tilemap := tilemaps.Get(e); tilemap != nil {
			o.addMap(src, e, tilemap, place)
		} else if c := colliders.Get(e); c != nil {
			o.addCollider(view, c, place)
		} else if polygon := polygons.Get(e); polygon != nil {
			o.addOutline(polygon.Points.Items(view), place)
		} else if shape := shapes.Get(e); shape != nil {
			o.addShape(shape, place)
		} else if src.Assets.FirstTime("occluder", 0) {
			src.Assets.Warn(fault.New("occluder-no-outline", "the occluder %s has no outline", view.ID(e)).
				Fix("give it points, or give its entity a collider, a Tilemap, a Polygon or a Shape"))
		}
	}
}

func (o *occluders) addCollider(view *world.View, c *collider, place geom.Affine) {
	place = geom.AffineTRS(place.Origin, place.X.Angle(), geom.V2(1, 1)) // colliders have no scale
	place.Origin = place.Point(c.Offset)
	if c.Points.Len() == 0 {
		o.addRoundedBox(c.Size, c.Radius, place)
		return
	}
	o.core = append(o.core[:0], c.Points.Items(view)...)
	var middle geom.Vec2
	for _, p := range o.core {
		middle = middle.AddScaled(p, 1/float32(len(o.core)))
	}
	slices.SortFunc(o.core, func(p, q geom.Vec2) int {
		return cmp.Compare(p.Sub(middle).Angle(), q.Sub(middle).Angle())
	})
	o.addRounded(c.Radius, place)
}

func (o *occluders) addShape(shape *scene.Shape, place geom.Affine) {
	size := shape.Size.Abs()
	if shape.Ellipse {
		o.addRoundedBox(geom.Vec2{}, 0.5, place.Mul(geom.AffineTRS(geom.Vec2{}, 0, size)))
		return
	}
	o.addRoundedBox(size, min(shape.Corner, size.X/2, size.Y/2), place)
}

func (o *occluders) addRoundedBox(size geom.Vec2, radius float32, place geom.Affine) {
	half := size.Scale(0.5).Sub(geom.V2(radius, radius)).Max(geom.Vec2{})
	o.core = append(o.core[:0], half.Neg(), geom.V2(half.X, -half.Y), half, geom.V2(-half.X, half.Y))
	o.addRounded(radius, place)
}

// roundSides is how many straight edges stand for a circle.
const roundSides = 24

var roundDirections = func() (directions [roundSides]geom.Vec2) {
	for i := range directions {
		directions[i] = geom.Direction(geom.Tau * (float32(i) + 0.5) / roundSides)
	}
	return directions
}()

// addRounded adds the convex outline that lies a radius outside the core.
func (o *occluders) addRounded(radius float32, place geom.Affine) {
	if radius == 0 {
		o.addOutline(o.core, place)
		return
	}
	if !place.Rect(triangulate.Bounds(o.core).Grow(radius)).Overlaps(o.area) {
		return
	}
	o.points = o.points[:0]
	for _, way := range roundDirections {
		furthest := slices.MaxFunc(o.core, func(p, q geom.Vec2) int { return cmp.Compare(p.Dot(way), q.Dot(way)) })
		o.points = append(o.points, furthest.AddScaled(way, radius))
	}
	o.addOutline(o.points, place)
}

// addOutline adds points that run either way round. Two make a thin wall.
func (o *occluders) addOutline(points []geom.Vec2, place geom.Affine) {
	if len(points) < 2 {
		return
	}
	bounds := place.Rect(triangulate.Bounds(points))
	if !touches(bounds, o.area) {
		return
	}
	first := len(o.edges)
	clockwise := triangulate.Area(points)*place.Det() < 0
	for i := range points {
		o.addEdge(place.Point(points[i]), place.Point(points[(i+1)%len(points)]), clockwise)
	}
	o.file(bounds, first)
}

func (o *occluders) addEdge(a, b geom.Vec2, reversed bool) {
	if reversed {
		a, b = b, a
	}
	o.edges = append(o.edges, frame.Edge{A: a, B: b})
}

// touches is Overlaps, for boxes that may have no width or height.
func touches(a, b geom.Rect) bool {
	return a.Min.X <= b.Max.X && b.Min.X <= a.Max.X && a.Min.Y <= b.Max.Y && b.Min.Y <= a.Max.Y
}

// file puts the edges from the first given into the grid, as one outline.
func (o *occluders) file(bounds geom.Rect, first int) {
	cells := o.cellsOf(bounds)
	for y := cells.Min.Y; y < cells.Max.Y; y++ {
		for x := cells.Min.X; x < cells.Max.X; x++ {
			o.cells[y*gridSide+x] = append(o.cells[y*gridSide+x], int32(len(o.outlines)))
		}
	}
	o.outlines = append(o.outlines, outline{bounds, cells, first, len(o.edges)})
}

func (o *occluders) cellsOf(box geom.Rect) image.Rectangle {
	cell := func(p geom.Vec2) image.Point {
		p = p.Sub(o.area.Min).Div(o.area.Size()).Scale(gridSide)
		return image.Pt(geom.Clamp(geom.Int(p.X), 0, gridSide-1), geom.Clamp(geom.Int(p.Y), 0, gridSide-1))
	}
	return image.Rectangle{Min: cell(box.Min), Max: cell(box.Max).Add(image.Pt(1, 1))}
}

// appendNear adds the edges that may be within a box, from a light's centre. It leaves out an
// outline that is round the light, such as that of whoever carries it. It is safe for concurrent use.
func (o *occluders) appendNear(edges []frame.Edge, center geom.Vec2, box geom.Rect) []frame.Edge {
	cells := o.cellsOf(box)
	for y := cells.Min.Y; y < cells.Max.Y; y++ {
		for x := cells.Min.X; x < cells.Max.X; x++ {
			for _, index := range o.cells[y*gridSide+x] {
				found := &o.outlines[index]
				firstSight := x == max(found.cells.Min.X, cells.Min.X) && y == max(found.cells.Min.Y, cells.Min.Y)
				if !firstSight || !touches(found.bounds, box) || o.encloses(found, center) {
					continue
				}
				for _, e := range o.edges[found.first:found.end] {
					edges = append(edges, frame.Edge{A: e.A.Sub(center), B: e.B.Sub(center)})
				}
			}
		}
	}
	return edges
}

func (o *occluders) encloses(found *outline, p geom.Vec2) (inside bool) {
	if found.end-found.first < 3 || !found.bounds.Contains(p) {
		return false
	}
	for _, e := range o.edges[found.first:found.end] {
		if (e.A.Y > p.Y) != (e.B.Y > p.Y) && p.X < geom.Lerp(e.A.X, e.B.X, geom.Unlerp(e.A.Y, e.B.Y, p.Y)) {
			inside = !inside
		}
	}
	return inside
}
