package solid

import (
	"cmp"
	"math"
	"slices"

	"github.com/ogkernel/ogkernel/plugins/game/internal/dynamics"
)

// MaxPoints is the most points of a finished patch.
const MaxPoints = 4

// Patch is where a piece touches another along one normal, or is about to.
type Patch struct {
	Slot, Piece int32 // the other
	Normal      Vec   // out of the other
	Points      []PatchPoint

	height float64 // of the other along the normal, if it is scenery
	room   [2 * maxSides]PatchPoint
}

// PatchPoint is a point on the other piece, and the distance from there along the normal.
type PatchPoint struct {
	At  Vec
	Gap float64
}

// Toucher finds the patches of one convex piece against others. It is for one goroutine.
//
// Scenery is taken faces first, and those nearest to the piece's centre first.
// A convex piece that rests on a plane is wholly on one side of it, so whatever
// lies behind that plane can touch it only along the same normal: that is what hides the edges between triangles,
// and between boxes laid side by side.
type Toucher struct {
	own     *Piece
	patches []Patch
	scenery int // the first of the patches that are with scenery
	waiting []candidate
	order   []int32

	faceA, faceB, spare polygon
}

// candidate is a convex part of some scenery.
type candidate struct {
	slot, piece int32
	shape       Convex
	within      float64
	motion      Vec
	Contact
	sure bool
	// How far it is from the centre of the piece, and whether that is straight along the normal.
	fromCentre float64
	under      bool
}

// Begin starts on a piece.
func (t *Toucher) Begin(own *Piece) { t.own, t.patches, t.waiting = own, t.patches[:0], t.waiting[:0] }

// Approach is how a piece comes at an object.
type Approach struct {
	Motion Vec     // in the coming step, as the object sees it
	Within float64 // points that are further off are left out
	Pad    float64 // the object counts as larger by this
}

// Add tries a piece of an object.
func (t *Toucher) Add(slot, index int32, piece *Piece, scenery bool, way *Approach) {
	own, within := &t.own.Convex, way.Within
	if t.own.box.apart(&piece.box, within+way.Pad) {
		return
	}
	if piece.IsConvex() && !scenery {
		other := &piece.Convex
		if way.Pad > 0 {
			padded := *other
			padded.radius += way.Pad
			other = &padded
		}
		t.addBody(slot, index, other, way)
		return
	}
	path := sweep{t.own.box.centre(), t.own.box.half().add(Vec{within, within, within}), Vec{}, 1}
	piece.parts(&path, func(_ int, shape Convex) float64 {
		if c, sure := quickContact(own, &shape, within); c.Distance <= within {
			away := own.Origin.sub(shape.nearest(own.Origin))
			fromCentre := away.len() - shape.radius
			under := away.dot(c.Normal) >= away.len()*(1-1e-9)
			// Far into a face that it is not in front of, it may have a shorter way out.
			sure = sure && (under || c.Distance > -dynamics.Skin || own.form == box && shape.form == box)
			t.waiting = append(t.waiting, candidate{slot, index, shape, within, way.Motion, c, sure, fromCentre, under})
		}
		return 1
	})
}

func (t *Toucher) addBody(slot, index int32, other *Convex, way *Approach) {
	c, sure := quickContact(&t.own.Convex, other, way.Within)
	if !sure && c.Distance <= way.Within {
		c = searchContact(&t.own.Convex, other)
		if _, meets := t.foresee(other, c, way.Motion); !meets {
			return
		}
	}
	if c.Distance <= way.Within {
		t.clip(t.open(slot, index), other, c, way.Within)
	}
}

// foresee corrects the contact with an edge that the piece is coming to, which would otherwise stop it as a wall does.
// It returns the plane at which the two will meet, or false if the piece will go by.
func (t *Toucher) foresee(other *Convex, c Contact, motion Vec) (Contact, bool) {
	if c.Distance <= dynamics.Slop/10 || -motion.dot(c.Normal) <= c.Distance {
		return c, true
	}
	when, at, hit := cast(t.own.Convex, motion, other, min(dynamics.Slop, c.Distance/2), 1)
	closed := -when * motion.dot(at.Normal)
	return Contact{at.Distance + closed, at.Point.plus(motion, -when).plus(at.Normal, -closed), at.Normal}, hit
}

// Finish returns the patches, which are valid until the next Begin. Some may have no points.
func (t *Toucher) Finish() []Patch {
	t.scenery, t.order = len(t.patches), t.order[:0]
	for i := range t.waiting {
		t.order = append(t.order, int32(i))
	}
	slices.SortFunc(t.order, t.compare)
	unsure := t.order[:0]
	for _, i := range t.order {
		if c := &t.waiting[i]; !t.addFace(c) {
			unsure = append(unsure, i)
		}
	}
	for _, i := range unsure {
		t.addEdge(&t.waiting[i])
	}
	for i := range t.patches {
		t.patches[i].reduce()
	}
	return t.patches
}

