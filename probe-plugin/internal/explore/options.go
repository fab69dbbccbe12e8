package explore

import (
	"cmp"
	"errors"
	"runtime"
	"slices"
	"strings"
	"time"

	"github.com/ogkernel/ogkernel/plugins/fault"
	"github.com/ogkernel/ogkernel/probe-plugin/internal/expect"
	"github.com/ogkernel/ogkernel/probe-plugin/internal/explore/search"
	"github.com/ogkernel/ogkernel/probe-plugin/internal/playfile"
)

const (
	defaultTime     = time.Minute
	defaultMemoryMB = 512
	leastMemoryMB   = 16
	maxWorkers      = 64
)

// Options describes a search. The zero value looks for faults in the nearest game for a minute.
type Options struct {
	Manifest, Kernel string
	Out              string // the results go into its folder "explore"; default "out"
	// Start has what each playtest starts with: the setup, the seed and other settings.
	Start playfile.File

	Goal               string
	Invariants         []string
	Hints              []string // facts that show progress
	Minimize, Maximize string   // a fact
	KeepGoing          bool
	Corpus             string // a folder

	Time     time.Duration // default a minute, unless there are Ticks
	Ticks    int
	Workers  int // default one for each core
	MemoryMB int

	// Interrupt ends the search early when it is closed. What was found is still reported.
	Interrupt <-chan struct{}
	// Progress is called often, and Say with each line for a person who is waiting. Either may be nil.
	Progress func(search.Progress)
	Say      func(line string)
}

func usage(format string, args ...any) *fault.Error { return fault.New("usage", format, args...) }

// validate returns all that is wrong with the options, without starting the game.
func (o *Options) validate() error {
	_, err := expect.ParseSetup(o.Start.Setup...)
	faults := []error{err}
	for _, form := range o.Invariants {
		faults = append(faults, validateForm(form))
	}
	if o.Goal != "" {
		faults = append(faults, validateForm(o.Goal))
	}
	if o.Minimize != "" && o.Maximize != "" {
		faults = append(faults, usage("there is both a fact to minimize and one to maximize").Fix("choose one"))
	}
	if o.objective() != nil && o.Goal == "" {
		faults = append(faults, usage("there is no run to improve").Fix("say with --goal what it must reach"))
	}
	if o.Time < 0 || o.Ticks < 0 {
		faults = append(faults, usage("the budget is negative").Fix("write --time 30s or --ticks 100000"))
	}
	if o.Workers < 0 || o.Workers > maxWorkers {
		faults = append(faults, usage("there are %d workers", o.Workers).Fix("use 1 to %d", maxWorkers))
	}
	if o.MemoryMB != 0 && o.MemoryMB < leastMemoryMB {
		faults = append(faults, usage("the memory is %d MB", o.MemoryMB).Fix("use %d or more", leastMemoryMB))
	}
	return errors.Join(faults...)
}

func validateForm(form string) error {
	e, err := expect.Parse(form)
	if err == nil && e.NeedsFrame() {
		return usage("%s needs a frame, and a search draws none", form).
			Fix("ask for a fact, an entity's field or place in the world, an event or a text of the UI")
	}
	return err
}

// factName takes a fact's name with or without the "state:" of an expectation.
func factName(text string) string { return strings.TrimPrefix(text, "state:") }

func (o *Options) objective() *search.Objective {
	switch {
	case o.Minimize != "":
		return &search.Objective{Fact: factName(o.Minimize), Sign: 1}
	case o.Maximize != "":
		return &search.Objective{Fact: factName(o.Maximize), Sign: -1}
	}
	return nil
}

func (o *Options) budget() search.Budget {
	if o.Time == 0 && o.Ticks == 0 {
		return search.Budget{Time: defaultTime}
	}
	return search.Budget{Ticks: o.Ticks, Time: o.Time}
}

// shrinkBudget returns the budget for shrinking each of so many results.
func (o *Options) shrinkBudget(results int) (each search.Budget) {
	whole := o.budget()
	if whole.Ticks > 0 {
		each.Ticks = max(whole.Ticks/2/results, 200_000)
	}
	if whole.Time > 0 {
		each.Time = max(whole.Time/4/time.Duration(results), 5*time.Second)
	}
	return each
}

func (o *Options) workers() int { return cmp.Or(o.Workers, min(runtime.GOMAXPROCS(0), maxWorkers)) }

func (o *Options) say(line string) {
	if o.Say != nil {
		o.Say(line)
	}
}

// config returns what the search itself needs of the options.
func (o *Options) config() search.Config {
	config := search.Config{
		Seed: *cmp.Or(o.Start.Seed, new(uint64(1))), Goal: o.Goal, Invariants: slices.Clone(o.Invariants),
		Objective: o.objective(), KeepGoing: o.KeepGoing,
		Budget: o.budget(), Memory: cmp.Or(o.MemoryMB, defaultMemoryMB) << 20, Progress: o.Progress,
	}
	for _, hint := range o.Hints {
		config.Hints = append(config.Hints, factName(hint))
	}
	return config
}
