package physics

import (
	"cmp"

	"github.com/ogkernel/ogkernel/plugins/game"
	"github.com/ogkernel/ogkernel/plugins/game/internal/dynamics"
	"github.com/ogkernel/ogkernel/plugins/game/physics/internal/convex"
	"github.com/ogkernel/ogkernel/plugins/game/physics/internal/space"
	"github.com/ogkernel/ogkernel/plugins/geom"
)

// JointKind is the way in which a [Joint] holds its bodies.
type JointKind uint8

// The kinds of joint.
const (
	Hinge    JointKind = iota // the body turns about the anchor
	Slider                    // it slides along the axis, without turning
	Distance                  // a rod from the anchor to the target
	Rope                      // the same, but it may go slack
	Spring                    // the same, but it stretches
	Weld                      // the two move as one
	Wheel                     // it turns, and rides on a spring along the axis
	Drag                      // the anchor is pulled to the target, as by the mouse
)

// EnumNames spells the values for scenes and dumps.
func (JointKind) EnumNames() []string { return dynamics.JointNames()[:Drag+1] }

// Joint ties a body to another, or to the world. It takes them as it first finds them: that is its angle
// or travel of zero. It finds them again if its kind, bodies, anchor or axis change.
type Joint struct {
	Body   game.Entity `doc:"Left out, the joint's own entity."`
	Other  game.Entity `doc:"Left out, the world."`
	Anchor geom.Vec2   `doc:"Where the joint is, from the origin of the body."`
	Axis   geom.Vec2   `doc:"In the body's space. Left out, X for a slider and Y for a wheel."`
	Target geom.Vec2   `doc:"The far end of a rod, rope, spring or drag, in the other's space."`
	Length float32     `og:"default=-1" doc:"Of a rod, rope or spring. If it is negative, the first step measures it."`

	Min      float32 `doc:"The least angle, travel or length, if it is limited."`
	Max      float32 `doc:"The greatest."`
	Speed    float32 `doc:"Of the motor."`
	MaxForce float32 `og:"min=0" doc:"The motor's greatest force or torque, or a drag's. 0 is no motor."`

	Hertz        float32 `og:"min=0,unit=Hz" doc:"How fast its spring bounces. 0 is no spring."`
	DampingRatio float32 `og:"min=0,default=0.7" doc:"At 1 the spring just does not bounce."`
	Rest         float32 `doc:"The angle or travel that the spring pulls to."`

	BreakForce  float32 `og:"min=0" doc:"A greater force breaks it. 0 is unbreakable."`
	BreakTorque float32 `og:"min=0" doc:"Likewise a greater torque."`

	Kind    JointKind
	Limited bool `doc:"It keeps between min and max."`
	Collide bool `doc:"The two bodies still collide."`
	Broken  bool `doc:"It holds nothing. Clear it to join the bodies as they then are."`

	// What the last step found.
	Position float32 `doc:"Its angle, travel or length."`
	Force    float32 `doc:"The load on it."`
	Torque   float32

	bound uint32 // a stamp of what state.Frames were made from
	state space.JointState
}

// Broke is the event of a joint breaking.
type Broke struct {
	_                  struct{} `og:"name=og.JointBroke"`
	Joint, Body, Other game.Entity
	Force, Torque      float32
}

func (j *Joint) settings() dynamics.JointSettings {
	s := dynamics.JointSettings{
		Kind: dynamics.JointKind(j.Kind), Limited: j.Limited, Min: j.Min, Max: j.Max,
		Speed: j.Speed, MaxForce: j.MaxForce,
		Hertz: j.Hertz, DampingRatio: j.DampingRatio, Rest: j.Rest,
		BreakForce: j.BreakForce, BreakTorque: j.BreakTorque,
	}
	if s.Kind.Spans() {
		s.Rest = j.Length
	}
	return s
}

// bind fixes the joint's frame in each of its bodies, which are at two poses.
func (j *Joint) bind(body, other space.Pose) {
	facing := cmp.Or(j.Axis.Normalize(), geom.V2(1, 0))
	if j.Kind == Wheel { // it rides along its frame's Y
		facing = cmp.Or(j.Axis.Normalize(), geom.V2(0, 1)).Perp().Neg()
	}
	inWorld := space.Pose{Position: body.Point(j.Anchor), Facing: convex.Turn(facing, body.Facing)}
	j.state = space.JointState{Frames: [2]space.Pose{{Position: j.Anchor, Facing: facing}, other.Relative(inWorld)}}
}
