package dynamics

import (
	"slices"

	"github.com/ogkernel/ogkernel/internal/world"
	"github.com/ogkernel/ogkernel/plugins/game/internal/dynamics/lanes"
)

// Dimension is the geometry and the arithmetic of 2D or of 3D. Lanes call it for many objects at once.
type Dimension[M any] interface {
	Solver
	// Predict extends the reach of a dynamic or kinematic object by the move that it is about to make.
	Predict(slot int32)
	// Collide appends the contacts of a dynamic object with some others, in order, given those of the last step.
	Collide(lane int, slot int32, partners []int32, before, contacts []Contact[M]) []Contact[M]
	// Sweep finds how much of its move an awake object may make without passing through something.
	Sweep(lane int, slot int32)
	// Finish makes the move of a dynamic or kinematic object, and gives it the stamp of its new place.
	Finish(slot int32)
}

// Engine steps a scene.
type Engine[M any] struct {
	Scene
	Graph
	// Dt is the seconds that a step covers, Substeps how many parts it has, and Lanes how many threads share it.
	Dt              float32
	Substeps, Lanes int
	// Links has an entry for each joint. The dimension fills it before a step.
	Links []Link

	// Movers lists the objects that the step may move, by entity: the awake ones, and then the kinematic ones.
	Movers []int32
	// Characters and Triggers list those objects, by entity. One that is both is in both.
	Characters, Triggers []int32
	// Contacts has the solid pairs of the awake objects.
	Contacts []Contact[M]
	// Events has what began and ended in the step.
	Events []Event[M]

	dimension Dimension[M]
	pool      lanes.Pool
	work      struct{ predict, collide, collect, sweep, finish lanes.Work } // made once, to allocate nothing
	schedule  schedule
	islands   islands
	awake     []int32      // the start of Movers
	before    []Contact[M] // of the awake objects, in the last step
	spare     []Contact[M]
	batches   []batch[M]
	partners  [lanes.Max]struct {
		slots []int32
		_     [104]byte // keeps the lanes' cache lines apart
	}
}

// batch is the contacts of batchSize awake objects.
type batch[M any] struct {
	contacts []Contact[M]
	start    int // in Engine.Contacts
}

const (
	batchSize = 64
	// perLane is the fewest awake objects that are worth another thread.
	perLane = 128
)

// Init ties an engine to its dimension. It must not be copied afterwards.
func (e *Engine[M]) Init(d Dimension[M]) {
	e.dimension = d
	e.schedule.init(d, &e.Graph, &e.pool)
	e.work.predict, e.work.collide, e.work.collect = e.predict, e.collide, e.collect
	e.work.sweep, e.work.finish = e.sweep, e.finish
}

// Step moves the dynamic and kinematic objects, and reports the changes in their contacts. The dimension then moves
// its characters, and calls [Engine.EndStep].
func (e *Engine[M]) Step(s world.Store, memory *Memory[M]) {
	e.survey(s, memory)
	e.pool.Start(min(e.Lanes, len(e.awake)/perLane))
	defer e.pool.Stop()

	e.pool.Run(len(e.Movers), batchSize, e.work.predict)
	e.Refit(e.Movers)
	e.wakeTouched()
	e.recall(s, memory)
	e.findContacts()
	e.sleepIslands()

	e.color()
	e.schedule.run(e.Substeps)
	e.bounce()
	e.pool.Run(e.Free, motionGrain, e.schedule.unload)
	e.pool.Run(len(e.awake), batchSize, e.work.sweep)
	e.pool.Run(len(e.Movers), batchSize, e.work.finish)
	e.Refit(e.Movers)

	e.Events = report(e.Events[:0], e.before, e.Contacts)
	e.remember(s, memory)
}

// EndStep takes what the triggers and characters touch now that all have moved, and reports the changes.
func (e *Engine[M]) EndStep(s world.Store, memory *Memory[M], overlaps []Contact[M]) {
	SortContacts(overlaps)
	e.Events = report(e.Events, memory.Overlaps.Items(s), overlaps)
	memory.Overlaps.Set(s, overlaps...)
	for _, moved := range [...][]int32{e.Movers, e.Characters} {
		for _, slot := range moved {
			e.settle(&e.Objects[slot])
		}
	}
}

func (e *Engine[M]) predict(_, from, to int) {
	for _, slot := range e.Movers[from:to] {
		e.dimension.Predict(slot)
	}
}

