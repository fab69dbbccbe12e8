// Package search plays a game through workers, to reach a goal and to find its faults.
//
// It hands out jobs in an order that depends only on its seed, and takes in their results in the same order. So with a
// budget of ticks it gives one result, however many workers there are and however fast.
package search

import (
	"context"
	"errors"
	"math/rand/v2"
	"strings"
	"time"

	"github.com/ogkernel/ogkernel/plugins/fault"
	"github.com/ogkernel/ogkernel/probe-plugin/internal/explore/archive"
	"github.com/ogkernel/ogkernel/probe-plugin/internal/explore/job"
)

// Workers do jobs.
type Workers interface {
	Submit(job.Job) <-chan job.Result
	// Size returns how many jobs they do at once.
	Size() int
}

// Config says what to search for, and for how long.
type Config struct {
	Seed       uint64
	Goal       string
	Invariants []string
	// Lawful has the way to the goal keep the invariants. Otherwise one that has been broken is no longer checked.
	Lawful    bool
	Hints     []string // facts that show progress
	Objective *Objective
	KeepGoing bool     // after the goal
	Corpus    []string // scripts to start from

	Budget Budget
	Memory int // bytes, for the archive and the checkpoints

	Workers  Workers
	Verifier Workers // which run each tick twice
	// Progress is called often, and Suspect for each new finding. Either may be nil.
	Progress func(Progress)
	Suspect  func(*job.Fault)
}

// Objective is a fact to make as low as can be, once it has been multiplied by a sign.
type Objective struct {
	Fact string
	Sign float32
}

// Budget ends some work at whichever of its limits comes first. Zero is no limit.
type Budget struct {
	Ticks int
	Time  time.Duration
}

func (b Budget) spent(ticks int, began time.Time) bool {
	return b.Ticks > 0 && ticks >= b.Ticks || b.Time > 0 && time.Since(began) >= b.Time
}

// Progress is how far a search has got.
type Progress struct {
	Elapsed     time.Duration
	Ticks       int
	Cells       int
	Findings    int
	TicksToGoal int // 0 until it is reached
}

// Search is one search, and afterwards what it has found.
type Search struct {
	Survey   *job.Survey // of the start
	Goal     *Finding    // nil unless it was reached
	Findings []*Finding

	config Config
	ctx    context.Context
	began  time.Time
	err    error // why it cannot go on

	random      *rand.Rand
	model       *archive.Model
	checkpoints archive.Checkpoints
	bounds      archive.Bounds
	habits      *habits
	main        *front
	checks      job.Checks

	ticks, ticksToGoal int
	winner             *archive.State   // the best state at which the goal was reached
	polished           *archive.State   // the last winner to have been shrunk
	known              []*archive.State // from the corpus

	doubts  doubts
	tour    tour
	escapes escapes
	locks   locks
}

// Run searches until it is done, the budget is spent, or the context ends.
func Run(ctx context.Context, config Config) (*Search, error) {
	s := &Search{
		config: config, ctx: ctx, random: rand.New(rand.NewPCG(config.Seed, 0)), bounds: archive.Bounds{},
		checkpoints: archive.Checkpoints{Budget: config.Memory / 2},
		checks:      job.Checks{Goal: config.Goal, Invariants: config.Invariants, NaN: true},
		doubts:      doubts{},
		tour:        tour{clicked: map[string]bool{}},
		escapes:     escapes{tried: map[edge]float32{}, open: map[*Area]bool{}},
	}
	if err := s.begin(); err != nil {
		return nil, err
	}
	s.followCorpus()
	for !s.done() {
		began := s.ticks
		s.play(s.main, func() bool { return s.ticks >= began+stint(began) })
		searched := s.ticks - began
		s.polish(searched / 4)
		s.lookForEscapes(searched / 12)
		s.lookForLocks(searched)
	}
	return s, s.err
}

// stint returns for how many ticks to play at random, before the next look for what random play does not show.
func stint(ticks int) int { return min(max(ticks/4, 10_000), 100_000) }

func (s *Search) begin() error {
	result := <-s.config.Workers.Submit(job.Job{Survey: true, Checks: s.checks})
	if result.Fault != nil {
		return fault.New("explore-start", "the game fails before its first tick: %w", result.Fault)
	}
	if result.Error != "" {
		return fault.New("explore-start", "%s", result.Error)
	}
	s.Survey = result.Survey
	var mistakes []error
	for _, reason := range s.Survey.Unanswerable {
		mistakes = append(mistakes, fault.New("usage", "%s", reason))
	}
	s.model = archive.NewModel(s.Survey, s.hints())
	s.habits = newHabits(s.Survey.Controls)
	s.main = s.newFront(s.model.Start, s.config.Memory/2)
	s.began = time.Now()
	if s.model.Start.Won {
		s.win(s.model.Start)
	}
	return errors.Join(mistakes...)
}

// hints returns the variables that the author has named, in any way.
func (s *Search) hints() (names []string) {
	for _, fact := range s.config.Hints {
		names = append(names, job.FactPrefix+fact)
	}
	for _, form := range append([]string{s.config.Goal}, s.config.Invariants...) {
		if end := strings.IndexAny(form, "=!<>"); end > 0 && strings.HasPrefix(form, job.FactPrefix) {
			names = append(names, strings.TrimSpace(form[:end]))
		}
	}
	return names
}

func (s *Search) done() bool {
	satisfied := s.Goal != nil && !s.config.KeepGoing && s.config.Objective == nil
	return satisfied || s.halted() || s.config.Budget.spent(s.ticks, s.began)
}

func (s *Search) halted() bool { return s.err != nil || s.ctx.Err() != nil }

// Progress says how far the search has got.
func (s *Search) Progress() Progress {
	return Progress{
		Elapsed: time.Since(s.began), Ticks: s.ticks, Cells: s.main.archive.Cells(),
		Findings: len(s.Findings), TicksToGoal: s.ticksToGoal,
	}
}
