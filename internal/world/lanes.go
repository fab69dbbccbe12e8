package world

import (
	"fmt"
	"runtime/debug"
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
	jobs    []laneJob
	next    atomic.Int64
	failure any
}

type laneTask interface{ run(s *span, from, to int) }

type laneJob struct {
	span     *span
	from, to int
}

// SetLanes sets how many threads a query's Parallel uses; the default is 1.
//
// The result is the same for any number as long as work writes only the chunk that it was given. It may
// Read resources, and other entities' components that no lane writes. It may not change the world's
// structure, loop over a query, or make text or list items. To keep a tick free of allocation, make the
// work function once, outside the system.
func (w Driver) SetLanes(n int) { w.lanes.count = n }

// WatchLanes has each lane, numbered from 0, do its share of a parallel loop inside watch.
func (w Driver) WatchLanes(watch func(lane int, share func())) { w.lanes.watch = watch }

func (w *World) mustBeAlone() {
	if w.lanes.running {
		panic(errInLane)
	}
}

var errInLane = fault.New("world-in-lane", "parallel work may only write its own chunk").
	Fix("mark the rows, then spawn, despawn, send or query in an ordinary loop")

func (q *query) parallel(task laneTask) {
	l, spans := &q.world.lanes, q.begin()
	l.task, l.jobs, l.failure = task, l.jobs[:0], nil
	for i := range spans {
		for from := 0; from < spans[i].count; from += laneRows {
			l.jobs = append(l.jobs, laneJob{&spans[i], from, min(from+laneRows, spans[i].count)})
		}
	}
	if l.helper == nil {
		l.helper, l.share = l.work, l.takeJobs
	}
	l.next.Store(0)
	l.joined.Store(0)
	l.running, q.world.restructuring = true, [2]uint64{}
	n := max(min(l.count, len(l.jobs)), 1)
	l.done.Add(n)
	for range n - 1 {
		go l.helper()
	}
	l.work()
	l.done.Wait()
	l.running = false
	q.end()
	if l.failure != nil {
		panic(l.failure)
	}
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
		job := l.jobs[i-1]
		l.task.run(job.span, job.from, job.to)
	}
}

// finish keeps a lane's panic, with its stack, for the system's own goroutine to raise.
func (l *lanes) finish() {
	if r := recover(); r != nil {
		if _, ours := r.(*fault.Error); !ours {
			r = fmt.Sprintf("%v\n\nin a lane:\n%s", r, debug.Stack())
		}
		l.mutex.Lock()
		l.failure = r
		l.mutex.Unlock()
	}
	l.done.Done()
}
