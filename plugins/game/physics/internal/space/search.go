package space

import (
	"github.com/ogkernel/ogkernel/plugins/game/internal/dynamics"
	"github.com/ogkernel/ogkernel/plugins/geom"
)

// searcher is a space with one lane's scratch memory.
type searcher struct {
	*Space
	found, probe finder // two, because probes happen while going through what was found
	_            [64]byte
}

// finder gathers pieces. They are valid until its next use.
type finder struct {
	slots   []int32
	terrain []Piece
}

// piecesOf returns those pieces of a body that may reach into an area.
func (f *finder) piecesOf(s *Space, slot int32, area geom.Rect) []Piece {
	b := &s.Bodies[slot]
	if b.Terrain == nil {
		return b.Pieces
	}
	f.terrain = b.Terrain.Append(f.terrain[:0], area)
	for i := range f.terrain {
		f.terrain[i].Body, f.terrain[i].Surface = slot, b.Surface
	}
	return f.terrain
}

// near visits the pieces that may reach into an area, in order.
func (s *searcher) near(area geom.Rect, visit func(*Piece)) {
	s.found.slots = s.Near(s.found.slots[:0], BoxOf(area))
	for _, slot := range s.found.slots {
		pieces := s.found.piecesOf(s.Space, slot, area)
		for i := range pieces {
			visit(&pieces[i])
		}
	}
}

// along visits, in order, the pieces that a box may meet on a move, as far as the fraction *limit, which visit may
// lower. It may visit a piece twice. Mover is as [dynamics.Scene.Sweep] has it.
func (s *searcher) along(mover int32, box geom.Rect, motion geom.Vec2, limit *float32, visit func(*Piece)) {
	start, move := BoxOf(box), motion.Vec3(0)
	s.found.slots = s.found.slots[:0]
	s.Scene.Sweep(mover, start, move, func(slot int32) float32 {
		s.found.slots = append(s.found.slots, slot)
		return 1
	})
	s.Sort(s.found.slots)
	for _, slot := range s.found.slots {
		b := &s.Bodies[slot]
		enter, ok := start.Enters(&s.Objects[slot].Reach, move, *limit)
		if !ok {
			continue
		}
		for i := range b.Pieces {
			visit(&b.Pieces[i])
		}
		if b.Terrain != nil {
			s.alongTerrain(slot, box, motion, enter, limit, visit)
		}
	}
}

// alongTerrain searches a few pieces' length at a time, or a long diagonal would make all of the terrain; but no
// less than the box's own length, or tiny pieces would take for ever.
func (s *searcher) alongTerrain(
	slot int32, box geom.Rect, motion geom.Vec2, enter float32, limit *float32, visit func(*Piece),
) {
	stride := max(min(max(4*s.Bodies[slot].Terrain.Grain(), box.Size().Len())/motion.Len(), 1), 1e-6)
	reach := s.Objects[slot].Reach.Grow(margin * s.Meter)
	for from := enter; from <= *limit; from += stride {
		area := swept(box.Move(motion.Scale(from)), motion.Scale(min(stride, 1-from)))
		if within := BoxOf(area); from > enter && !within.Overlaps(&reach) {
			return
		}
		pieces := s.found.piecesOf(s.Space, slot, area)
		for i := range pieces {
			visit(&pieces[i])
		}
	}
}

// seam reports whether a normal at a point of a static piece is an artefact of
// cutting the ground into pieces: that is, whether a neighbour covers that face
// or rises past that corner. Ignoring such points is what stops bodies from
// catching on the joins between tiles.
func (s *searcher) seam(filter dynamics.Filter, piece *Piece, point, normal geom.Vec2) bool {
	if s.Objects[piece.Body].Kind != dynamics.Static || piece.N == 1 {
		return false
	}
	probes := seamProbes(piece, point, normal, slop*s.Meter)
	area := geom.Rect{Min: probes[0], Max: probes[0]}.Include(probes[1])
	s.probe.slots = s.Scenery(s.probe.slots[:0], BoxOf(area))
	for _, slot := range s.probe.slots {
		if !filter.Meets(s.Objects[slot].Filter) {
			continue
		}
		others := s.probe.piecesOf(s.Space, slot, area)
		for i := range others {
			other := &others[i]
			same := slot == piece.Body && other.Part == piece.Part
			solid := !other.Trigger && (piece.OneWay || !other.OneWay)
			if !same && solid && (other.Contains(probes[0]) || other.Contains(probes[1])) {
				return true
			}
		}
	}
	return false
}

// seamProbes returns the points that a neighbour would cover: one just off a face, or two beside a corner.
func seamProbes(piece *Piece, point, normal geom.Vec2, slop float32) [2]geom.Vec2 {
	reach, tangent := 10*slop, normal.Perp()
	edge, cos := piece.Facing(normal)
	if cos <= 0.99995 {
		above := point.AddScaled(normal, reach/200)
		return [2]geom.Vec2{above.AddScaled(tangent, reach), above.AddScaled(tangent, -reach)}
	}
	from, to := piece.Edge(edge)
	length := from.Dist(to)
	inset := min(slop, length/2)
	along := geom.Clamp(point.Sub(from).Dot(tangent), inset, length-inset)
	probe := from.Lerp(to, along/length).AddScaled(normal, piece.Radius+slop/2)
	return [2]geom.Vec2{probe, probe}
}
