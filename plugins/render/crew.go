package render

import (
	"runtime"
	"sync"
	"sync/atomic"
)

// crew shares numbered jobs among the cores without allocating.
type crew struct {
	do     func(job int)
	jobs   int
	next   atomic.Int64
	busy   sync.WaitGroup
	helper func() // made once: a go statement with arguments would allocate
}

// run calls do for each of jobs, in any order, and returns when all are done.
func (c *crew) run(jobs int, do func(job int)) {
	if c.helper == nil {
		c.helper = func() {
			defer c.busy.Done()
			c.work()
		}
	}
	c.do, c.jobs = do, jobs
	c.next.Store(0)
	for range min(jobs, runtime.GOMAXPROCS(0)) - 1 {
		c.busy.Add(1)
		go c.helper()
	}
	c.work()
	c.busy.Wait()
}

func (c *crew) work() {
	for job := int(c.next.Add(1)) - 1; job < c.jobs; job = int(c.next.Add(1)) - 1 {
		c.do(job)
	}
}
