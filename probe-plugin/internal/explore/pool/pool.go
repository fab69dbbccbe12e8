// Package pool runs a search's workers as processes, and replaces those that die.
package pool

import (
	"context"
	"sync"

	"github.com/ogkernel/ogkernel/probe-plugin/internal/explore/job"
)

// maxWaiting is the most jobs that may be under way at once.
const maxWaiting = 256

// Pool is workers, each of which starts with its first job.
type Pool struct {
	size  int
	tasks chan task
	stop  context.CancelFunc
	done  sync.WaitGroup
}

type task struct {
	job    job.Job
	result chan<- job.Result
}

// Start returns a pool of workers that run a command.
func Start(command []string, workers int) *Pool {
	ctx, stop := context.WithCancel(context.Background())
	p := &Pool{size: workers, tasks: make(chan task, maxWaiting), stop: stop}
	for range workers {
		p.done.Go(func() {
			w := worker{command: command}
			defer w.stop()
			for t := range p.tasks {
				t.result <- w.do(ctx, t.job)
			}
		})
	}
	return p
}

// Submit hands in a job, whose result will come on the channel.
func (p *Pool) Submit(j job.Job) <-chan job.Result {
	result := make(chan job.Result, 1)
	p.tasks <- task{j, result}
	return result
}

// Size returns the number of workers.
func (p *Pool) Size() int { return p.size }

// Close ends the workers.
func (p *Pool) Close() {
	close(p.tasks)
	p.stop()
	p.done.Wait()
}
