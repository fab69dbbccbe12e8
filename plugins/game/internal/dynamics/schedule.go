package dynamics

import "github.com/ogkernel/ogkernel/plugins/game/internal/dynamics/lanes"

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
