package space

import (
	"github.com/ogkernel/ogkernel/plugins/game/physics/internal/convex"
	"github.com/ogkernel/ogkernel/plugins/geom"
)

// A body is still below this speed, in metres a second, and an island sleeps
// once all of its bodies have been still for this many seconds.
const (
	stillSpeed = 0.03
	sleepAfter = 0.5
)

// island is a node of the union-find over bodies that lean on one another.
type island struct {
	parent   int32
	restless bool // at the root: some member is not ready to sleep
	held     bool // this body has a contact
}

func (s *Space) still(b *Body) bool {
	return b.Velocity.Len()+geom.Abs(b.Spin)*2*b.Inner < stillSpeed*s.Meter
}

// wake restarts a sleeper's wait; settle then rouses its island.
func (b *Body) wake() {
	if b.Asleep {
		b.Rest = 0
	}
}

// disturb wakes both sides of a contact that has ended, since one may have held the other up.
func (s *Space) disturb(ended *Contact) {
	for _, id := range [...]uint64{ended.A, ended.B} {
		if b := s.Find(id); b != nil {
			b.wake()
		}
	}
}

// settle decides which bodies sleep through this step.
func (s *Space) settle() {
	s.islands = s.islands[:0]
	for i := range s.Bodies {
		b := &s.Bodies[i]
		if b.Asleep && (b.Velocity != geom.Vec2{} || b.Spin != 0) {
			b.Rest = 0
		}
		s.islands = append(s.islands, island{parent: int32(i)})
	}
	for i := range s.pairs {
		p := &s.pairs[i]
		s.islands[p.a].held, s.islands[p.b].held = true, true
		if b := &s.Bodies[p.b]; b.Kind == Dynamic {
			s.islands[s.root(p.b)].parent = s.root(p.a)
		} else if b.Velocity != (geom.Vec2{}) || b.Spin != 0 {
			s.Bodies[p.a].Rest = 0
		}
	}
	for i := range s.Bodies {
		b := &s.Bodies[i]
		falling := !s.islands[i].held && (b.Acceleration != geom.Vec2{} || b.SpinAcceleration != 0)
		if b.Kind == Dynamic && (b.Rest < sleepAfter || falling || !s.still(b)) {
			s.islands[s.root(int32(i))].restless = true
		}
	}
	for i := range s.Bodies {
		if b := &s.Bodies[i]; b.Kind == Dynamic {
			if b.Asleep = !s.islands[s.root(int32(i))].restless; b.Asleep {
				b.Velocity, b.Spin = geom.Vec2{}, 0
			}
		}
	}
	// Pairs that were passed over as asleep need their geometry after all.
	for i := range s.pairs {
		if p := &s.pairs[i]; p.manifold.N == 0 && !s.Bodies[p.a].Asleep {
			p.manifold = s.rejoin(p, s.Contacts[i].Part)
		}
	}
}

func (s *Space) root(i int32) int32 {
	for s.islands[i].parent != i {
		s.islands[i].parent = s.islands[s.islands[i].parent].parent
		i = s.islands[i].parent
	}
	return i
}

func (s *Space) rejoin(p *pair, part uint32) convex.Manifold {
	a, b := &s.Bodies[p.a], &s.Bodies[p.b]
	if b.N > 0 {
		return s.collide(a, &b.Piece, 0, true)
	}
	for _, piece := range s.found.nearTerrain(s, a.Bounds().Grow(margin*s.Meter)) {
		if piece.Body == p.b && piece.Part == part {
			return s.collide(a, piece, 0, true)
		}
	}
	return convex.Manifold{}
}
