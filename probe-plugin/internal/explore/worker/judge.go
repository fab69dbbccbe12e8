package worker

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"image"
	"regexp"
	"slices"
	"strings"

	"github.com/ogkernel/ogkernel/internal/inspect"
	"github.com/ogkernel/ogkernel/plugins/fault"
	"github.com/ogkernel/ogkernel/probe-plugin/internal/expect"
	"github.com/ogkernel/ogkernel/probe-plugin/internal/explore/job"
	"github.com/ogkernel/ogkernel/probe-plugin/protocol"
)

// judge makes a job's checks.
type judge struct {
	player     *player
	checks     job.Checks
	goal       *expect.Expectation
	invariants []expect.Expectation
	goodFacts  json.RawMessage // the last for which every invariant about facts held
}

func (j *judge) use(checks job.Checks) error {
	same := sameChecks(j.checks, checks)
	j.checks = checks
	if same {
		return nil
	}
	j.goal, j.invariants, j.goodFacts = nil, nil, nil
	if checks.Goal != "" {
		j.goal = new(expect.Expectation)
		if err := j.goal.UnmarshalText([]byte(checks.Goal)); err != nil {
			return err
		}
	}
	for _, form := range checks.Invariants {
		invariant, err := expect.Parse(form)
		if err != nil {
			return err
		}
		j.invariants = append(j.invariants, invariant)
	}
	return nil
}

func sameChecks(a, b job.Checks) bool {
	return a.Goal == b.Goal && a.NaN == b.NaN && slices.Equal(a.Invariants, b.Invariants)
}

// eachTick returns the check to make after every tick, or nil.
func (j *judge) eachTick() func() error {
	if len(j.invariants) == 0 {
		return nil
	}
	return j.checkInvariants
}

func (j *judge) checkInvariants() error {
	s := &subject{player: j.player}
	for _, invariant := range j.invariants {
		if strings.HasPrefix(invariant.String(), job.FactPrefix) {
			if facts, err := s.Facts(context.Background()); err == nil && j.goodFacts != nil &&
				bytes.Equal(facts, j.goodFacts) {
				continue
			}
		}
		if result := invariant.Check(context.Background(), s); result.Status != protocol.Pass {
			message := fmt.Sprintf("%s does not hold: %s", invariant, result.Reason)
			return &job.Fault{Kind: job.Invariant, Cause: invariant.String(), Message: message}
		}
	}
	j.goodFacts = j.player.knownFacts
	return nil
}

// afterMoves makes the checks that would cost too much at every tick.
func (j *judge) afterMoves() error {
	if j.checks.NaN {
		if _, path := j.player.world.FindNaN(); path != "" {
			return &job.Fault{Kind: job.NaN, Cause: withoutNumbers(path), Message: path + " is NaN"}
		}
	}
	if j.goal != nil && j.goalNote() == "" {
		return errWon
	}
	return nil
}

// goalNote says why the goal does not hold. It is empty if it does, or if there is none.
func (j *judge) goalNote() string {
	if j.goal == nil {
		return ""
	}
	return j.goal.Check(context.Background(), &subject{player: j.player}).Reason
}

// unanswerable returns what is wrong with the checks that can only be mistakes. An invariant must make sense from the
// start. A goal may be of a fact or an entity that comes later, unless its name is nearly that of another.
func (j *judge) unanswerable() (reasons []string) {
	missing := func(e expect.Expectation) string {
		result := e.Check(context.Background(), &subject{player: j.player})
		if result.Status != protocol.Fail || result.Kind == "ui" || string(result.Observed) != "null" {
			return ""
		}
		return fmt.Sprintf("%s: %s", e, result.Reason)
	}
	for _, invariant := range j.invariants {
		reasons = append(reasons, missing(invariant))
	}
	if j.goal != nil && (j.goal.CountsEvents() || strings.Contains(missing(*j.goal), "did you mean")) {
		reasons = append(reasons, missing(*j.goal))
	}
	return slices.DeleteFunc(reasons, func(reason string) bool { return reason == "" })
}

var (
	numbers = regexp.MustCompile(`#?\d[\d.]*`)
	// tickAndSlot is what a failure says that shrinking makes untrue, or that is always so.
	tickAndSlot = regexp.MustCompile(` at tick \d+| \(plugin game\)`)
	// These find the cause in an error of a run that verifies: the system, and for a NaN the field.
	verifiedNaN      = regexp.MustCompile(`verify-nan: ((.*) left a NaN: (?:entity .*, field )?(.*))`)
	verifiedDiverged = regexp.MustCompile(`verify-diverged: (.*) gave another result when .* again: (.*)`)
)

func withoutNumbers(text string) string { return numbers.ReplaceAllString(text, "N") }

// faultOf sorts a game's failure by kind and cause.
func faultOf(failure error) *job.Fault {
	first := fault.List(failure)[0]
	message, _, _ := strings.Cut(first.Message, "\n")
	message = tickAndSlot.ReplaceAllString(message, "")
	if match := verifiedNaN.FindStringSubmatch(message); match != nil {
		return &job.Fault{Kind: job.NaN, Cause: match[2] + " " + withoutNumbers(match[3]), Message: match[1]}
	}
	if match := verifiedDiverged.FindStringSubmatch(message); match != nil {
		message = fmt.Sprintf("%s gave another result when its tick ran again: %s", match[1], match[2])
		return &job.Fault{Kind: job.Nondeterminism, Cause: match[1], Message: message}
	}
	if first.File == "" {
		return &job.Fault{Kind: job.Panic, Cause: withoutNumbers(message), Message: message}
	}
	place := fmt.Sprintf("%s:%d", first.File, first.Line)
	return &job.Fault{Kind: job.Panic, Cause: place, Message: place + ": " + message}
}

func factNaN(path string) *job.Fault {
	return &job.Fault{
		Kind: job.NaN, Cause: job.FactPrefix + withoutNumbers(path), Message: "the fact " + path + " is NaN",
		Expect: job.FactPrefix + path + "!=NaN",
	}
}

// subject is the game at one tick, as an expectation sees it. A search refuses the forms that need a picture.
type subject struct {
	expect.References
	player *player
}

func (s *subject) Entity(_ context.Context, id string) (inspect.EntityDump, error) {
	return ask(s.player, inspect.CallEntity, inspect.Target{ID: id})
}

func (s *subject) Position(_ context.Context, id string) ([3]float64, error) {
	at, err := ask(s.player, inspect.CallPosition, inspect.Target{ID: id})
	return [3]float64{float64(at[0]), float64(at[1]), float64(at[2])}, err
}

func (s *subject) EventCount(_ context.Context, name string) (int, error) {
	if names := s.player.eventNames(); !slices.Contains(names, name) {
		return 0, fmt.Errorf("the game has no event %s; %s", name, fault.Suggest(name, names))
	}
	return s.player.events[inspect.EventPrefix+name], nil
}

func (s *subject) UI(context.Context) ([]inspect.UIElement, error) { return s.player.inSight() }

func (s *subject) Facts(context.Context) (json.RawMessage, error) { return s.player.facts() }

func (*subject) VisibleBox(context.Context, string) (expect.Box, error) {
	return expect.Box{}, expect.ErrNoRenderer
}

func (*subject) Timings(context.Context, bool) (protocol.Timings, error) {
	return protocol.Timings{}, expect.ErrNoRenderer
}

func (*subject) Frame(context.Context, image.Point) (image.Image, error) {
	return nil, expect.ErrNoRenderer
}
