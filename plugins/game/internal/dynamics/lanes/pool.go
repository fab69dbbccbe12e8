// Package lanes spreads the many short loops of one physics step over threads.
package lanes

import (
	"fmt"
	"runtime"
	"runtime/debug"
	"sync"
	"sync/atomic"
	"time"
)

// Max is the most lanes that a pool uses. More would only wait on memory.
const Max = 8

// Work does the items from one index up to another. Lane is below [Max], and no two calls at once have the same.
type Work func(lane, from, to int)

// Pool is threads that poll for work from Start until Stop, since a loop may last only microseconds.
// One that has not been started runs everything on the caller's thread.
type Pool struct {
	count   int
	helper  func() // made once, so that starting a goroutine does not allocate
	joined  atomic.Int32
	stopped atomic.Bool
	exited  sync.WaitGroup
	failure atomic.Pointer[string]

	// The running loop. These are read only by a lane that has claimed one of its blocks.
	work         Work
	items, grain int

	queues [Max]queue
	left   queue // counts the blocks that are not finished
}

// queue is a range of blocks: the first in the upper half of a word, and the end in the lower.
// Each lane has the same share of every loop, and so finds that part of the data in its own cache.
type queue struct {
	_ [120]byte
	atomic.Int64
}

// Start has count lanes, of which the caller is one, share the loops until Stop.
func (p *Pool) Start(count int) {
	p.count = min(count, Max, runtime.GOMAXPROCS(0))
	if p.helper == nil {
		p.helper = p.help
	}
	p.joined.Store(0)
	p.stopped.Store(false)
	for range p.count - 1 {
		p.exited.Add(1)
		go p.helper() //og:ok each job writes only its own part, so the result is the same in any order
	}
}

// Stop ends the other lanes.
func (p *Pool) Stop() {
	p.stopped.Store(true)
	p.exited.Wait()
	p.count = 0
}

// Run does a number of items, in blocks that start at multiples of grain, and returns when all are done.
func (p *Pool) Run(items, grain int, work Work) {
	if items == 0 {
		return
	}
	if p.count <= 1 || items <= grain {
		work(0, 0, items)
		return
	}
	p.work, p.items, p.grain = work, items, grain
	blocks := (items + grain - 1) / grain
	p.left.Store(int64(blocks))
	for lane := range p.count {
		p.queues[lane].Store(int64(lane*blocks/p.count)<<32 | int64((lane+1)*blocks/p.count))
	}
	p.drain(0)
	for spins := 0; p.left.Load() > 0; spins++ {
		pause(spins)
	}
	if failure := p.failure.Swap(nil); failure != nil {
		panic(*failure)
	}
}

func (p *Pool) help() {
	defer p.exited.Done()
	lane := int(p.joined.Add(1))
	for spins := 0; !p.stopped.Load(); spins++ {
		if word := p.queues[lane].Load(); word>>32 < word&(1<<32-1) {
			p.drain(lane)
			spins = 0
		}
		pause(spins)
	}
}

// pause gives way to other threads once a wait has proved long, as on a machine that is busy with other things.
func pause(spins int) {
	const patience = 1 << 20 // about a millisecond
	if spins > patience {
		time.Sleep(time.Microsecond)
	}
}

// drain does a lane's own blocks from the front, and then the other lanes' from the back.
func (p *Pool) drain(lane int) {
	var done int64
	for i := range p.count {
		q := &p.queues[(lane+i)%p.count]
		for {
			block, ok := q.claim(i == 0)
			if !ok {
				break
			}
			p.do(lane, block)
			done++
		}
	}
	p.left.Add(-done)
}

func (q *queue) claim(front bool) (block int, ok bool) {
	for {
		word := q.Load()
		first, end := word>>32, word&(1<<32-1)
		switch {
		case first >= end:
			return 0, false
		case front && q.CompareAndSwap(word, word+1<<32):
			return int(first), true
		case !front && q.CompareAndSwap(word, word-1):
			return int(end - 1), true
		}
	}
}

// do keeps a block's panic, with its stack, for Run to raise.
func (p *Pool) do(lane, block int) {
	defer func() {
		if r := recover(); r != nil {
			failure := fmt.Sprintf("%v\n\nin a lane:\n%s", r, debug.Stack())
			p.failure.Store(&failure)
		}
	}()
	p.work(lane, block*p.grain, min((block+1)*p.grain, p.items))
}
