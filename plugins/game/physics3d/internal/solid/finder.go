package solid

import (
	"cmp"
	"math"
	"slices"

	"github.com/ogkernel/ogkernel/plugins/game/internal/dynamics"
)

// PatchFinder finds the patches of one convex piece against others. It is for one goroutine.
//
// Scenery is taken faces first, and those nearest to the piece's centre first.
// A convex piece that rests on a plane is wholly on one side of it, so whatever
// lies behind that plane can touch it only along the same normal: that is what hides the edges between triangles,
// and between boxes laid side by side.
type PatchFinder struct {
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
func (f *PatchFinder) Begin(own *Piece) {
	f.own, f.patches, f.waiting = own, f.patches[:0], f.waiting[:0]
}

// Approach is how a piece comes at an object.
type Approach struct {
	Motion Vec     // in the coming step, as the object sees it
	Within float64 // points that are further off are left out
	Pad    float64 // the object counts as larger by this
}

// Add tries a piece of an object.
func (f *PatchFinder) Add(slot, index int32, piece *Piece, scenery bool, way *Approach) {
	own, within := &f.own.Convex, way.Within
	if f.own.box.apart(&piece.box, within+way.Pad) {
		return
	}
	if piece.IsConvex() && !scenery {
		other := &piece.Convex
		if way.Pad > 0 {
			padded := *other
			padded.radius += way.Pad
			other = &padded
		}
		f.addBody(slot, index, other, way)
		return
	}
	path := sweep{f.own.box.centre(), f.own.box.half().add(Vec{within, within, within}), Vec{}, 1}
	piece.parts(&path, func(_ int, shape Convex) float64 {
		if c, sure := quickContact(own, &shape, within); c.Distance <= within {
			away := own.Origin.sub(shape.nearest(own.Origin))
			fromCentre := away.len() - shape.radius
			under := away.dot(c.Normal) >= away.len()*(1-1e-9)
			// Far into a face that it is not in front of, it may have a shorter way out.
			sure = sure && (under || c.Distance > -dynamics.Skin || own.form == box && shape.form == box)
			f.waiting = append(f.waiting, candidate{slot, index, shape, within, way.Motion, c, sure, fromCentre, under})
		}
		return 1
	})
}

func (f *PatchFinder) addBody(slot, index int32, other *Convex, way *Approach) {
	c, sure := quickContact(&f.own.Convex, other, way.Within)
	if !sure && c.Distance <= way.Within {
		c = searchContact(&f.own.Convex, other)
		if _, meets := f.foresee(other, c, way.Motion); !meets {
			return
		}
	}
	if c.Distance <= way.Within {
		f.clip(f.open(slot, index), other, c, way.Within)
	}
}

// foresee corrects the contact with an edge that the piece is coming to, which would otherwise stop it as a wall does.
// It returns the plane at which the two will meet, or false if the piece will go by.
func (f *PatchFinder) foresee(other *Convex, c Contact, motion Vec) (Contact, bool) {
	if c.Distance <= dynamics.Slop/10 || -motion.dot(c.Normal) <= c.Distance {
		return c, true
	}
	when, at, hit := cast(f.own.Convex, motion, other, min(dynamics.Slop, c.Distance/2), 1)
	closed := -when * motion.dot(at.Normal)
	return Contact{at.Distance + closed, at.Point.plus(motion, -when).plus(at.Normal, -closed), at.Normal}, hit
}

// Finish returns the patches, which are valid until the next Begin. Some may have no points.
func (f *PatchFinder) Finish() []Patch {
	f.scenery, f.order = len(f.patches), f.order[:0]
	for i := range f.waiting {
		f.order = append(f.order, int32(i))
	}
	slices.SortFunc(f.order, f.compare)
	unsure := f.order[:0]
	for _, i := range f.order {
		if c := &f.waiting[i]; !f.addFace(c) {
			unsure = append(unsure, i)
		}
	}
	for _, i := range unsure {
		f.addEdge(&f.waiting[i])
	}
	for i := range f.patches {
		f.patches[i].reduce()
	}
	return f.patches
}

// compare puts the nearest first. A mesh's tree is always the same, so the order in which it gave them can break ties.
func (f *PatchFinder) compare(i, j int32) int {
	return cmp.Or(cmp.Compare(f.waiting[i].fromCentre, f.waiting[j].fromCentre), cmp.Compare(i, j))
}

// noPoint is the distance of a contact that is only a normal.
var noPoint = math.Inf(1)

// hider returns the patch whose plane a candidate is wholly behind, if there is one.
func (f *PatchFinder) hider(c *candidate) *Patch {
	for i := f.scenery; i < len(f.patches); i++ {
		if p := &f.patches[i]; c.shape.reach(p.Normal) <= p.height+dynamics.Slop {
			return p
		}
	}
	return nil
}

// addFace adds a candidate whose normal is known without a search, and reports whether it was.
func (f *PatchFinder) addFace(c *candidate) bool {
	const gentle = 0.9 // the cosine of a ridge whose far side counts as a face of its own
	switch hider := f.hider(c); {
	case hider != nil && (!c.sure || c.Normal.dot(hider.Normal) < gentle):
		f.addScenery(c, Contact{Distance: noPoint, Normal: hider.Normal})
	case c.sure:
		f.addScenery(c, f.exposed(c, c.Contact))
	case c.under && c.Normal != Vec{}: // it may lie flat, and reach past the face
		p := f.open(c.slot, c.piece)
		f.clip(p, &c.shape, Contact{Distance: noPoint, Normal: c.Normal}, c.within)
		if nearestGap(p.Points) > c.Distance+dynamics.Slop {
			f.patches = f.patches[:len(f.patches)-1]
			return false
		}
		f.close(c)
	default:
		return false
	}
	return true
}

// addEdge adds any other candidate, with the normal that the scenery round it allows.
func (f *PatchFinder) addEdge(c *candidate) {
	if hider := f.hider(c); hider != nil {
		f.addScenery(c, Contact{Distance: noPoint, Normal: hider.Normal})
		return
	}
	if c.shape.form == triangle && f.overCrease(c) {
		f.addScenery(c, Contact{Distance: noPoint, Normal: c.Normal})
		return
	}
	contact := searchContact(&f.own.Convex, &c.shape)
	if contact.Distance > c.within {
		return
	}
	if contact, meets := f.foresee(&c.shape, contact, c.motion); meets {
		f.addScenery(c, f.exposed(c, contact))
	}
}

// exposed returns a contact, unless its face is wholly behind a plane that the piece is on, as the end of a ramp is.
// What counts then is the face that rises from that plane.
func (f *PatchFinder) exposed(c *candidate, contact Contact) Contact {
	if len(f.patches) == f.scenery || c.shape.form != box && c.shape.form != hull {
		return contact
	}
	c.shape.face(&f.faceB, contact.Normal)
	for i := f.scenery; i < len(f.patches); i++ {
		if p := &f.patches[i]; f.faceB.reach(p.Normal) <= p.height+dynamics.Slop {
			c.shape.face(&f.faceB, p.Normal)
			return Contact{Distance: noPoint, Normal: f.faceB.normal}
		}
	}
	return contact
}

// overCrease reports whether a triangle rises from a plane that the piece is on, and is nowhere behind it.
// Then only its face can be touched.
func (f *PatchFinder) overCrease(c *candidate) bool {
	for i := f.scenery; i < len(f.patches); i++ {
		p := &f.patches[i]
		const gentle = 0.7
		low := -c.shape.reach(p.Normal.scale(-1))
		if math.Abs(low-p.height) <= dynamics.Slop && c.Normal.dot(p.Normal) > gentle {
			return true
		}
	}
	return false
}

func (f *PatchFinder) addScenery(c *candidate, contact Contact) {
	f.clip(f.open(c.slot, c.piece), &c.shape, contact, c.within)
	f.close(c)
}

// close ends the last patch, which is a candidate's. It joins any other that has its piece and its normal.
func (f *PatchFinder) close(c *candidate) {
	last := len(f.patches) - 1
	added := &f.patches[last]
	if len(added.Points) == 0 {
		f.patches = f.patches[:last]
		return
	}
	added.reduce()
	for i := f.scenery; i < last; i++ {
		if p := &f.patches[i]; p.Slot == c.slot && p.Piece == c.piece && p.Normal.dot(added.Normal) > 0.9995 {
			p.reduce()
			p.Points = append(p.Points, added.Points...)
			f.patches = f.patches[:last]
			return
		}
	}
	added.height = c.shape.reach(added.Normal)
}

func (f *PatchFinder) open(slot, piece int32) *Patch {
	if len(f.patches) == cap(f.patches) {
		f.patches = slices.Grow(f.patches, 1)
		for i := range f.patches {
			f.patches[i].Points = f.patches[i].room[:len(f.patches[i].Points)]
		}
	}
	f.patches = f.patches[:len(f.patches)+1]
	p := &f.patches[len(f.patches)-1]
	p.Slot, p.Piece, p.Points = slot, piece, p.room[:0]
	return p
}
