package dynamics

import (
	"github.com/ogkernel/ogkernel/plugins/game/internal/dynamics/lanes"
	"github.com/ogkernel/ogkernel/plugins/geom"
)

// Pass is one sweep over the constraints.
//
// The solver is sequential impulses with substeps and soft constraints, as Erin Catto describes in "Solver2D" (2024).
// Each substep mends errors with a stiff, heavily damped spring, moves the bodies, and then solves again without
// the spring, so that the mending leaves no speed behind.
type Pass uint8

// The passes of a substep, in order.
const (
	Warm  Pass = iota // applies the impulses of the last substep
	Push              // solves with the spring
	Relax             // solves without it
)

// Solver is a dimension's arithmetic on ranges of a [Graph]'s motions and rows.
type Solver interface {
	// Begin makes room for the graph.
	Begin()
	// Load fills motions from their objects.
	Load(from, to int)
	// Prepare fills rows from their contacts or joints.
	Prepare(table Table, from, to int)
	// Accelerate applies a substep's forces to the motions of awake objects.
	Accelerate(from, to int)
	// Solve makes a pass over rows.
	Solve(table Table, pass Pass, from, to int)
	// Advance moves motions by a substep.
	Advance(from, to int)
	// Store saves the impulses of rows.
	Store(table Table, from, to int)
	// Rebound gives a contact what it lacks of its bounce, and returns the greatest change of speed.
	Rebound(contact int32) float32
	// Unload gives the awake objects their motions' speeds and moves.
	Unload(from, to int)
}

// schedule takes a solver through a step.
type schedule struct {
	solver Solver
	graph  *Graph
	pool   *lanes.Pool

	load, prepare, accelerate, solve, advance, store, unload lanes.Work // made once, to allocate nothing
	// What those are to work on.
	table Table
	pass  Pass
	first int
}

// The items in a lane's block. Rows come in whole vectors.
const (
	motionGrain = 512
	rowGrain    = 128
)

func (s *schedule) init(solver Solver, graph *Graph, pool *lanes.Pool) {
	s.solver, s.graph, s.pool = solver, graph, pool
	s.load = func(_, from, to int) { solver.Load(from, to) }
	s.prepare = func(_, from, to int) { solver.Prepare(s.table, s.first+from, s.first+to) }
	s.accelerate = func(_, from, to int) { solver.Accelerate(from, to) }
	s.solve = func(_, from, to int) { solver.Solve(s.table, s.pass, s.first+from, s.first+to) }
	s.advance = func(_, from, to int) { solver.Advance(from, to) }
	s.unload = func(_, from, to int) { solver.Unload(from, to) }
	s.store = func(_, from, to int) { solver.Store(s.table, s.first+from, s.first+to) }
}

func (s *schedule) run(substeps int) {
	s.solver.Begin()
	s.pool.Run(len(s.graph.Motions), motionGrain, s.load)
	s.eachSpan(s.prepare)
	for range substeps {
		s.pool.Run(s.graph.Free, motionGrain, s.accelerate)
		s.sweep(Warm)
		s.sweep(Push)
		s.pool.Run(len(s.graph.Motions), motionGrain, s.advance)
		s.sweep(Relax)
	}
	s.eachSpan(s.store)
}

// eachSpan does some work on all rows, with those that fill blocks, shared out as the passes share them.
func (s *schedule) eachSpan(work lanes.Work) {
	for _, span := range s.graph.spans {
		rows := s.graph.Rows[span.table]
		for span.to < len(rows) && rows[span.to].Source == None {
			span.to++
		}
		s.table, s.first = span.table, span.from
		s.pool.Run(span.to-span.from, rowGrain, work)
	}
}

func (s *schedule) sweep(pass Pass) {
	for _, span := range s.graph.spans {
		s.table, s.pass, s.first = span.table, pass, span.from
		if span.serial {
			s.solve(0, 0, span.to-span.from)
		} else {
			s.pool.Run(span.to-span.from, rowGrain, s.solve)
		}
	}
}

// bounce parts the pairs that have collided. A body's contacts disturb one another, so they take turns until they
// agree: that is what makes a wall of many pieces the same as a wall of one.
func (e *Engine[M]) bounce() {
	const rounds, agreed = 64, 1e-4
	for first := 0; first < len(e.Contacts); first++ {
		if !e.Contacts[first].Bounces || e.Objects[e.ends[first][0]].Asleep {
			continue
		}
		last := first
		for last+1 < len(e.Contacts) && e.Contacts[last+1].A == e.Contacts[first].A {
			last++
		}
		for round, change := 0, float32(Limit); round < rounds && change > agreed*e.Contacts[first].Speed; round++ {
			change = 0
			for i := first; i <= last; i++ {
				if e.Contacts[i].Bounces {
					change = max(change, e.dimension.Rebound(int32(i)))
				}
			}
		}
		first = last
	}
}

// Softness is a damped spring, in the form in which a substep solves it.
type Softness struct {
	Rate  float32 // the speed at which it mends each unit of error
	Yield float32 // how much it gives way to its own impulse, as a share of the constraint's inverse mass
}

// Spring returns the softness of a frequency and a damping ratio, for substeps of h seconds.
func Spring(hertz, dampingRatio, h float32) Softness {
	omega := geom.Tau * hertz
	damping := 2*dampingRatio + h*omega
	return Softness{Rate: omega / damping, Yield: 1 / (h * omega * damping)}
}

// Impulse is the change in a constraint's impulse, given its error, its speed, its mass and the impulse so far.
func (s Softness) Impulse(err, speed, mass, total float32) float32 {
	return -(mass*(speed+s.Rate*err) + s.Yield*total) / (1 + s.Yield)
}

// Tuning is the springs of one pass. Those of a pass that does not push are zero, which is rigid.
type Tuning struct {
	Contact, Joint Softness
	MaxPush        float32 // the fastest that an overlap parts
	// Lead is how far ahead joints look along the curves that their points follow. Half a substep makes each move
	// a chord and not a tangent, without which a whipping chain comes apart.
	Lead    float32
	H, InvH float32 // the seconds of a substep, and their inverse
}

// Tunings returns the tuning of each pass. The springs are as stiff as the substep can bear.
func (e *Engine[M]) Tunings() [3]Tuning {
	const stiffness, contactDamping, jointDamping, maxPush = 0.25, 10, 1, 3
	h := e.Dt / float32(e.Substeps)
	rigid := Tuning{H: h, InvH: 1 / h}
	soft := rigid
	soft.Contact = Spring(stiffness/h, contactDamping, h)
	soft.Joint = Spring(stiffness/h, jointDamping, h)
	soft.MaxPush, soft.Lead = maxPush*e.Meter, h/2
	return [...]Tuning{Warm: rigid, Push: soft, Relax: rigid}
}
