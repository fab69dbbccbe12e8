// Package rigid is what the modules of 2D and 3D physics share on the side of the game, as package dynamics is on
// that of the solver.
package rigid

import (
	"github.com/ogkernel/ogkernel/internal/world"
	"github.com/ogkernel/ogkernel/plugins/fault"
	"github.com/ogkernel/ogkernel/plugins/game"
	"github.com/ogkernel/ogkernel/plugins/game/internal/dynamics"
)

// BadNumber is the warning about an entity that a step cannot compute with.
func BadNumber(id string) error {
	const text = "the place, shape, mass or motion of %s is not a number, negative or past %g, " +
		"so physics passes it over"
	return fault.New("physics-bad-number", text, id, dynamics.Limit).
		Fix("look for a division by zero where the game sets them")
}

// CheckJoint reports whether a joint can hold two entities, and warns if that is a mistake of the game's.
// One whose body has been despawned just lets go.
func CheckJoint(t *game.Tick, joint game.Entity, ends [2]game.Entity, valid bool) bool {
	switch {
	case ends[0].Local() || ends[1].Local():
		warnOfJoint(t, joint, "names a local entity", "spawn its bodies as shared entities")
	case !t.Alive(ends[0]) || ends[1] != 0 && !t.Alive(ends[1]):
	case ends[0] == ends[1]:
		warnOfJoint(t, joint, "ties a body to itself", "name another body as its other")
	case !valid:
		warnOfJoint(t, joint, "has a number that is NaN, negative or too large, or a min above its max", "correct that")
	default:
		return true
	}
	return false
}

// CheckFixedEnd reports whether an entity that is no body of its own can be an end of a joint.
func CheckFixedEnd(t *game.Tick, joint game.Entity, isPart bool) bool {
	if isPart {
		warnOfJoint(t, joint, "names a part of a compound body", "name the entity that has the body")
	}
	return !isPart
}

func warnOfJoint(t *game.Tick, joint game.Entity, problem, fix string) {
	t.Warn(fault.New("physics-joint", "the joint %s %s, so it does nothing", t.ID(joint), problem).Fix("%s", fix))
}

// MustBeAlone stops a game that searches a scene from [game.InLanes], where the lanes would share its scratch memory.
func MustBeAlone(t *game.Tick) {
	if world.InLane(t.World) {
		panic(fault.New("physics-in-lane", "work in lanes cannot cast, or ask physics about a body").
			Fix("do that in an ordinary loop, and keep the answers in components for the lanes"))
	}
}

// Lanes is how many threads a step may use.
func Lanes(t *game.Tick) int { return world.LaneCount(t.World) }
