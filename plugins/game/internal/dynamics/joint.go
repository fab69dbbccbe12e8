package dynamics

import "github.com/ogkernel/ogkernel/plugins/geom"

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
	Ball // in 3D only, which solves it without a [Block]
)

// JointNames spells the kinds for scenes and dumps.
func JointNames() []string {
	return []string{"hinge", "slider", "distance", "rope", "spring", "weld", "wheel", "drag", "ball"}
}

// Spans reports whether a kind of joint runs between two points, rather than sitting at one.
func (k JointKind) Spans() bool { return k == Distance || k == Rope || k == SpringJoint || k == Drag }

// Reports is the measure that a kind of joint gives as its position.
func (k JointKind) Reports() Measure {
	switch {
	case k == Slider:
		return AlongX
	case k == Wheel:
		return AlongY
	case k.Spans():
		return Length
	}
	return Twist
}

// Measure is something about the pose of a joint's body in the frame of its other body, whose X is the joint's axis.
type Measure uint8

// The measures. The angles come last. In 2D, any of them is the one angle that there is.
const (
	PinX Measure = iota // along the world's axes
	PinY
	PinZ
	AlongX
	AlongY
	AlongZ
	Length
	Twist // about X
	SwingY
	SwingZ
	Cone  // between the two frames' X
	SpinX // about the world's axes; only a speed
	SpinY
	SpinZ
)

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

// Valid reports whether a step can compute with the settings.
func (s *JointSettings) Valid() bool {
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

// locks appends the axes that a joint holds still, for substeps of h seconds.
func (s *JointSettings) locks(axes []Axis, h float32, inSpace bool) []Axis {
	lock := Axis{held: true}
	add := func(inPlane int, measures ...Measure) {
		if !inSpace {
			measures = measures[:inPlane]
		}
		for _, measure := range measures {
			axes = append(axes, lock.on(measure))
		}
	}
	switch s.Kind {
	case Hinge:
		add(2, PinX, PinY, PinZ, SwingY, SwingZ)
	case Slider:
		add(2, AlongY, Twist, AlongZ, SwingY, SwingZ)
	case Distance:
		lock.rest = s.Rest
		add(1, Length)
	case Weld:
		add(2, PinX, PinY, PinZ)
		if s.Softness(h) == (Softness{}) {
			add(1, Twist, SwingY, SwingZ)
		}
	case Wheel:
		add(1, AlongX, AlongZ, SwingY, SwingZ)
	case Drag:
		lock.spring = s.Softness(h)
		add(2, PinX, PinY, PinZ)
	}
	return axes
}

// freedoms appends the axes along which a joint has a spring, a motor or a limit.
func (s *JointSettings) freedoms(axes []Axis, h float32, inSpace bool) []Axis {
	spring := Axis{held: s.Softness(h) != Softness{}, spring: s.Softness(h)}
	add := func(axis Axis, inPlane int, measures ...Measure) {
		if !inSpace {
			measures = measures[:inPlane]
		}
		for _, measure := range measures {
			if axis.held || axis.bounded || axis.most > 0 {
				axes = append(axes, axis.on(measure))
			}
		}
	}
	switch s.Kind {
	case Hinge, Slider:
		add(spring.limited(s).driven(s.Speed, s.MaxForce*h), 1, s.Kind.Reports())
	case Rope:
		add(Axis{bounded: true, lower: -Limit, upper: s.Rest}, 1, Length)
	case SpringJoint, Wheel:
		spring.held = true
		add(spring.limited(s), 1, s.Kind.Reports())
		if s.Kind == Wheel {
			add(Axis{}.driven(s.Speed, s.MaxForce*h), 1, Twist)
		}
	case Weld:
		add(spring, 1, Twist, SwingY, SwingZ)
	case Drag: // a little friction, or what hangs from the pointer would never stop swinging
		const spinDamping = 4
		add(Axis{held: true, spring: Softness{Yield: 1 / (spinDamping * h)}}, 1, SpinZ, SpinX, SpinY)
	}
	return axes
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

// Veer is the speed at which two points a length apart part, on average over twice the time lead, for moving across
// the line between them. Across is the square of that speed.
func Veer(across, length, lead float32) float32 {
	if across == 0 {
		return 0
	}
	return min(lead*across/max(length, 0), geom.Sqrt(across))
}