func (e *Engine[M]) findContacts() {
	e.batches = Resize(e.batches, (len(e.awake)+batchSize-1)/batchSize)
	e.pool.Run(len(e.batches), 1, e.work.collide)
	total := 0
	for i := range e.batches {
		e.batches[i].start = total
		total += len(e.batches[i].contacts)
	}
	e.Contacts = Resize(e.Contacts, total)
	e.ends = Resize(e.ends, total)
	e.pool.Run(len(e.batches), 1, e.work.collect)
}

func (e *Engine[M]) collide(lane, from, to int) {
	for i := from; i < to; i++ {
		slots, contacts := e.awake[i*batchSize:min((i+1)*batchSize, len(e.awake))], e.batches[i].contacts[:0]
		byOwner := func(c Contact[M], a world.Entity) int { return compareEntities(c.A, a) }
		start, _ := slices.BinarySearchFunc(e.before, e.Objects[slots[0]].Entity, byOwner)
		for _, slot := range slots {
			a := e.Objects[slot].Entity
			for start < len(e.before) && compareEntities(e.before[start].A, a) < 0 {
				start++
			}
			end := start
			for end < len(e.before) && e.before[end].A == a {
				end++
			}
			if partners := e.findPartners(lane, slot); len(partners) > 0 {
				contacts = e.dimension.Collide(lane, slot, partners, e.before[start:end], contacts)
			}
			start = end
		}
		e.batches[i].contacts = contacts
	}
}

// findPartners lists the objects that an awake one may touch. Each pair of dynamic objects comes once.
func (e *Engine[M]) findPartners(lane int, slot int32) []int32 {
	a, partners := &e.Objects[slot], e.partners[lane].slots[:0]
	for _, k := range a.near {
		other := e.slots[k] - 1
		if other == None {
			continue
		}
		b := &e.Objects[other]
		if (b.Kind != Dynamic || k > a.key() && !b.Asleep) && e.mayTouch(slot, other) {
			partners = append(partners, other)
		}
	}
	e.partners[lane].slots = partners
	return partners
}

func (e *Engine[M]) mayTouch(dynamic, other int32) bool {
	return e.Objects[dynamic].Reach.Overlaps(&e.Objects[other].Reach) && e.Solid(dynamic, other)
}

// Solid reports whether a dynamic object collides with another.
func (e *Engine[M]) Solid(dynamic, other int32) bool {
	a, b := &e.Objects[dynamic], &e.Objects[other]
	if a.Trigger || b.Trigger || a.Apart(b) || b.Ground == a.Entity {
		return false
	}
	for end := a.links - 1; end != None; end = e.Links[end/2].next[end%2] - 1 {
		if link := &e.Links[end/2]; link.Ends[1-end%2] == other && !link.Collide {
			return false
		}
	}
	return true
}

// Stops reports whether a sweep stops a dynamic object at another. Holding back one of some jointed bodies tears them
// apart, so only what does not yield may do that.
func (e *Engine[M]) Stops(dynamic, other int32) bool {
	return (!e.Objects[dynamic].Jointed() || e.Objects[other].Kind != Dynamic) && e.Solid(dynamic, other)
}

// collect gathers the batches into one list, and notes each contact's objects.
func (e *Engine[M]) collect(_, from, to int) {
	for _, b := range e.batches[from:to] {
		copy(e.Contacts[b.start:], b.contacts)
		for i := range b.contacts {
			c := &b.contacts[i]
			e.ends[b.start+i] = [2]int32{e.slots[keyOf(c.A, 0)] - 1, e.slots[keyOf(c.B, c.Role)] - 1}
		}
	}
}

func (e *Engine[M]) sweep(lane, from, to int) {
	for _, slot := range e.awake[from:to] {
		if o := &e.Objects[slot]; !o.Asleep && !o.Trigger {
			e.dimension.Sweep(lane, slot)
		}
	}
}

func (e *Engine[M]) finish(_, from, to int) {
	for _, slot := range e.Movers[from:to] {
		e.dimension.Finish(slot)
	}
}

// Rested counts a step towards an awake object's sleep, given the speed of its fastest part and how far it has moved.
// A body that is being pushed out of another moves without any speed.
func (e *Engine[M]) Rested(o *Object, speed, shift float32) {
	if max(speed, shift/e.Dt/2) >= stillSpeed*e.Meter {
		o.Rest = 0
	} else if !o.Asleep {
		o.Rest += e.Dt
	}
}

// Launched reports whether the game has set a body moving whose object was ready to sleep.
func (e *Engine[M]) Launched(o *Object, body interface{ Speed() float32 }) bool {
	return o.drowsy() && body.Speed() >= stillSpeed*e.Meter
}
