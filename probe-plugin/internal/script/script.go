// Package script reads and writes command scripts: steps of the form
// "t:action[:arg...]" joined by ";", where t is in simulated seconds.
package script

import (
	"errors"
	"fmt"
	"math"
	"reflect"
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

// Version is the newest grammar that Parse reads. A script may begin "version = 1;",
// and is of version 1 if it does not.
const Version = 1

var header = regexp.MustCompile(`^version\s*=\s*(\d{1,9})$`)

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

// Numbers reads an argument of finite numbers joined by commas, or returns nil.
func Numbers[F float32 | float64](text string) (all []F) {
	for field := range strings.SplitSeq(text, ",") {
		n, err := strconv.ParseFloat(strings.TrimSpace(field), reflect.TypeFor[F]().Bits())
		if err != nil || !(math.Abs(n) <= math.MaxFloat32) {
			return nil
		}
		all = append(all, F(n))
	}
	return all
}

// Parse reads a script. One malformed step refuses all of it; the error names
// every such step.
func Parse(text string) ([]Step, error) {
	if len(text) > MaxBytes {
		return nil, malformed("the script is %d bytes", len(text)).
			Fix("split it into scripts of at most %d", MaxBytes)
	}
	if strings.HasPrefix(text, "\xff\xfe") || strings.HasPrefix(text, "\xfe\xff") {
		return nil, malformed("the script is in UTF-16").Fix("save it as UTF-8")
	}
	split, err := fields(text)
	if err != nil {
		return nil, err
	}
	split, err = afterHeader(split)
	if err != nil {
		return nil, err
	}
	var steps []Step
	var faults []error
	earliest := 0.0
	for i, parts := range split {
		step, err := timed(parts, earliest)
		if err != nil {
			err.Message = fmt.Sprintf("step %d, %q: %s", i+1, strings.Join(parts, ":"), err.Message)
			faults = append(faults, err)
			continue
		}
		steps = append(steps, step)
		earliest = step.At
	}
	if faults != nil {
		return nil, errors.Join(faults...)
	}
	return steps, nil
}

func afterHeader(steps [][]string) ([][]string, error) {
	if len(steps) == 0 {
		return nil, nil
	}
	match := header.FindStringSubmatch(strings.Join(steps[0], ":"))
	if match == nil {
		return steps, nil
	}
	if version, _ := strconv.Atoi(match[1]); version > Version { // nine digits fit
		return nil, fault.New("script-version", "the script is of version %d, and this ogkernel reads up to %d",
			version, Version).
			Fix("use a newer ogkernel")
	}
	return steps[1:], nil
}

// ParseCall reads one step that has no time, as --setup takes it.
func ParseCall(text string) (Step, error) {
	split, err := fields(text)
	if err != nil {
		return Step{}, err
	}
	if len(split) != 1 {
		return Step{}, malformed("%q is not one action", text).
			Fix(`write action[:arg...], and \; for a semicolon`)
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
		return Step{}, malformed("it does not start with a time and an action").
			Fix("write seconds:action[:arg...], such as 0.5:key_down:Space")
	case !(at >= 0 && at <= MaxSeconds):
		return Step{}, malformed("its time is out of range").Fix("use 0 to %.0f seconds", MaxSeconds)
	case at < earliest:
		return Step{}, malformed("its time is before the %g of the step before", earliest).
			Fix("put the steps in order of time")
	}
	if next := nextStep.FindString(strings.Join(parts, ":")); next != "" {
		return Step{}, malformed("it runs on into the line %q", strings.TrimSpace(next)).Fix("end each step with ;")
	}
	step, bad := call(parts[1:])
	step.At = at
	return step, bad
}

var (
	actionName = regexp.MustCompile(`^[a-z_][a-z0-9_]*$`)
	nextStep   = regexp.MustCompile(`\n\s*[\d.]+:[a-z_]+`)
)

func call(parts []string) (Step, *fault.Error) {
	if !actionName.MatchString(parts[0]) {
		return Step{}, malformed("%q is not the name of an action", parts[0]).
			Fix("use lower-case letters, digits and _; the action help lists them all")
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
