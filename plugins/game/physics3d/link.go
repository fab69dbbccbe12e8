package physics3d

import (
	"cmp"

	"github.com/ogkernel/ogkernel/plugins/game"
	"github.com/ogkernel/ogkernel/plugins/game/internal/dynamics"
	"github.com/ogkernel/ogkernel/plugins/game/internal/rigid"
	"github.com/ogkernel/ogkernel/plugins/game/physics3d/internal/space"
	"github.com/ogkernel/ogkernel/plugins/world"
)

// joints takes the world's joints to a step, and back.
type joints struct {
	query  *world.Query1[Joint]
	active []activeJoint // by link
}

type activeJoint struct {
	entity game.Entity
	*Joint
}

func (js *joints) gather(t *game.Tick, m *mirror) {
	s := &m.space
	js.active, s.Links, s.Joints = js.active[:0], s.Links[:0], s.Joints[:0]
	for e, j := range js.query.All() {
		if j.Broken {
			j.bound = 0
		} else if m.link(t, e, j) {
			js.active = append(js.active, activeJoint{e, j})
		}
	}
}

// link adds a joint to the space, unless it cannot hold.
func (m *mirror) link(t *game.Tick, e game.Entity, j *Joint) bool {
	s, ends := &m.space, [2]game.Entity{cmp.Or(j.Body, e), j.Other}
	link, joint := dynamics.Link{Collide: j.Collide}, space.Joint{JointSettings: j.settings(), State: &j.state}
	valid := j.Kind <= Ball && joint.Valid() && dynamics.Bounded(j.Steer) && bounded(j.Anchor, j.Axis, j.Target)
	if !rigid.CheckJoint(t, e, ends, valid) {
		return false
	}
	d := digest(dynamics.Digest(j.Kind).Word(uint64(ends[0])).Word(uint64(ends[1])), j.Anchor, j.Axis)
	bound := d.Stamp() | 1
	for side, end := range ends {
		link.Ends[side] = s.Slot(end, asCollider)
		if link.Ends[side] != dynamics.None && m.sources[link.Ends[side]].hasBody {
			joint.Fixed[side] = s.Bodies[link.Ends[side]].Pose
			continue
		}
		pose := poseOf(t.Placement(end))
		if !rigid.CheckFixedEnd(t, e, m.family.CompoundOf(t, end) != 0) || !bounded(pose.Position) {
			return false
		}
		joint.Fixed[side] = pose
		d = digestPose(d, pose)
	}
	if j.bound != bound {
		j.bind(joint.Fixed[0], joint.Fixed[1])
		j.bound = bound
	}
	if joint.Kind.Spans() {
		if j.Length < 0 {
			j.Length = joint.Fixed[0].Point(j.Anchor).Dist(joint.Fixed[1].Point(j.Target))
		}
		j.state.Frames[1].Position, joint.Rest = j.Target, j.Length
		d = digest(d, j.Target)
	}
	if j.Kind == Wheel {
		joint.Steer = j.Steer
	}
	for side, slot := range link.Ends {
		if slot != dynamics.None {
			link.Tensions[side] = j.Force * j.state.Frames[side].Position.Dist(s.Bodies[slot].Mass.Center)
		}
	}
	link.Stamp, link.Driven = joint.Digest(d).Floats(j.Steer).Flags(j.Collide).Stamp(), joint.Driven()
	link.Pin = joint.Kind == dynamics.Ball
	s.Links, s.Joints = append(s.Links, link), append(s.Joints, joint)
	return true
}

func (js *joints) store(t *game.Tick, s *space.Space, broke game.Events[Broke]) {
	for i, j := range js.active {
		solved := &s.Joints[i]
		if !solved.Solved {
			continue
		}
		j.Position, j.Force, j.Torque = solved.Position, solved.Force, solved.Torque
		if solved.Breaks(j.Force, j.Torque) {
			j.Broken, j.bound = true, 0
			body := cmp.Or(j.Body, j.entity)
			broke.Send(t, Broke{Joint: j.entity, Body: body, Other: j.Other, Force: j.Force, Torque: j.Torque})
		}
	}
}
