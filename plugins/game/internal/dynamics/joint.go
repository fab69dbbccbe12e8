package dynamics

import "github.com/ogkernel/ogkernel/plugins/geom"

// Link is a joint as islands and the graph see it.
type Link struct {
	Ends    [2]int32 // slots, or None for the world
	Stamp   uint32   // of its settings
	Collide bool     // its two ends still collide
	Driven  bool     // it has a motor that is turning
	Pin     bool     // it belongs in the table [Pins]

	next [2]int32 // the next end of a joint on each end's object, plus one
}

// attachLinks lists each object's joints, and makes a change in a joint, or in what it hangs from, a change in its bodies.
func (e *Engine[M]) attachLinks() {
	for i := range e.Links {
		link := &e.Links[i]
		for side, slot := range link.Ends {
			if slot == None || e.Objects[slot].Kind != Dynamic {
				continue
			}
			o := &e.Objects[slot]
			link.next[side], o.links = o.links, int32(2*i+side+1)
			o.linkStamp += link.Stamp
			if other := link.Ends[1-side]; other != None && e.Objects[other].Kind != Dynamic {
				o.linkStamp += e.Objects[other].Stamp
			}
		}
	}
}

func (e *Engine[M]) detachLinks() {
	for i := range e.Links {
		for _, slot := range e.Links[i].Ends {
			if slot != None {
				e.Objects[slot].links, e.Objects[slot].linkStamp = 0, 0
			}
		}
	}
}

// JointKind is the way in which a joint holds its bodies. The modules' own kinds have the same values.
type JointKind uint8

// The kinds of joint.
const (
	Hinge JointKind = iota
	Slider
	Distance
	Rope
	SpringJoint
	Weld
	Wheel
	Drag
	Ball // in 3D only
)

// JointNames spells the kinds for scenes and dumps.
func JointNames() []string {
	return []string{"hinge", "slider", "distance", "rope", "spring", "weld", "wheel", "drag", "ball"}
}

// Spans reports whether a kind of joint runs between two points, rather than sitting at one.
func (k JointKind) Spans() bool { return k == Distance || k == Rope || k == SpringJoint || k == Drag }

// Pinned reports whether a kind of joint holds two points together.
func (k JointKind) Pinned() bool { return k == Hinge || k == Weld || k == Drag || k == Ball }

// Measure is something about the pose of a joint's body in the frame of its other body, whose X is the joint's axis.
type Measure uint8

// The measures. In 2D, Twist is the one angle that there is.
const (
	AlongX Measure = iota
	AlongY
	AlongZ
	Length
	Twist // about X
	SwingY
	SwingZ
	Cone // between the two frames' X
)

// Angular reports whether a measure is an angle.
func (m Measure) Angular() bool { return m >= Twist }

// JointSettings is what a joint component says, apart from its places.
type JointSettings struct {
	Kind                      JointKind
	Limited                   bool
	Min, Max, Cone            float32
	Speed, MaxForce           float32
	Hertz, DampingRatio, Rest float32
	BreakForce, BreakTorque   float32
}

// Digest mixes the settings into d.
func (s *JointSettings) Digest(d Digest) Digest {
	d = d.Word(uint64(s.Kind)).Flags(s.Limited).Floats(s.Min, s.Max, s.Cone, s.Speed, s.MaxForce)
	return d.Floats(s.Hertz, s.DampingRatio, s.Rest, s.BreakForce, s.BreakTorque)
}

// Sound reports whether a step can compute with the settings.
func (s *JointSettings) Sound() bool {
	return Bounded(s.Min, s.Max, s.Cone, s.Speed, s.MaxForce, s.Hertz, s.DampingRatio, s.Rest) &&
		min(s.Cone, s.MaxForce, s.Hertz, s.DampingRatio) >= 0 && (!s.Limited || s.Min <= s.Max)
}

// Plain reports whether the joint has no limit, motor or spring, and cannot break.
func (s *JointSettings) Plain() bool {
	return !s.Limited && s.MaxForce == 0 && s.Hertz == 0 && s.BreakForce == 0 && s.BreakTorque == 0
}

