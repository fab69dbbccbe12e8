package physics3d

import (
	"cmp"

	"github.com/ogkernel/ogkernel/plugins/game"
	"github.com/ogkernel/ogkernel/plugins/game/internal/dynamics"
	"github.com/ogkernel/ogkernel/plugins/game/physics3d/internal/space"
	"github.com/ogkernel/ogkernel/plugins/geom"
)

// JointKind is the way in which a [Joint] holds its bodies.
type JointKind uint8

// The kinds of joint.
const (
	Hinge    JointKind = iota // the body turns about the axis
	Slider                    // it slides along the axis, without turning
	Distance                  // a rod from the anchor to the target
	Rope                      // the same, but it may go slack
	Spring                    // the same, but it stretches
	Weld                      // the two move as one
	Wheel                     // it turns about the axis, and rides on a spring along the other's Y
	Drag                      // the anchor is pulled to the target, as by the mouse
	Ball                      // it turns every way about the anchor
)

// EnumNames spells the values for scenes and dumps.
func (JointKind) EnumNames() []string { return dynamics.JointNames() }

// Joint is the component og.Joint3D, which ties a body to another, or to the world. It takes them as it first finds
// them: that is its angle or travel of zero. It finds them again if its kind, bodies, anchor or axis change.
type Joint struct {
	_      struct{}    `og:"name=og.Joint3D"`
	Body   game.Entity `doc:"Left out, the joint's own entity."`
	Other  game.Entity `doc:"Left out, the world."`
	Anchor game.Vec3   `doc:"Where the joint is, from the origin of the body."`
	Axis   game.Vec3   `doc:"In the body's space. Left out, X."`
	Target game.Vec3   `doc:"The far end of a rod, rope, spring or drag, in the other's space."`
	Length float32     `og:"default=-1" doc:"Of a rod, rope or spring. If it is negative, the first step measures it."`

	Min      float32 `doc:"The least angle, travel or length, if it is limited."`
	Max      float32 `doc:"The greatest."`
	Cone     float32 `og:"min=0,unit=rad" doc:"How far a ball joint's axis may swing. 0 is any way."`
	Steer    float32 `og:"unit=rad" doc:"Turns a wheel to the left."`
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
	_                  struct{} `og:"name=og.JointBroke3D"`
	Joint, Body, Other game.Entity
	Force, Torque      float32
}

func (j *Joint) settings() dynamics.JointSettings {
	s := dynamics.JointSettings{
		Kind: dynamics.JointKind(j.Kind), Limited: j.Limited, Min: j.Min, Max: j.Max, Cone: j.Cone,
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
	axis := cmp.Or(j.Axis.Normalize(), game.V3(1, 0, 0))
	frame := geom.QuatBetween(game.V3(1, 0, 0), axis)
	up := body.Relative(other).Rotation.Rotate(game.V3(0, 1, 0))
	if ahead := up.Cross(axis); j.Kind == Wheel && ahead.Len() > 1e-3 { // it rides along its frame's Y
		frame = geom.QuatLook(ahead, up)
	}
	inWorld := space.Pose{Position: body.Point(j.Anchor), Rotation: body.Rotation.Mul(frame)}
	j.state = space.JointState{Frames: [2]space.Pose{{Position: j.Anchor, Rotation: frame}, other.Relative(inWorld)}}
}
