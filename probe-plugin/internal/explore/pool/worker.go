package pool

import (
	"bufio"
	"cmp"
	"context"
	"encoding/gob"
	"fmt"
	"os"
	"os/exec"
	"regexp"
	"strings"

	"github.com/ogkernel/ogkernel/probe-plugin/internal/explore/job"
	"github.com/ogkernel/ogkernel/probe-plugin/internal/launch"
)

// worker is a process, or the place for one.
type worker struct {
	command []string
	process *exec.Cmd // nil until there is a job, and after a death
	log     *lastWords
	jobs    *gob.Encoder
	results *gob.Decoder
}

// do returns a job's result. If the game takes its process down, the job is done again to learn the moves.
func (w *worker) do(ctx context.Context, j job.Job) job.Result {
	result, died := w.try(ctx, j)
	if died {
		j.Narrate = true
		result, _ = w.try(ctx, j)
	}
	return result
}

func (w *worker) try(ctx context.Context, j job.Job) (last job.Result, died bool) {
	if w.process == nil {
		if err := w.start(ctx); err != nil {
			return job.Result{Error: err.Error()}, false
		}
	}
	for err := w.jobs.Encode(&j); err == nil; {
		var result job.Result
		err = w.results.Decode(&result)
		if err == nil && result.Narrated {
			last.Unfinished = result.Unfinished
		} else if err == nil {
			if result.Fault != nil && result.Fault.Kind == job.Hang {
				w.stop()
			}
			return result, false
		}
	}
	status := w.stop()
	cause := cmp.Or(w.log.fatal, status)
	last.Fault = &job.Fault{Kind: job.Panic, Cause: cause, Message: "the game's process ended: " + cause}
	last.Ticks = last.Unfinished.Ticks()
	return last, true
}

func (w *worker) start(ctx context.Context) error {
	process := exec.CommandContext(ctx, w.command[0], w.command[1:]...)
	w.log = new(lastWords)
	// One core is all that a worker gets; the second thread is for its watchdog and its garbage.
	process.Stderr, process.Env = w.log, append(os.Environ(), "GOMAXPROCS=2")
	jobs, err := process.StdinPipe()
	if err != nil {
		return err
	}
	output, err := process.StdoutPipe()
	if err != nil {
		return err
	}
	if err := launch.StartTethered(process); err != nil {
		return err
	}
	results := bufio.NewReaderSize(output, 64<<10)
	w.process, w.jobs, w.results = process, gob.NewEncoder(jobs), gob.NewDecoder(results)
	for {
		line, err := results.ReadString('\n')
		if strings.HasSuffix(line, job.Greeting) {
			return nil
		}
		if err != nil {
			return fmt.Errorf("the game did not start (%s): %s", w.stop(), w.log.latest)
		}
	}
}

// stop ends the process if there is one, and says how it ended.
func (w *worker) stop() (status string) {
	if w.process == nil {
		return ""
	}
	_ = w.process.Process.Kill() // it may have ended by itself
	_ = w.process.Wait()         // its state says how
	status, w.process = w.process.ProcessState.String(), nil
	return status
}

var fatalLine = regexp.MustCompile(`(?m)^(fatal error|panic): .*`)

// lastWords keeps what matters of a process's standard error.
type lastWords struct {
	fatal  string // the first line in which Go says why it is ending the process
	latest string
}

func (l *lastWords) Write(text []byte) (int, error) {
	const kept = 2 << 10
	l.latest += string(text)
	if match := fatalLine.FindStringIndex(l.latest); l.fatal == "" && match != nil && match[1] < len(l.latest) {
		l.fatal = l.latest[match[0]:match[1]]
	}
	l.latest = l.latest[max(len(l.latest)-kept, 0):]
	return len(text), nil
}
