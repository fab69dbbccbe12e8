// Package smoothing hides the jumps that rollbacks make. It notes how far each rollback has moved an entity, as a
// correction that is added when the entity is drawn and that fades over a few frames. The simulation never sees it.
package smoothing

import (
	"slices"

	"github.com/ogkernel/ogkernel/internal/drawn"
	"github.com/ogkernel/ogkernel/internal/world"
	"github.com/ogkernel/ogkernel/plugins"
	"github.com/ogkernel/ogkernel/plugins/geom"
	"github.com/ogkernel/ogkernel/plugins/scene"
)

const (
	fadeSeconds = 0.15
	// maxCorrections is how many entities are smoothed at once. Others jump.
	maxCorrections = 4096
)

// Smoother keeps the resource [drawn.Corrections].
type Smoother struct {
	world       *world.World
	corrections world.Resource[drawn.Corrections]
	transform   world.Component[scene.Transform]
	shared      *world.Query1[scene.Transform]

	// What the player last saw. It is not state: it only decides how things are drawn.
	guessing   bool // some tick has run on a guess, so rollbacks are to be expected
	tick       uint64
	entities   []world.Entity
	transforms []scene.Transform
	rows       map[world.Entity]int // of the corrections
}

// New registers the corrections.
func New(w *world.World) *Smoother {
	return &Smoother{
		world:       w,
		corrections: world.RegisterResource[drawn.Corrections](w, world.Local),
		transform:   world.Register[scene.Transform](w),
		shared:      world.NewQuery1[scene.Transform](w, world.Only(world.Shared), world.ReadOnly()),
		rows:        map[world.Entity]int{},
	}
}

// Follow is called after each step of a run that someone may be watching, which has so many ticks a second.
func (s *Smoother) Follow(step plugins.Step, rate int) {
	if step.Turn == nil {
		s.guessing = false
		return
	}
	isGuess := func(seat plugins.Seat) bool { return seat.State == plugins.SeatPredicted }
	s.guessing = s.guessing || slices.ContainsFunc(step.Turn.Seats, isGuess)
	switch {
	case !s.guessing:
	case !step.StepOnly:
		s.remember()
	case s.world.Tick() == s.tick: // the rollback is back in the present
		s.correct(uint32(fadeSeconds*float32(rate)) + 1)
		s.remember()
	}
}

func (s *Smoother) remember() {
	s.tick = s.world.Tick()
	s.entities = s.entities[:0]
	s.transforms = s.transforms[:0]
	for chunk := range s.shared.Chunks() {
		s.entities = append(s.entities, chunk.Entities...)
		s.transforms = append(s.transforms, chunk.A...)
	}
}

// correct adds to each entity's correction what keeps it where it was last seen.
func (s *Smoother) correct(frames uint32) {
	clear(s.rows)
	for row, c := range s.corrections.Read().Entities.Items(s.world) {
		s.rows[c.Entity] = row
	}
	for i, e := range s.entities {
		seen, now := &s.transforms[i], s.transform.Read(e)
		if now == nil || now.Position == seen.Position && now.Rotation == seen.Rotation {
			continue
		}
		c := s.correctionOf(e)
		switch {
		case c == nil:
		case now.Teleports != seen.Teleports:
			*c = drawn.Correction{Entity: e, Turn: geom.QuatIdentity()}
		default:
			c.Offset = c.Offset.Add(seen.Position.Sub(now.Position))
			if now.Rotation != seen.Rotation {
				c.Turn = c.Turn.Mul(seen.Rotation).Mul(now.Rotation.Normalize().Inverse()).Normalize()
			}
			c.Frames = frames
		}
	}
}

// correctionOf returns an entity's correction, which it adds if there is room.
func (s *Smoother) correctionOf(e world.Entity) *drawn.Correction {
	list := &s.corrections.Get().Entities
	row, known := s.rows[e]
	if !known {
		row = list.Len()
		if row == maxCorrections {
			return nil
		}
		list.Append(s.world, drawn.Correction{Entity: e, Turn: geom.QuatIdentity()})
	}
	return &list.Items(s.world)[row]
}

// Fade takes one frame's share off every correction.
func (s *Smoother) Fade() {
	if s.corrections.Read().Entities.Len() == 0 {
		return
	}
	list := &s.corrections.Get().Entities
	all := list.Items(s.world)
	kept := 0
	for _, c := range all {
		if c.Frames <= 1 {
			continue
		}
		share := 1 / float32(c.Frames)
		c.Offset = c.Offset.Scale(1 - share)
		if c.Turn != geom.QuatIdentity() {
			c.Turn = c.Turn.Slerp(geom.QuatIdentity(), share)
		}
		c.Frames--
		all[kept] = c
		kept++
	}
	list.Resize(s.world, kept)
}

// Shown returns an entity's transform as it is drawn.
func (s *Smoother) Shown(e world.Entity, at scene.Transform) scene.Transform {
	for _, c := range s.corrections.Read().Entities.Items(s.world) {
		if c.Entity == e {
			c.Apply(&at.Position, &at.Rotation)
		}
	}
	return at
}
