package world

import (
	"fmt"
	"runtime"
	"sync"
	"sync/atomic"

	"github.com/ogkernel/ogkernel/plugins/fault"
)

// laneRows is the size of a parallel chunk. It does not depend on the number of lanes, so neither do
// the chunks that work sees.
const laneRows = 4096

type lanes struct {
	count   int
	running bool
	mutex   sync.Mutex
	done    sync.WaitGroup
	helper  func() // made once, so that starting a goroutine does not allocate
	share   func() // likewise
	watch   func(lane int, share func())
	joined  atomic.Int32

	task    laneTask
	spans   []span
	jobs    []laneJob
	next    atomic.Int64
	failure *LanePanic

	guards laneGuards
}

type laneTask interface{ run(s *span, from, to int) }

type laneJob struct {
	span     *span
	from, to int
	running  atomic.Bool
}

// LanePanic is what a parallel loop panics with when its work did. It has the lane's own stack.
type LanePanic struct {
	Value   any
	Callers []uintptr
}

func (p *LanePanic) Error() string { return fmt.Sprint("in a lane: ", p.Value) }

// SetLanes sets how many threads a query's Parallel uses; the default is 1.
//
// The result is the same for any number, as work may write only the entities of the chunk that it was given. It
// may read resources, and other entities' components that no lane writes. It may not change the world's
// structure, loop over a query, or make text or list items. To keep a tick free of allocation, make the
// work function once, outside the system.
func (w Driver) SetLanes(n int) { w.lanes.count = n }

// LaneCount is how many threads a parallel loop uses, for a module that spreads its own work over as many.
func LaneCount(w *World) int { return max(w.lanes.count, 1) }

// InLane reports whether a parallel loop is running.
func InLane(w *World) bool { return w.lanes.running }

// WatchLanes has each lane, numbered from 0, do its share of a parallel loop inside watch.
func (w Driver) WatchLanes(watch func(lane int, share func())) { w.lanes.watch = watch }

// MustBeAlone refuses, inside a parallel loop, an action whose result would depend on the order of the lanes.
func (w Driver) MustBeAlone(action string) {
	if w.lanes.running {
		panic(notInLane(action))
	}
}

func (w *World) mustBeAlone() {
	if w.lanes.running {
		panic(notInLane("spawn, despawn, add, remove, send, query, or make text or list items"))
	}
}

func notInLane(action string) *fault.Error {
	return fault.New("world-in-lane", "work in lanes may only write its own chunk, and may not %s", action).
		Fix("mark the rows, and do that in an ordinary loop")
}

func (q *query) parallel(task laneTask) {
	w := q.world
	l := &q.world.lanes
	spans := q.begin()
	l.task = task
	l.spans = spans
	l.jobs = l.jobs[:0]
	l.failure = nil
	for i := range spans {
		spans[i].firstJob = len(l.jobs)
		for from := 0; from < spans[i].count; from += laneRows {
			l.jobs = append(l.jobs, laneJob{span: &spans[i], from: from, to: min(from+laneRows, spans[i].count)})
		}
	}
	w.lanes.guards.begin()
	l.run()
	if l.failure != nil {
		panic(l.failure)
	}
	w.lanes.guards.check()
	q.end()
}

func (l *lanes) run() {
	if l.helper == nil {
		l.helper, l.share = l.work, l.takeJobs
	}
	l.next.Store(0)
	l.joined.Store(0)
	l.running = true
	n := max(min(l.count, len(l.jobs)), 1)
	l.done.Add(n)
	for range n - 1 {
		go l.helper()
	}
	l.work()
	l.done.Wait()
	l.running = false
}

func (l *lanes) work() {
	defer l.finish()
	if l.watch == nil {
		l.takeJobs()
	} else {
		l.watch(int(l.joined.Add(1))-1, l.share)
	}
}

func (l *lanes) takeJobs() {
	for i := l.next.Add(1); i <= int64(len(l.jobs)); i = l.next.Add(1) {
		job := &l.jobs[i-1]
		job.running.Store(true)
		l.task.run(job.span, job.from, job.to)
		job.running.Store(false)
	}
}

// finish keeps a lane's panic, with its stack, for the system's own goroutine to raise.
func (l *lanes) finish() {
	if r := recover(); r != nil {
		callers := make([]uintptr, 64)
		callers = callers[:runtime.Callers(2, callers)]
		l.mutex.Lock()
		l.failure = &LanePanic{r, callers}
		l.mutex.Unlock()
	}
	l.done.Done()
}
