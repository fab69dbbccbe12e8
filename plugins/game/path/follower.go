package path

import (
	"cmp"

	"github.com/ogkernel/ogkernel/plugins/game"
	"github.com/ogkernel/ogkernel/plugins/game/ease"
	"github.com/ogkernel/ogkernel/plugins/geom"
)

// Mode is what a [Follower] does at the end of its path.
type Mode uint8

// The modes.
const (
	Once     Mode = iota // stops
	Loop                 // starts again
	PingPong             // turns back
)

// EnumNames spells the values for scenes and dumps.
func (Mode) EnumNames() []string { return []string{"once", "loop", "pingPong"} }

// Facing is how a [Follower] turns its entity.
type Facing uint8

// The facings.
const (
	Upright Facing = iota // not at all
	Face2D                // +X along the path
	Face3D                // -Z along the path, with +Y up
)

// EnumNames spells the values for scenes and dumps.
func (Facing) EnumNames() []string { return []string{"upright", "2d", "3d"} }

// Follower moves an entity's Transform along a path.
type Follower struct {
	_        struct{}    `og:"name=og.PathFollower"`
	Path     game.Entity `doc:"None is the Path on this entity."`
	Offset   geom.Vec3   `doc:"Added to the path's points."`
	Speed    float32     `og:"tunable" doc:"In units a second; negative goes backwards."`
	Distance float32     `og:"min=0" doc:"How far along the path it is, before easing."`
	Wait     float32     `og:"min=0,unit=s" doc:"Time for which it rests at each end."`
	Mode     Mode
	Ease     ease.Curve `doc:"Shapes each run from end to end."`
	Facing   Facing
	Relative bool `doc:"The path starts from where the entity is: the first step sets Offset so, and clears this."`
	Paused   bool

	resting float32
}

// Arrival is the event of a follower reaching an end of its path.
type Arrival struct {
	_      struct{} `og:"name=og.PathArrival"`
	Entity game.Entity
	Start  bool // it was the path's start
}

func (m *Module) system(g *game.Game, side game.Filter) func(*game.Tick) {
	followers := game.Query2[Follower, game.Transform](g, side)
	return func(t *game.Tick) {
		for e, row := range followers.Rows() {
			f, at := row.Get()
			c := m.curve(t, cmp.Or(f.Path, e))
			if !(c.length() > 0) {
				continue
			}
			if f.Relative {
				f.Offset = at.Position.Sub(c.points[0])
				f.Relative = false
			}
			went := f.advance(t.Dt, c.length())
			if went.arrived {
				m.Arrivals.Send(t, Arrival{Entity: e, Start: went.start})
			}
			f.place(at, c, went.again)
		}
	}
}

// leg is what happened in one advance.
type leg struct {
	arrived, start bool // at an end, and at which
	again          bool // a loop began anew
}

// advance moves on by dt seconds. Time left over at an end is spent beyond it, so that the period is exact.
func (f *Follower) advance(dt, length float32) (went leg) {
	for turns := 0; dt > 0 && !f.Paused && f.Speed != 0 && turns < 4; turns++ {
		rest := min(f.resting, dt)
		f.resting -= rest
		dt -= rest
		if dt <= 0 {
			break
		}
		ahead := length
		behind := float32(0)
		if f.Speed < 0 {
			ahead, behind = behind, ahead
		}
		if f.Distance == ahead {
			switch f.Mode {
			case Once:
				return went
			case Loop:
				f.Distance = behind
				went.again = true
			case PingPong:
				f.Speed = -f.Speed
				ahead = behind
			}
		}
		f.Distance = geom.Clamp(f.Distance, 0, length)
		needed := (ahead - f.Distance) / f.Speed
		if needed > dt {
			f.Distance = geom.Clamp(f.Distance+f.Speed*dt, 0, length)
			needed = dt
		} else {
			f.Distance = ahead
		}
		dt -= needed
		if f.Distance == ahead {
			went.arrived = true
			went.start = ahead == 0
			f.resting = f.Wait
		}
	}
	return went
}

func (f *Follower) place(at *game.Transform, c *curve, again bool) {
	place := c.sample(c.length() * f.Ease.At(f.Distance/c.length()))
	to := place.Position.Add(f.Offset)
	// Starting an open path again is a jump, which neither frames nor physics should follow.
	if again && !c.closed && c.points[0] != c.points[len(c.points)-1] {
		at.Teleport(to)
	}
	at.Position = to
	switch heading := place.Tangent.Scale(cmp.Or(geom.Sign(f.Speed), 1)); f.Facing {
	case Face2D:
		at.SetAngle(heading.XY().Angle())
	case Face3D:
		at.Rotation = geom.QuatLook(heading, geom.V3(0, 1, 0))
	}
}
