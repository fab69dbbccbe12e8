package main

import (
	"bufio"
	"encoding/json"
	"errors"
	"io"
	"regexp"
	"slices"
	"strings"
)

// event is one line of go test -json.
type event struct{ Action, Package, Test, Output string }

// skip is a test that did not run.
type skip struct{ pkg, test, reason string }

func (s skip) String() string { return shortName(s.pkg) + " " + s.test + " " + s.reason }

func shortName(pkg string) string { return strings.TrimPrefix(pkg, "github.com/ogkernel/ogkernel/") }

// follow prints what go test prints without -v, as it happens: each package's closing line, and all the output of
// whatever fails. It returns the tests that skipped.
func follow(events io.Reader, out io.Writer) ([]skip, error) {
	var skips []skip
	held := map[string][]event{} // by package, the output of what has not ended
	lines := bufio.NewReader(events)
	for {
		line, err := lines.ReadBytes('\n')
		if errors.Is(err, io.EOF) && len(line) == 0 {
			return skips, nil
		}
		if err != nil && !errors.Is(err, io.EOF) {
			return skips, err
		}
		var e event
		if json.Unmarshal(line, &e) != nil {
			e = event{Action: "build-output", Output: string(line)}
		}

		var output string
		switch e.Action {
		case "build-output":
			output = e.Output
		case "output":
			if !strings.HasPrefix(e.Output, "=== ") {
				held[e.Package] = append(held[e.Package], e)
			}
		case "pass", "skip", "fail":
			var own []string
			own, held[e.Package] = take(held[e.Package], e.Test)
			switch {
			case e.Action == "fail":
				output = strings.Join(own, "")
			case e.Test == "" && len(own) > 0:
				output = own[len(own)-1] // the closing line
			case e.Test != "" && e.Action == "skip":
				skips = append(skips, skip{e.Package, e.Test, reasonIn(own)})
			}
		}
		if _, err := io.WriteString(out, output); err != nil {
			return skips, err
		}
	}
}

// take splits off the output of a test. That of a package includes its unfinished tests', which is where a panic or
// a timeout is reported.
func take(held []event, test string) (own []string, rest []event) {
	rest = slices.DeleteFunc(held, func(e event) bool {
		if test != "" && e.Test != test {
			return false
		}
		own = append(own, e.Output)
		return true
	})
	return own, rest
}

var logged = regexp.MustCompile(`^\s+\S+\.go:\d+: (.*)`)

// reasonIn returns the last thing that a test logged, which is what it gave to Skip.
func reasonIn(output []string) string {
	for _, line := range slices.Backward(output) {
		if match := logged.FindStringSubmatch(line); match != nil {
			return match[1]
		}
	}
	return "(no reason given)"
}
