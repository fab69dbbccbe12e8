package endpoint

import (
	"runtime/debug"
	"sync"
	"time"

	"github.com/ogkernel/ogkernel/internal/contract"
	"github.com/ogkernel/ogkernel/internal/span"
	"github.com/ogkernel/ogkernel/plugins/fault"
)

// timeSlice is how long granted ticks run before those done are answered, so that the
// kernel's other work never waits long.
const timeSlice = 4 * time.Millisecond

// Simulation carries out grants and edits on a [contract.Simulator]. The slices of an outcome are valid
// until the next call.
type Simulation struct {
	game    contract.Simulator
	busy    *sync.Mutex
	systems []string
	out     output
}

func newSimulation(game contract.Simulator, busy *sync.Mutex, start contract.Start, info contract.Info) *Simulation {
	s := &Simulation{game: game, busy: busy, out: output{gauge: new(Gauge), wanted: start.Effects}}
	if !start.Settings.Live {
		s.out.answered = append([]string{contract.EffectCall}, info.Effects...)
	}
	return s
}

// ShowOn moves the gauge to memory that someone else reads, before the first call.
func (s *Simulation) ShowOn(gauge *Gauge) { s.out.gauge = gauge }

// Activity says what the game is doing, given what its caller has noted. Any goroutine may ask.
func (s *Simulation) Activity(calls *Calls) contract.Activity {
	return calls.Activity(s.out.gauge, s.systems)
}

// Step runs granted ticks.
func (s *Simulation) Step(grant contract.Grant) (outcome contract.Outcome) {
	s.begin()
	defer s.finish(&outcome)
	out, began := &s.out, span.Now()
	for out.Ticks < grant.Ticks && out.Work < timeSlice && !out.mustAnswer() {
		if err := s.checked(s.game.Step(grant.Step)); err != nil {
			return s.failure(err)
		}
		out.Ticks++
		out.Work = span.Now().Sub(began)
		out.endTick()
	}
	return out.Outcome
}

// Edit applies an edit.
func (s *Simulation) Edit(name string, data []byte) (outcome contract.Outcome) {
	if len(name)+len(data) > contract.MaxExchange {
		return contract.Outcome{Err: TooLarge("an edit")}
	}
	s.begin()
	defer s.finish(&outcome)
	applied, err := s.game.Apply(name, data)
	applied.Result = s.out.keep(applied.Result)
	err = s.checked(err)
	switch {
	case fault.Code(err) == contract.CodeGameFailed:
		return s.failure(err)
	case err != nil:
		return contract.Outcome{Err: err}
	}
	s.out.Applied = applied
	return s.out.Outcome
}

// TooLarge is the refusal of something that cannot be handed to the game.
func TooLarge(what string) error {
	return fault.New("edit-too-large", "%s may have at most %d MiB", what, contract.MaxExchange>>20).
		Fix("send it in parts")
}

func (s *Simulation) begin() {
	s.busy.Lock()
	s.out.reset()
}

// finish is deferred, and makes a panic the outcome.
func (s *Simulation) finish(outcome *contract.Outcome) {
	if r := recover(); r != nil {
		*outcome = s.failure(fault.New(contract.CodeGameFailed, "panic: %v\n\n%s", r, debug.Stack()))
	}
	s.busy.Unlock()
}

// checked returns the game's error or, if it has none, that of too much output.
func (s *Simulation) checked(err error) error {
	if err != nil || s.out.size <= contract.MaxExchange {
		return err
	}
	return fault.New(contract.CodeGameFailed, "one tick or edit sent more than %d MiB of effects",
		contract.MaxExchange>>21).
		Fix("send fewer, or spread them over several ticks")
}

// failure keeps what the whole ticks before it sent out.
func (s *Simulation) failure(err error) contract.Outcome {
	return contract.Outcome{
		Ticks:   s.out.Ticks,
		Work:    s.out.Work,
		Effects: s.out.Effects[:s.out.wholeEffects],
		Err:     err,
		Failed:  true,
		System:  s.out.gauge.Running(s.systems),
	}
}
