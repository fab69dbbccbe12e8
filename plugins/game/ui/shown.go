package ui

import (
	"math"
	"strings"

	"github.com/ogkernel/ogkernel/plugins/geom"
	"github.com/ogkernel/ogkernel/plugins/world"
)

// shownTree is the elements of the last tick, in the order drawn. Input is tried on these.
type shownTree struct {
	elements []element
	searches int           // in this tick
	index    map[key]int32 // of elements, filled once that pays
}

func (st *shownTree) set(elements []element) {
	st.elements = append(st.elements[:0], elements...)
	st.searches = 0
	clear(st.index)
}

// fewSearches is how many cost less than making an index.
const fewSearches = 8

// find returns the element with a key, or nil.
func (st *shownTree) find(k key) *element {
	st.searches++
	if st.searches <= fewSearches {
		for i := range st.elements {
			if st.elements[i].Key == k {
				return &st.elements[i]
			}
		}
		return nil
	}
	if len(st.index) == 0 {
		for i := range st.elements {
			st.index[st.elements[i].Key] = int32(i)
		}
	}
	if i, ok := st.index[k]; ok {
		return &st.elements[i]
	}
	return nil
}

// enclosing returns e or its nearest reachable ancestor for which ok holds, or nil.
func (st *shownTree) enclosing(e *element, ok func(*element) bool) *element {
	for e != nil && e.Flags&reachable != 0 {
		if ok(e) {
			return e
		}
		if e.Parent < 0 {
			break
		}
		e = &st.elements[e.Parent]
	}
	return nil
}

// holds reports whether an element is outer, or belongs to it.
func (st *shownTree) holds(outer, e *element) bool {
	for e != outer && e.Parent >= 0 {
		e = &st.elements[e.Parent]
	}
	return e == outer
}

// touches reports whether a pointer is over an element, with nothing else in its way.
func (st *shownTree) touches(e *element, at geom.Vec2) bool {
	if e.Flags&reachable == 0 || !e.visible().Contains(at) {
		return false
	}
	for i := len(st.elements) - 1; &st.elements[i] != e; i-- {
		if over := &st.elements[i]; over.stops(at) && !st.holds(e, over) {
			return false
		}
	}
	return true
}

// hasPath reports whether path is the end of e's.
func (st *shownTree) hasPath(w *world.World, e *element, path string) bool {
	rest, ok := strings.CutSuffix(path, e.ID.In(w))
	if !ok || rest == "" {
		return ok
	}
	rest, ok = strings.CutSuffix(rest, "/")
	return ok && e.Parent >= 0 && st.hasPath(w, &st.elements[e.Parent], rest)
}

// neighbour finds where the focus goes in a direction. It goes through a list
// before it leaves, and up and down wrap round.
func (st *shownTree) neighbour(from *element, toward geom.Vec2) *element {
	list := st.enclosing(from, scrollable)
	inList := func(e *element) bool { return st.enclosing(e, scrollable) == list }
	if list != nil && list != from {
		if to := st.nearest(from, from.Box, toward, inList); to != nil {
			return to
		}
	}
	// What is scrolled out of another list is not where its box says.
	inSight := func(e *element) bool { return !e.visible().Empty() }
	if to := st.nearest(from, from.Box, toward, inSight); to != nil || toward.Y == 0 {
		return to
	}
	farSide := from.Box.Move(toward.Scale(-maxLength / 16))
	if list != nil && list.Kind == kindRows { // whose far end is not declared
		return st.nearest(from, farSide, toward, func(e *element) bool { return inSight(e) && !inList(e) })
	}
	return st.nearest(from, farSide, toward, func(e *element) bool { return inSight(e) || inList(e) })
}

// nearest returns the closest focusable element that lies beyond a box,
// preferring what is in line with it, or nil.
func (st *shownTree) nearest(self *element, box geom.Rect, toward geom.Vec2, allowed func(*element) bool) *element {
	const sidewaysCost = 3
	var best *element
	least := float32(math.MaxFloat32)
	sideways := toward.Perp()
	for i := range st.elements {
		e := &st.elements[i]
		if e == self || e.Flags&focusable == 0 || !allowed(e) {
			continue
		}
		offset := e.Box.Center().Sub(box.Center())
		reach := e.Box.Size().Add(box.Size()).Scale(0.5)
		gap := offset.Dot(toward) - reach.Dot(toward.Abs())
		miss := max(geom.Abs(offset.Dot(sideways))-reach.Dot(sideways.Abs()), 0)
		overlap := -min(e.Box.Size().Dot(toward.Abs()), box.Size().Dot(toward.Abs())) / 4
		if cost := gap + sidewaysCost*miss + geom.Abs(offset.Dot(sideways))/64; gap >= overlap && cost < least {
			best = e
			least = cost
		}
	}
	return best
}
