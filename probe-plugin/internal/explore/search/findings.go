package search

import (
	"math/bits"
	"slices"

	"github.com/ogkernel/ogkernel/probe-plugin/internal/explore/archive"
	"github.com/ogkernel/ogkernel/probe-plugin/internal/explore/job"
	"github.com/ogkernel/ogkernel/probe-plugin/internal/explore/route"
)

const (
	// maxFindings is the most that one search reports.
	maxFindings = 32
	// keptRoutes is how many ways to a finding are kept, since in a game that is not deterministic one may fail.
	keptRoutes = 3
)

// Finding is the goal or a fault, and how to get there.
type Finding struct {
	*job.Fault               // nil for the goal
	Routes     []route.Route // the best first
	// Verify is set if the fault shows only in a run that verifies.
	Verify bool
	// SearchTicks is for a soft lock: how long a search from there may take, once it has been mended.
	SearchTicks int

	checks job.Checks // that a trial needs
	// shows reports whether a trial has shown it. The state is nil unless the trial got to an end.
	shows func(end *archive.State, result job.Result) bool
	// coast is for an escape: for how many ticks to go on after a trial's end, which is only just outside the level.
	coast int
}

func (f *Finding) prefer(r route.Route) {
	f.Routes = slices.Insert(f.Routes, 0, r)
	f.Routes = f.Routes[:min(len(f.Routes), keptRoutes)]
}

// find returns the finding of a fault, or nil.
func (s *Search) find(fault *job.Fault) *Finding {
	for _, finding := range s.Findings {
		if finding.Same(fault) {
			return finding
		}
	}
	return nil
}

func (s *Search) add(finding *Finding) {
	if len(s.Findings) == maxFindings {
		return
	}
	s.Findings = append(s.Findings, finding)
	if s.config.Suspect != nil {
		s.config.Suspect(finding.Fault)
	}
}

// note adds a finding, or a quicker way to one that is known.
func (s *Search) note(finding *Finding, from *archive.State, moves route.Route) {
	known := s.find(finding.Fault)
	if known == nil {
		finding.prefer(slices.Concat(from.Route(), moves))
		s.add(finding)
		return
	}
	// Once a hang is known it gets little time, so a later one may only have been a busy machine.
	if finding.Kind != job.Hang && from.Ticks+moves.Ticks() < known.Routes[0].Ticks() {
		known.prefer(slices.Concat(from.Route(), moves))
	}
}

// showing returns the finding of a fault that a worker sees by itself.
func showing(fault *job.Fault, checks job.Checks) *Finding {
	shows := func(_ *archive.State, result job.Result) bool { return fault.Same(result.Fault) }
	return &Finding{Fault: fault, checks: checks, shows: shows}
}

// failed notes a fault that some moves from a state have led to, and sees to it that the search can go on.
func (s *Search) failed(from *archive.State, moves route.Route, fault *job.Fault) {
	var checks job.Checks
	switch fault.Kind {
	case job.NaN:
		s.foundNaN(from, moves, fault)
		return
	case job.Invariant:
		checks.Invariants = []string{fault.Cause}
		if !s.config.Lawful {
			broken := func(form string) bool { return form == fault.Cause }
			s.checks.Invariants = slices.DeleteFunc(slices.Clone(s.checks.Invariants), broken)
		}
	case job.Hang:
		checks.Hangs = []string{fault.Cause}
		if !slices.Contains(s.checks.Hangs, fault.Cause) {
			s.checks.Hangs = append(slices.Clip(s.checks.Hangs), fault.Cause)
		}
	}
	s.note(showing(fault, checks), from, moves)
}

// doubts counts how often each symptom has been seen whose cause only a run that verifies can tell.
type doubts map[string]int

// again counts a symptom. It reports whether to look into it, which is ever more seldom.
func (d doubts) again(symptom string) bool {
	d[symptom]++
	return bits.OnesCount(uint(d[symptom])) == 1
}

// verify plays moves from a state with each tick run twice, and returns the first fault and the way to it.
func (s *Search) verify(j job.Job, from *archive.State, moves route.Route) (*job.Fault, route.Route) {
	j.Checks = job.Checks{Hangs: s.checks.Hangs}
	j.Moves, j.Lead = slices.Concat(j.Lead, moves), nil
	result := <-s.config.Verifier.Submit(j)
	s.ticks += result.Ticks
	whole := slices.Concat(from.Route(), moves)
	return result.Fault, slices.Concat(whole[:len(whole)-len(j.Moves)], result.Route())
}

// foundNaN names the system that left a NaN, and lets some play go on with it, in case there is no other way on.
func (s *Search) foundNaN(from *archive.State, moves route.Route, symptom *job.Fault) {
	if !s.doubts.again(symptom.Cause) {
		return
	}
	cause, way := s.verify(s.jobAt(from), from, moves)
	if cause != nil && cause.Kind == job.NaN {
		s.noteVerified(cause, way)
	} else if symptom.Expect != "" { // a fact that the world does not hold
		s.note(showing(symptom, job.Checks{NaN: true}), from, moves)
	}
	j := s.jobAt(from)
	j.Moves, j.Checks.NaN = moves, false
	for _, step := range s.absorb(from, <-s.config.Workers.Submit(j), s.follow) {
		step.to.Spoilt = true
		s.main.archive.Add(step.to, archive.Pick{})
	}
}

func (s *Search) noteVerified(cause *job.Fault, way route.Route) {
	finding := showing(cause, job.Checks{})
	finding.Verify = true
	s.note(finding, s.model.Start, way)
}

// cameOutOtherwise looks into a state whose moves, played again, have led to another world.
func (s *Search) cameOutOtherwise(state *archive.State) {
	const tries = 3 // since two runs of a tick may agree by chance
	if state.Spoilt || !s.doubts.again("another world") {
		return
	}
	for range tries {
		cause, way := s.verify(s.jobAt(state), state, nil)
		if cause != nil && cause.Kind == job.Nondeterminism {
			s.forget(unexplained)
			s.noteVerified(cause, way)
			return
		}
	}
	if !slices.ContainsFunc(s.Findings, func(f *Finding) bool { return f.Kind == job.Nondeterminism }) {
		s.note(&Finding{Fault: unexplained}, state, nil)
	}
}

var unexplained = &job.Fault{
	Kind: job.Nondeterminism,
	Message: "the same inputs led to another world, though no tick differs when it is run twice in a row; " +
		"look for state outside the world, or a clock, with ogkernel vet",
}

func (s *Search) forget(fault *job.Fault) {
	s.Findings = slices.DeleteFunc(s.Findings, func(f *Finding) bool { return f.Same(fault) })
}
