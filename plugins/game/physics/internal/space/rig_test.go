package space

import (
	"github.com/ogkernel/ogkernel/internal/world"
	"github.com/ogkernel/ogkernel/plugins/game/internal/dynamics"
	"github.com/ogkernel/ogkernel/plugins/game/physics/internal/convex"
	"github.com/ogkernel/ogkernel/plugins/geom"
)

const dt = 1.0 / 60

const (
	Static    = dynamics.Static
	Kinematic = dynamics.Kinematic
	Dynamic   = dynamics.Dynamic
	Character = dynamics.Character
)

// rig steps a Space again and again, keeping the bodies in place of a game's components.
type rig struct {
	Space
	store  world.Driver
	memory *memory
	things []*thing
	log    []dynamics.Event[Manifold]
}

type memory struct{ dynamics.Memory[Manifold] }

// thing is a body of one piece.
type thing struct {
	*Body
	*dynamics.Object
	Piece *Piece
}

// newRig has room for all the bodies of any test, so that pointers to them last.
func newRig() *rig {
	r := &rig{store: world.New()}
	kept := world.RegisterResource[memory](r.store, world.Shared)
	if err := r.store.Format(make([]byte, 1<<20)); err != nil {
		panic(err)
	}
	r.memory, r.Meter, r.Substeps, r.Dt = kept.Get(), 1, 6, dt
	r.Bodies, r.Objects = make([]Body, 0, 256), make([]dynamics.Object, 0, 256)
	r.Init(func(slot int32) {
		b := &r.Bodies[slot]
		facing := convex.Turn(b.Facing, geom.Direction(b.Turn)).Normalize()
		b.Place(Pose{b.Position.Add(b.Shift), facing})
		r.stamp(slot)
		r.Moved(slot)
	})
	return r
}

func (r *rig) stamp(slot int32) {
	b := &r.Bodies[slot]
	r.Objects[slot].Stamp = dynamics.Digest(slot).Floats(b.Position.X, b.Position.Y, b.Facing.Y).Stamp()
}

func box(x, y, w, h float32) convex.Hull {
	return convex.Box(geom.RectAround(geom.V2(x, y), geom.V2(w, h)), 0)
}

func ball(x, y, r float32) convex.Hull { return convex.Circle(geom.V2(x, y), r) }

func (r *rig) add(kind dynamics.Kind, hull convex.Hull) *thing {
	slot, _ := r.Mirror(world.Entity(1<<32+len(r.things)), 0)
	b, center := r.Body(slot), hull.Mass().Center
	hull.Move(center.Neg())
	b.Add(Piece{Hull: hull, Body: slot, Surface: dynamics.Surface{Friction: 0.6}}, 1)
	b.Mass.Center = geom.Vec2{}
	b.Place(Pose{center, geom.V2(1, 0)})
	if kind == Dynamic {
		b.InvMass, b.InvInertia, b.Acceleration = 1/b.Mass.Total, 1/b.Mass.Total/b.Mass.Gyration, geom.V2(0, -10)
	}
	th := &thing{b, &r.Objects[slot], &b.Pieces[0]}
	th.Kind, th.Layers = kind, 1
	r.things = append(r.things, th)
	return th
}

// walker adds a character a metre tall with its feet at (x, y).
func (r *rig) walker(x, y, corner float32) (*Walker, *thing) {
	b := r.add(Character, convex.Box(geom.RectXYWH(x-0.3, y, 0.6, 1), corner))
	r.Walkers = append(r.Walkers,
		Walker{Body: b.Piece.Body, Gravity: geom.V2(0, -30), FloorY: geom.Cos(geom.Radians(50))})
	return &r.Walkers[len(r.Walkers)-1], b
}

// floor lays static tiles of side 1 from x0 to x1, with their tops at y.
func (r *rig) floor(x0, x1 int, y float32) {
	for x := x0; x < x1; x++ {
		r.add(Static, box(float32(x)+0.5, y-0.5, 1, 1))
	}
}

func (th *thing) move(by geom.Vec2) { th.Place(Pose{th.Position.Add(by), th.Facing}) }

func (r *rig) refresh() {
	r.BeginMirror()
	for _, th := range r.things {
		slot, _ := r.Mirror(th.Entity, 0)
		th.Trigger, th.Pulled = th.Piece.Trigger, th.Acceleration != geom.Vec2{}
		th.Restless = (th.Asleep || th.Kind == Kinematic) && (th.Velocity != geom.Vec2{} || th.Spin != 0)
		r.stamp(slot)
		r.Define(slot, th.Traits, BoxOf(th.Body.Bounds()))
	}
	r.EndMirror()
}

func (r *rig) run(ticks int) {
	for range ticks {
		r.refresh()
		r.Step(r.store, &r.memory.Memory)
		r.Walk()
		for _, w := range r.Walkers {
			r.things[w.Body].move(r.Bodies[w.Body].Shift)
		}
		r.Sense(r.store, &r.memory.Memory)
		for _, w := range r.Walkers {
			r.Bodies[w.Body].Velocity = geom.Vec2{}
		}
		for _, shove := range r.Shoves {
			th := r.things[shove.Entity.Index()]
			th.Velocity, th.Rest = th.Velocity.Add(shove.By), 0
		}
		r.log = append(r.log, r.Events...)
	}
}