// compare puts the nearest first. A mesh's tree is always the same, so the order in which it gave them can break ties.
func (t *Toucher) compare(i, j int32) int {
	return cmp.Or(cmp.Compare(t.waiting[i].fromCentre, t.waiting[j].fromCentre), cmp.Compare(i, j))
}

// noPoint is the distance of a contact that is only a normal.
var noPoint = math.Inf(1)

// hider returns the patch whose plane a candidate is wholly behind, if there is one.
func (t *Toucher) hider(c *candidate) *Patch {
	for i := t.scenery; i < len(t.patches); i++ {
		if p := &t.patches[i]; c.shape.reach(p.Normal) <= p.height+dynamics.Slop {
			return p
		}
	}
	return nil
}

// addFace adds a candidate whose normal is known without a search, and reports whether it was.
func (t *Toucher) addFace(c *candidate) bool {
	const gentle = 0.9 // the cosine of a ridge whose far side counts as a face of its own
	switch hider := t.hider(c); {
	case hider != nil && (!c.sure || c.Normal.dot(hider.Normal) < gentle):
		t.addScenery(c, Contact{Distance: noPoint, Normal: hider.Normal})
	case c.sure:
		t.addScenery(c, t.exposed(c, c.Contact))
	case c.under && c.Normal != Vec{}: // it may lie flat, and reach past the face
		p := t.open(c.slot, c.piece)
		t.clip(p, &c.shape, Contact{Distance: noPoint, Normal: c.Normal}, c.within)
		if nearestGap(p.Points) > c.Distance+dynamics.Slop {
			t.patches = t.patches[:len(t.patches)-1]
			return false
		}
		t.close(c)
	default:
		return false
	}
	return true
}

// addEdge adds any other candidate, with the normal that the scenery round it allows.
func (t *Toucher) addEdge(c *candidate) {
	if hider := t.hider(c); hider != nil {
		t.addScenery(c, Contact{Distance: noPoint, Normal: hider.Normal})
		return
	}
	if c.shape.form == triangle && t.overCrease(c) {
		t.addScenery(c, Contact{Distance: noPoint, Normal: c.Normal})
		return
	}
	contact := searchContact(&t.own.Convex, &c.shape)
	if contact.Distance > c.within {
		return
	}
	if contact, meets := t.foresee(&c.shape, contact, c.motion); meets {
		t.addScenery(c, t.exposed(c, contact))
	}
}

// exposed returns a contact, unless its face is wholly behind a plane that the piece is on, as the end of a ramp is.
// What counts then is the face that rises from that plane.
func (t *Toucher) exposed(c *candidate, contact Contact) Contact {
	if len(t.patches) == t.scenery || c.shape.form != box && c.shape.form != hull {
		return contact
	}
	c.shape.face(&t.faceB, contact.Normal)
	for i := t.scenery; i < len(t.patches); i++ {
		if p := &t.patches[i]; t.faceB.reach(p.Normal) <= p.height+dynamics.Slop {
			c.shape.face(&t.faceB, p.Normal)
			return Contact{Distance: noPoint, Normal: t.faceB.normal}
		}
	}
	return contact
}

// overCrease reports whether a triangle rises from a plane that the piece is on, and is nowhere behind it.
// Then only its face can be touched.
func (t *Toucher) overCrease(c *candidate) bool {
	for i := t.scenery; i < len(t.patches); i++ {
		p := &t.patches[i]
		const gentle = 0.7
		low := -c.shape.reach(p.Normal.scale(-1))
		if math.Abs(low-p.height) <= dynamics.Slop && c.Normal.dot(p.Normal) > gentle {
			return true
		}
	}
	return false
}

func (t *Toucher) addScenery(c *candidate, contact Contact) {
	t.clip(t.open(c.slot, c.piece), &c.shape, contact, c.within)
	t.close(c)
}

// close ends the last patch, which is a candidate's. It joins any other that has its piece and its normal.
func (t *Toucher) close(c *candidate) {
	last := len(t.patches) - 1
	added := &t.patches[last]
	if len(added.Points) == 0 {
		t.patches = t.patches[:last]
		return
	}
	added.reduce()
	for i := t.scenery; i < last; i++ {
		if p := &t.patches[i]; p.Slot == c.slot && p.Piece == c.piece && p.Normal.dot(added.Normal) > 0.9995 {
			p.reduce()
			p.Points = append(p.Points, added.Points...)
			t.patches = t.patches[:last]
			return
		}
	}
	added.height = c.shape.reach(added.Normal)
}

func nearestGap(points []PatchPoint) float64 {
	nearest := math.Inf(1)
	for _, point := range points {
		nearest = min(nearest, point.Gap)
	}
	return nearest
}

func (t *Toucher) open(slot, piece int32) *Patch {
	if len(t.patches) == cap(t.patches) {
		t.patches = slices.Grow(t.patches, 1)
		for i := range t.patches {
			t.patches[i].Points = t.patches[i].room[:len(t.patches[i].Points)]
		}
	}
	t.patches = t.patches[:len(t.patches)+1]
	p := &t.patches[len(t.patches)-1]
	p.Slot, p.Piece, p.Points = slot, piece, p.room[:0]
	return p
}

