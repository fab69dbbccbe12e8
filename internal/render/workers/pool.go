// Package workers spreads the work of a frame over the cores.
package workers

import (
	"runtime"
	"sync"
	"sync/atomic"
)

// Pool shares numbered jobs among the cores without allocating.
type Pool struct {
	do     func(job int)
	jobs   int
	next   atomic.Int64
	busy   sync.WaitGroup
	worker func() // made once: a go statement with arguments would allocate
}

// Run calls do for each of jobs, in any order, and returns when all are done.
func (p *Pool) Run(jobs int, do func(job int)) {
	if p.worker == nil {
		p.worker = func() {
			defer p.busy.Done()
			p.work()
		}
	}
	p.do = do
	p.jobs = jobs
	p.next.Store(0)
	for range min(jobs, runtime.GOMAXPROCS(0)) - 1 {
		p.busy.Add(1)
		go p.worker()
	}
	p.work()
	p.busy.Wait()
}

func (p *Pool) work() {
	for job := int(p.next.Add(1)) - 1; job < p.jobs; job = int(p.next.Add(1)) - 1 {
		p.do(job)
	}
}

// Share runs jobs on all cores if that is worth waking them for.
func (p *Pool) Share(jobs int, worthIt bool, do func(job int)) {
	if worthIt {
		p.Run(jobs, do)
		return
	}
	for job := range jobs {
		do(job)
	}
}
