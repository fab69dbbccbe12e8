// Package mesh finds ways over the polygons that package bake makes. Its unit is the cell.
//
// Every answer depends on the tiles and the links alone, and never on the order in which those came.
package mesh

import (
	"cmp"
	"image"
	"math"
	"slices"

	"github.com/ogkernel/ogkernel/plugins/game/internal/navigation/bake"
)

// Mesh is tiles of convex polygons, and links between them.
type Mesh struct {
	walker bake.Walker
	tiles  map[image.Point]*tile
	sorted []*tile
	links  []Link
	stale  bool // something has changed since the polygons were joined
	search search
}

type tile struct {
	at       image.Point
	bounds   box
	polygons []polygon
	stale    bool
}

type polygon struct {
	corners []Vec // anticlockwise
	bounds  box
	region  *bake.Region
	portals []portal // those of links come last
	walked  int      // how many of them are not links
}

// portal is a way out of a polygon: a stretch of an edge, or the point at which a link starts.
type portal struct {
	left, right Vec
	to          *polygon
	jump        *jump // nil on foot

	visit    uint32  // of the last search that came here; one more if it went on
	estimate float64 // of the best way that that search found through it
}

type jump struct {
	id   uint64
	end  Vec
	cost float64
}

// Link is a way in one direction, between the ground nearest to two points.
type Link struct {
	ID       uint64
	From, To Point
	Cost     float64 // times its length; at least 1
}

// New returns an empty mesh.
func New(w bake.Walker) *Mesh { return &Mesh{walker: w, tiles: map[image.Point]*tile{}} }

var around = [...]image.Point{{}, {-1, 0}, {0, -1}, {1, 0}, {0, 1}}

// SetTile replaces a tile's ground.
func (m *Mesh) SetTile(at image.Point, regions []*bake.Region) {
	corner := vec(at.Mul(bake.TileSize))
	t := &tile{at: at, bounds: box{corner, corner.add(Vec{bake.TileSize, bake.TileSize})}}
	for _, region := range regions {
		for _, corners := range region.Polygons {
			t.polygons = append(t.polygons, newPolygon(region, corners))
		}
	}
	m.tiles[at], m.stale = t, true
	if len(t.polygons) == 0 {
		delete(m.tiles, at)
	}
	for _, step := range around {
		if near := m.tiles[at.Add(step)]; near != nil {
			near.stale = true
		}
	}
}

func vec(p image.Point) Vec { return Vec{float64(p.X), float64(p.Y)} }

func newPolygon(region *bake.Region, corners []image.Point) polygon {
	p := polygon{region: region, bounds: box{vec(corners[0]), vec(corners[0])}}
	for _, corner := range corners {
		v := vec(corner)
		p.corners = append(p.corners, v)
		p.bounds.low = Vec{min(p.bounds.low.X, v.X), min(p.bounds.low.Z, v.Z)}
		p.bounds.high = Vec{max(p.bounds.high.X, v.X), max(p.bounds.high.Z, v.Z)}
	}
	return p
}

// SetLinks replaces the links.
func (m *Mesh) SetLinks(links []Link) {
	if !slices.Equal(m.links, links) {
		m.links, m.stale = append(m.links[:0], links...), true
	}
}

// Join readies the mesh for questions, after changes.
func (m *Mesh) Join() {
	if !m.stale {
		return
	}
	m.stale, m.sorted = false, m.sorted[:0]
	//og:ok they are sorted next
	for _, t := range m.tiles {
		m.sorted = append(m.sorted, t)
	}
	slices.SortFunc(m.sorted, func(a, b *tile) int { return cmp.Or(a.at.Y-b.at.Y, a.at.X-b.at.X) })
	for _, t := range m.sorted {
		for i := range t.polygons {
			p := &t.polygons[i]
			if t.stale {
				m.findPortals(t, p)
			}
			p.portals = p.portals[:p.walked]
		}
		t.stale = false
	}
	for _, link := range m.links {
		m.attach(link)
	}
}

func (m *Mesh) findPortals(t *tile, p *polygon) {
	p.portals = p.portals[:0]
	for _, step := range around {
		near := m.tiles[t.at.Add(step)]
		if near == nil || !near.bounds.touches(&p.bounds) {
			continue
		}
		for i := range near.polygons {
			if q := &near.polygons[i]; q != p && q.bounds.touches(&p.bounds) {
				m.connect(p, q)
			}
		}
	}
	p.walked = len(p.portals)
}

// connect gives p a portal where one of its edges runs along one of q's, at about the same height.
func (m *Mesh) connect(p, q *polygon) {
	for right, left := range p.edges() {
		way := left.sub(right)
		for from, to := range q.edges() {
			if way.cross(from.sub(right)) != 0 || way.cross(to.sub(right)) != 0 || way.dot(to.sub(from)) > 0 {
				continue
			}
			shared := portal{left: left, right: right, to: q}
			if way.dot(from.sub(left)) < 0 {
				shared.left = from
			}
			if way.dot(to.sub(right)) > 0 {
				shared.right = to
			}
			span := shared.left.sub(shared.right)
			middle := shared.right.plus(span, 0.5)
			if way.dot(span) > 0 && math.Abs(p.point(middle).Y-q.point(middle).Y) <= float64(m.walker.Climb()) {
				p.portals = append(p.portals, shared)
			}
		}
	}
}

func (m *Mesh) attach(link Link) {
	from, start := m.locate(link.From)
	to, end := m.locate(link.To)
	if from == nil || !m.Near(start, link.From) || !m.Near(end, link.To) {
		return
	}
	leap := &jump{link.ID, end.Vec, link.Cost * math.Sqrt(start.distSq(end))}
	from.portals = append(from.portals, portal{left: start.Vec, right: start.Vec, to: to, jump: leap})
}

// Near reports whether a walker who stands on the mesh is as near to a point as its own size lets it be.
func (m *Mesh) Near(standing, p Point) bool {
	const rounding = 3 // cells that baking may take off the ground
	return standing.dist(p.Vec) <= math.Sqrt2*float64(m.walker.Radius)+rounding &&
		math.Abs(standing.Y-p.Y) <= float64(m.walker.Height)
}
