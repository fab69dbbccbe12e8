package playtest

import (
	"fmt"
	"path/filepath"
	"runtime"
	"strings"

	"github.com/google/go-cmp/cmp"

	"github.com/ogkernel/ogkernel/probe-plugin/internal/failure"
	"github.com/ogkernel/ogkernel/probe-plugin/protocol"
)

// Result is how a playtest came out.
type Result struct {
	Name    string           `json:"name"`
	File    string           `json:"file,omitempty"`
	Status  protocol.Verdict `json:"status"`
	Seconds float64          `json:"seconds"`
	Checks  Checks           `json:"checks"`
	*Run                     // the first process; nil when it did not get to its end
}

// String lists the failures, or is empty.
func (r Result) String() string {
	var blocks []string
	for _, f := range r.Checks.Failures {
		blocks = append(blocks, f.String())
	}
	return strings.Join(blocks, "\n")
}

// Checks counts a playtest's checks: its scripts' and its Check function's.
type Checks struct {
	Passed    int               `json:"passed"`
	Failed    int               `json:"failed"`
	Unchecked int               `json:"unchecked"`
	Failures  []failure.Failure `json:"failures"`
}

// That checks that something holds, and returns whether it does.
func (c *Checks) That(holds bool, format string, args ...any) bool {
	return c.record(holds, fmt.Sprintf(format, args...))
}

// Equal checks that two values are deeply equal.
func (c *Checks) Equal(what string, got, want any) bool {
	diff := cmp.Diff(want, got)
	return c.record(diff == "", what+" differs (-want +got):\n"+diff)
}

// NoError fails when there is an error. It is not itself a check.
func (c *Checks) NoError(err error) bool { return err == nil || c.record(false, err.Error()) }

// Skip notes a check that could not be made, as when the run was not Rendered.
func (c *Checks) Skip() { c.Unchecked++ }

// record counts a check that its caller's caller made.
func (c *Checks) record(holds bool, message string) bool {
	if holds {
		c.Passed++
		return true
	}
	_, file, line, _ := runtime.Caller(2)
	c.fail(failure.Failure{Message: fmt.Sprintf("%s:%d: %s", filepath.Base(file), line, message)})
	return false
}

func (c *Checks) fail(f failure.Failure) {
	c.Failed += max(1, len(f.Expectations))
	c.Failures = append(c.Failures, f)
}

func (c *Checks) verdict() protocol.Verdict {
	if c.Failed > 0 {
		return protocol.Fail
	}
	return protocol.Pass
}