// clip gives an empty patch the points at which the features of the two shapes that face each other along a contact's
// normal overlap.
func (t *Toucher) clip(p *Patch, b *Convex, c Contact, within float64) {
	a, faceA, faceB := &t.own.Convex, &t.faceA, &t.faceB
	p.Normal = c.Normal
	if c.Distance != noPoint && (a.form == point || b.form == point) {
		p.Points = append(p.Points, PatchPoint{c.Point, c.Distance})
		return
	}
	a.face(faceA, c.Normal.scale(-1))
	b.face(faceB, c.Normal)
	const flush, steep = 0.9999, 0.3
	facingA, facingB := -faceA.normal.dot(c.Normal), faceB.normal.dot(c.Normal)
	if faceB.count > 2 && facingB > flush {
		p.Normal = faceB.normal
	}
	n := p.Normal
	switch {
	case faceB.count > 2 && facingB > steep && (faceA.count <= 2 || facingB >= facingA-1e-3):
		faceA.shift(n.scale(-a.radius))
		faceA.clipTo(&t.spare, faceB, n)
		slant := 1 / n.dot(faceB.normal)
		for _, at := range faceA.corners[:faceA.count] {
			gap := at.sub(faceB.corners[0]).dot(faceB.normal) * slant
			p.add(at.plus(n, -gap), gap, within)
		}
	case faceA.count > 2 && facingA > steep:
		faceB.shift(n.scale(b.radius))
		faceB.clipTo(&t.spare, faceA, n)
		slant := 1 / n.dot(faceA.normal)
		for _, at := range faceB.corners[:faceB.count] {
			p.add(at, faceA.corners[0].sub(at).dot(faceA.normal)*slant, within)
		}
	case faceA.count == 2 && faceB.count == 2 && c.Distance != noPoint:
		t.clipEdges(p, a.radius, b.radius, within)
	}
	nearest := nearestGap(p.Points)
	// The point that was found first stands in for any that clipping has lost, if it is exact or the only one.
	hasPoint := c.Distance != noPoint && (a.form != box || b.form != box)
	if hasPoint && (len(p.Points) == 0 || a.radius+b.radius > 0 && nearest > c.Distance+dynamics.Slop/10) {
		p.add(c.Point, c.Distance, within)
	}
}

// clipEdges adds the ends of the stretch along which two edges lie side by side, if they do.
func (t *Toucher) clipEdges(p *Patch, radiusA, radiusB, within float64) {
	from, to := t.faceB.corners[0], t.faceB.corners[1]
	edge, own := to.sub(from), t.faceA.corners[1].sub(t.faceA.corners[0])
	if crossing := edge.cross(own); crossing.dot(crossing) >= 0.01*edge.dot(edge)*own.dot(own) {
		return
	}
	t.faceA.clip(&t.spare, from, edge)
	t.faceA.clip(&t.spare, to, edge.scale(-1))
	for _, at := range t.faceA.corners[:t.faceA.count] {
		beside := from.plus(edge, at.sub(from).dot(edge)/edge.dot(edge))
		p.add(beside.plus(p.Normal, radiusB), at.sub(beside).dot(p.Normal)-radiusA-radiusB, within)
	}
}

func (p *Patch) add(at Vec, gap, within float64) {
	if gap <= within && len(p.Points) < cap(p.Points) {
		p.Points = append(p.Points, PatchPoint{at, gap})
	}
}

// reduce keeps the deepest point, the one furthest from it, and the furthest to each side of the line between them.
func (p *Patch) reduce() {
	if len(p.Points) <= MaxPoints {
		return
	}
	keep := func(first int, score func(*PatchPoint) float64) {
		highest, index := math.Inf(-1), first
		for i := first; i < len(p.Points); i++ {
			if s := score(&p.Points[i]); s > highest {
				highest, index = s, i
			}
		}
		p.Points[first], p.Points[index] = p.Points[index], p.Points[first]
	}
	// Of points that are about as deep, the one at an end wins, and the same one in every step.
	outwards := p.Normal.cross(Vec{0.003, 0.005, 0.007})
	keep(0, func(q *PatchPoint) float64 { return q.At.dot(outwards) - q.Gap })
	first := p.Points[0].At
	keep(1, func(q *PatchPoint) float64 { return q.At.sub(first).len() - q.Gap })
	side := p.Normal.cross(p.Points[1].At.sub(first)).unit()
	keep(2, func(q *PatchPoint) float64 { return q.At.dot(side) - q.Gap })
	keep(3, func(q *PatchPoint) float64 { return -q.At.dot(side) - q.Gap })
	p.Points = p.Points[:MaxPoints]
}

// Arm is the way from a point to a point of a patch.
func (q *PatchPoint) Arm(from Vec) Vec { return q.At.sub(from) }
