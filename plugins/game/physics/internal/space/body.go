package space

import (
	"github.com/ogkernel/ogkernel/plugins/game/internal/dynamics"
	"github.com/ogkernel/ogkernel/plugins/game/physics/internal/convex"
	"github.com/ogkernel/ogkernel/plugins/geom"
)

// Piece is one convex part of a body.
type Piece struct {
	convex.Hull
	Body    int32  // its slot
	Part    uint32 // tells a body's pieces apart
	Trigger bool
	OneWay  bool // solid only to what comes down on it
	dynamics.Surface

	core  geom.Vec2 // its own centre of mass
	inner float32   // see convex.Mass
}

// Terrain is static geometry that is made only where something comes near. Lanes may use it at once.
type Terrain interface {
	// Bounds holds all of the pieces, and Grain is about the size of one.
	Bounds() geom.Rect
	Grain() float32
	// Senses reports whether any piece may be a trigger.
	Senses() bool
	// Append adds the pieces that may reach into area.
	Append(pieces []Piece, area geom.Rect) []Piece
}

// Body is an object's geometry and motion.
type Body struct {
	Pieces   []Piece // in the world
	Velocity geom.Vec2
	Spin     float32
	Center   geom.Vec2 // of mass
	// Inner is the radius of a circle that fits in every piece, and Outer how far a corner is from Center.
	Inner, Outer        float32
	InvMass, InvInertia float32

	Acceleration         geom.Vec2
	SpinAcceleration     float32
	Damping, SpinDamping float32

	Pose
	// Left is where the last step left a kinematic body that the game has since moved, or else zero.
	Left Pose

	// What the step has done: the body has turned about its centre and moved with it.
	Shift   geom.Vec2
	Turn    float32
	blocked float32 // the share of that which would take it through something
	sunk    bool    // it began deep in something that does not yield

	// Terrain, if there is one, stands for the pieces, and they all have this Surface.
	Terrain Terrain
	Surface dynamics.Surface

	Mass  Mass
	local []localPiece
}

// localPiece is what placing a piece needs.
type localPiece struct {
	hull convex.Hull
	core geom.Vec2
}

// Mass is how a body's pieces resist being moved.
type Mass struct {
	Total    float32
	Center   geom.Vec2 // in the body's own space
	Gyration float32   // the moment of inertia about Center, divided by the mass
}

// Reset takes away a body's pieces.
func (b *Body) Reset() { *b = Body{Pieces: b.Pieces[:0], local: b.local[:0]} }

// Add gives a body a piece, which is in its own space, of some mass for each unit of area.
func (b *Body) Add(piece Piece, density float32) {
	own := piece.Mass()
	piece.Part, piece.inner = uint32(len(b.Pieces)), own.Inner
	b.Pieces, b.local = append(b.Pieces, piece), append(b.local, localPiece{piece.Hull, own.Center})
	if len(b.Pieces) == 1 {
		b.Mass, b.Inner = Mass{own.Area * density, own.Center, own.Gyration}, own.Inner
	} else {
		b.Mass.include(Mass{own.Area * density, own.Center, own.Gyration})
		b.Inner = min(b.Inner, own.Inner)
	}
	b.Outer = 0
	for i := range b.local {
		for _, corner := range b.local[i].hull.Points[:b.local[i].hull.N] {
			b.Outer = max(b.Outer, corner.Dist(b.Mass.Center))
		}
	}
}

// include adds another mass, by the theorem of parallel axes.
func (m *Mass) include(other Mass) {
	if other.Total == 0 {
		return
	}
	m.Total += other.Total
	share, apart := other.Total/m.Total, other.Center.Sub(m.Center)
	m.Gyration = geom.Lerp(m.Gyration, other.Gyration, share) + share*(1-share)*apart.LenSq()
	m.Center = m.Center.AddScaled(apart, share)
}

// Place puts a body's origin at a pose.
func (b *Body) Place(pose Pose) {
	b.Pose, b.Center = pose, pose.Point(b.Mass.Center)
	for i := range b.Pieces {
		piece, local := &b.Pieces[i], &b.local[i]
		piece.core = pose.Point(local.core)
		for j := range piece.N {
			piece.Points[j] = pose.Point(local.hull.Points[j])
			piece.Normals[j] = convex.Turn(local.hull.Normals[j], pose.Facing)
		}
	}
}

// Bounds is the box round a body.
func (b *Body) Bounds() geom.Rect {
	if b.Terrain != nil {
		return b.Terrain.Bounds()
	}
	box := b.Pieces[0].Bounds()
	for i := 1; i < len(b.Pieces); i++ {
		other := b.Pieces[i].Bounds()
		box = box.Include(other.Min).Include(other.Max)
	}
	return box
}

// rewind works out a kinematic body's move. If the game has moved it since the last step, it starts where it was,
// with the velocity to get here, so that it carries and pushes things on the way.
func (b *Body) rewind(dt float32) {
	if b.Left != (Pose{}) {
		b.Velocity = b.Velocity.AddScaled(b.Center.Sub(b.Left.Point(b.Mass.Center)), 1/dt)
		b.Spin += b.Left.Relative(b.Pose).Facing.Angle() / dt
		b.Place(b.Left)
	}
	b.Shift, b.Turn = b.Velocity.Scale(dt), b.Spin*dt
}

// swing is how far a turn may take a corner of b out of its box.
func (b *Body) swing(turn float32) float32 { return min(geom.Abs(turn), 2) * b.Outer }

// velocityAt is that of the point of the world p, if it moved with b.
func (b *Body) velocityAt(p geom.Vec2) geom.Vec2 {
	return b.Velocity.AddScaled(p.Sub(b.Center).Perp(), b.Spin)
}

// Speed returns about that of the body's fastest part.
func (b *Body) Speed() float32 { return b.Velocity.Len() + geom.Abs(b.Spin)*max(2*b.Inner, b.Outer) }
