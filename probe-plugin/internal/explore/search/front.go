package search

import (
	"math/bits"

	"github.com/ogkernel/ogkernel/probe-plugin/internal/explore/archive"
	"github.com/ogkernel/ogkernel/probe-plugin/internal/explore/job"
)

const (
	// The first rolls all ask for a contrast, since nothing can be sorted until the hero is known.
	// Later ones seldom do.
	contrastRolls  = 64
	contrastPeriod = 8
	replayPeriod   = 7
	// Now and then the game is left alone for a long while, as random play never leaves it: every other time for twice
	// as long, every fourth for four times, and so on.
	lingerPeriod, lingerTicks = 500, 600
	// Jobs under way cannot learn from one another, so they are few at first.
	minWindow, maxWindow = 4, 64
)

// front is random play that spreads from one state.
type front struct {
	archive *archive.Archive
	rolls   int
	// reached is told of each new state, if it is not nil.
	reached func(*archive.State)
}

func (s *Search) newFront(first *archive.State, memory int) *front {
	a := &archive.Archive{Model: s.model, Bounds: s.bounds, Better: s.better, Budget: memory}
	a.Begin(first)
	return &front{archive: a}
}

// roll is a job of random play that is under way.
type roll struct {
	pick   archive.Pick
	style  job.Style
	result <-chan job.Result
}

// play keeps the workers busy with rolls until there have been enough.
func (s *Search) play(f *front, enough func() bool) {
	var underWay []roll
	for !s.done() {
		window := min(max(f.rolls/64, minWindow), maxWindow)
		for len(underWay) < window && !enough() {
			contrast := f == s.main && (f.rolls < contrastRolls || f.rolls%contrastPeriod == 0)
			underWay = append(underWay, s.startRoll(f, s.pick(f), contrast))
		}
		if len(underWay) == 0 {
			return
		}
		s.finishRoll(f, underWay[0])
		underWay = underWay[1:]
	}
}

func (s *Search) startRoll(f *front, pick archive.Pick, contrast bool) roll {
	f.rolls++
	j := s.jobAt(pick.State)
	j.Roll = &job.Roll{
		Seed:     s.random.Uint64(),
		Style:    s.habits.style(s.random, s.tour.hero.Body != nil, s.model.TakesTurns()),
		Rarely:   s.habits.rarely(),
		Contrast: contrast,
		// A state without a checkpoint is played to again, which is how nondeterminism shows.
		Checkpoints: f.rolls%replayPeriod != 0,
	}
	if f == s.main && f.rolls%lingerPeriod == 0 {
		j.Roll.Linger = lingerTicks << bits.TrailingZeros(uint(f.rolls/lingerPeriod))
	}
	return roll{pick, j.Roll.Style, s.config.Workers.Submit(j)}
}

// finishRoll files what a roll reached, and gives its pick and its habits their due.
func (s *Search) finishRoll(f *front, r roll) {
	result := <-r.result
	if result.Contrast != nil {
		s.model.Contrast(result.Contrast)
	}
	progress, own := 0.0, false
	steps := s.absorb(r.pick.State, result, s.model.Learn)
	if s.markDoomed(steps) {
		f.archive.Shun(r.pick)
	}
	for _, step := range steps {
		if step.to.Won && !s.config.KeepGoing {
			break
		}
		novelty := f.archive.Add(step.to, r.pick)
		gain := step.news + float64(novelty.Measured)
		if novelty.Detailed {
			gain += detailGain
		}
		progress += gain
		own = own || novelty.Own
		s.habits.gained(step, gain > 0)
		if f.reached != nil {
			f.reached(step.to)
		}
	}
	if result.Fault != nil {
		s.habits.failed(result.Unfinished)
		if result.Fault.Kind == job.Hang {
			f.archive.Shun(r.pick)
		}
	}
	f.archive.Reward(r.pick, progress, own)
	s.habits.played(r.style, result, progress)
}

// detailGain is what a new cell is worth that only the finest view tells apart, beside one that all would.
const detailGain = 0.02
