package cli

import (
	"fmt"
	"os"
	"sync"
	"time"

	"golang.org/x/term"

	"github.com/ogkernel/ogkernel/probe-plugin/internal/explore/search"
)

// statusLine shows a search's progress on standard error: in place on a terminal, and otherwise now and then.
type statusLine struct {
	mu       sync.Mutex
	terminal bool
	shown    time.Duration // the search's time, when it was last shown
}

func newStatusLine() *statusLine { return &statusLine{terminal: term.IsTerminal(int(os.Stderr.Fd()))} }

func (s *statusLine) progress(p search.Progress) {
	s.mu.Lock()
	defer s.mu.Unlock()
	period, end := 5*time.Second, "\n"
	if s.terminal {
		period, end = time.Second/4, ""
	}
	if (p.Elapsed - s.shown).Abs() < period {
		return
	}
	s.shown = p.Elapsed
	goal := ""
	if p.TicksToGoal > 0 {
		goal = ", goal reached"
	}
	s.clear()
	fmt.Fprintf(os.Stderr, "%4.0f s: %d ticks (%.0f a second), %d cells, %d suspected%s%s",
		p.Elapsed.Seconds(), p.Ticks, float64(p.Ticks)/p.Elapsed.Seconds(), p.Cells, p.Findings, goal, end)
}

func (s *statusLine) say(line string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.clear()
	fmt.Fprintln(os.Stderr, line)
}

func (s *statusLine) clear() {
	if s.terminal {
		fmt.Fprint(os.Stderr, "\r\x1b[K")
	}
}
