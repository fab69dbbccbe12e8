// Package script reads and writes command scripts: steps of the form
// "t:action[:arg...]" joined by ";", where t is in simulated seconds.
package script

import (
	"errors"
	"math"
	"regexp"
	"strconv"
	"strings"
	"unicode"

	"github.com/ogkernel/ogkernel/plugins/fault"
)

// Limits on one script.
const (
	MaxBytes   = 4 << 20
	MaxSeconds = 1e7
)

// Step is one action and its time.
type Step struct {
	At     float64  `json:"at"` // simulated seconds from the moment of scheduling
	Action string   `json:"action"`
	Args   []string `json:"args,omitempty"`
}

// Ticks returns the step's time in ticks.
func (s Step) Ticks(rate int) uint64 { return uint64(math.Round(s.At * float64(rate))) }

// Rest returns the arguments from the nth on as the one text that they were
// split from, for actions whose last argument may hold colons.
func (s Step) Rest(n int) string { return strings.Join(s.Args[min(n, len(s.Args)):], ":") }

// Parse reads a script. One malformed step refuses all of it; the error names
// every such step.
func Parse(text string) ([]Step, error) {
	if len(text) > MaxBytes {
		return nil, malformed("the script is %d bytes", len(text)).Fix("split it into scripts of at most %d", MaxBytes)
	}
	split, err := fields(text)
	if err != nil {
		return nil, err
	}
	var steps []Step
	var faults []error
	earliest := 0.0
	for i, parts := range split {
		step, err := timed(parts, earliest)
		if err != nil {
			err.Message = "step " + strconv.Itoa(i+1) + ", " + strconv.Quote(strings.Join(parts, ":")) + ": " + err.Message
			faults = append(faults, err)
			continue
		}
		steps, earliest = append(steps, step), step.At
	}
	if faults != nil {
		return nil, errors.Join(faults...)
	}
	return steps, nil
}

// ParseCall reads one step that has no time, as --setup takes it.
func ParseCall(text string) (Step, error) {
	split, err := fields(text)
	if err != nil {
		return Step{}, err
	}
	if len(split) != 1 {
		return Step{}, malformed("%q is not one action", text).Fix(`write action[:arg...], and \; for a semicolon`)
	}
	step, bad := call(split[0])
	if bad != nil {
		return Step{}, bad
	}
	return step, nil
}

func timed(parts []string, earliest float64) (Step, *fault.Error) {
	at, err := strconv.ParseFloat(strings.TrimSpace(parts[0]), 64)
	switch {
	case err != nil || len(parts) < 2:
		return Step{}, malformed("it does not start with a time and an action").Fix("write seconds:action[:arg...], such as 0.5:key_down:Space")
	case !(at >= 0 && at <= MaxSeconds):
		return Step{}, malformed("its time is out of range").Fix("use 0 to %.0f seconds", MaxSeconds)
	case at < earliest:
		return Step{}, malformed("its time is before the %g of the step before", earliest).Fix("put the steps in order of time")
	}
	step, bad := call(parts[1:])
	step.At = at
	return step, bad
}

var actionName = regexp.MustCompile(`^[a-z_][a-z0-9_]*$`)

func call(parts []string) (Step, *fault.Error) {
	if !actionName.MatchString(parts[0]) {
		return Step{}, malformed("%q is not the name of an action", parts[0]).Fix("use lower-case letters, digits and _; the action help lists them all")
	}
	step := Step{Action: parts[0]}
	if len(parts) > 1 {
		step.Args = parts[1:]
	}
	return step, nil
}

// fields splits text into steps and each step at its colons. It drops blank
// steps and unescaped space around a step, and removes the escapes.
func fields(text string) ([][]string, error) {
	var (
		steps   [][]string
		parts   []string
		part    []rune
		kept    int // how much of part is left once trailing space is cut
		escaped bool
	)
	endStep := func() {
		if len(parts) > 0 || kept > 0 {
			steps = append(steps, append(parts, string(part[:kept])))
		}
		parts, part, kept = nil, part[:0], 0
	}
	for _, r := range strings.TrimPrefix(text, "\ufeff") {
		switch {
		case escaped:
			part, kept, escaped = append(part, r), len(part)+1, false
		case r == '\\':
			escaped = true
		case r == ';':
			endStep()
		case r == ':':
			parts, part, kept = append(parts, string(part)), part[:0], 0
		case !unicode.IsSpace(r):
			part, kept = append(part, r), len(part)+1
		case len(parts) > 0 || len(part) > 0:
			part = append(part, r)
		}
	}
	if escaped {
		return nil, malformed("the script ends in a backslash").Fix(`write \\ for a backslash`)
	}
	endStep()
	return steps, nil
}

func malformed(format string, args ...any) *fault.Error {
	return fault.New("script-malformed", format, args...)
}