// Driven reports whether the joint's motor is turning.
func (s *JointSettings) Driven() bool { return s.MaxForce > 0 && s.Speed != 0 }

// Breaks reports whether a load is too much for the joint.
func (s *JointSettings) Breaks(force, torque float32) bool {
	return s.BreakForce > 0 && force > s.BreakForce || s.BreakTorque > 0 && torque > s.BreakTorque
}

// Softness is the joint's own spring, or zero if it has none.
func (s *JointSettings) Softness(h float32) Softness {
	const slackest = 1e-6 // below which the spring's numbers would not be finite
	if s.Hertz < slackest {
		return Softness{}
	}
	return Spring(s.Hertz, s.DampingRatio, h)
}

// Axes appends what the joint constrains besides any pin, for substeps of h seconds. The first is the one whose
// position the joint reports. A joint in the plane has at most 3, and one in space 6.
func (s *JointSettings) Axes(axes []Axis, h float32, inSpace bool) []Axis {
	spring := Axis{held: s.Softness(h) != Softness{}, spring: s.Softness(h)}
	lock, elastic := Axis{held: true}, Axis{held: true, spring: spring.spring}
	free := spring.resting(s.Rest).limited(s).driven(s.Speed, s.MaxForce*h)
	var swing Axis
	switch s.Kind {
	case Hinge:
		axes, swing = append(axes, free.on(Twist)), lock
	case Slider:
		axes, swing = append(axes, free.on(AlongX), lock.on(AlongY), lock.on(Twist)), lock
	case Distance:
		return append(axes, lock.resting(s.Rest).on(Length))
	case Rope:
		return append(axes, Axis{Measure: Length, bounded: true, lower: -Limit, upper: s.Rest})
	case SpringJoint:
		return append(axes, elastic.resting(s.Rest).limited(s).on(Length))
	case Weld:
		axes, swing = append(axes, elastic.on(Twist)), elastic
	case Wheel:
		motor := Axis{}.driven(s.Speed, s.MaxForce*h)
		axes = append(axes, elastic.resting(s.Rest).limited(s).on(AlongY), motor.on(Twist), lock.on(AlongX))
		swing = lock
	case Drag: // a little friction, or what hangs from the pointer would never stop swinging
		const spinDamping = 4
		swing = Axis{held: true, spring: Softness{Yield: 1 / (spinDamping * h)}}
		axes = append(axes, swing.on(Twist))
	case Ball:
		axes, swing = append(axes, free.on(Twist)), spring.driven(0, s.MaxForce*h)
		if s.Cone > 0 {
			axes = append(axes, Axis{Measure: Cone, bounded: true, lower: -Limit, upper: s.Cone})
		}
	}
	if inSpace && swing != (Axis{}) {
		axes = append(axes, swing.on(SwingY), swing.on(SwingZ))
	}
	if inSpace && (s.Kind == Slider || s.Kind == Wheel) {
		axes = append(axes, lock.on(AlongZ))
	}
	return axes
}

// Load sums up the impulses on a joint's axes.
type Load struct{ linear, angular float32 } // squared

// Add counts an impulse, which is at right angles to the others of its sort.
func (l *Load) Add(impulse float32, angular bool) {
	if angular {
		l.angular += impulse * impulse
	} else {
		l.linear += impulse * impulse
	}
}

// Peak keeps the greater of two loads.
func (l *Load) Peak(other Load) {
	l.linear, l.angular = max(l.linear, other.linear), max(l.angular, other.angular)
}

// Over returns the force and the torque, for substeps of h seconds.
func (l *Load) Over(h float32) (force, torque float32) {
	return geom.Sqrt(l.linear) / h, geom.Sqrt(l.angular) / h
}

// Unwrap returns the angle that has a sine and a cosine, with as many whole turns as bring it nearest to last.
func Unwrap(sin, cos, last float32) float32 {
	angle := sin * (1 + sin*sin/6)
	if cos < 0.995 {
		angle = geom.Atan2(sin, cos)
	}
	if geom.Abs(last-angle) > geom.Pi {
		angle += geom.Tau * geom.Round((last-angle)/geom.Tau)
	}
	return angle
}
