package main

import (
	"fmt"
	"slices"
	"strings"
)

// allowList is the skips that do not fail a run. A test is allowed with its subtests, and only for the reason
// listed, with which its own must start. A package or a test may be "*".
type allowList []skip

// parseAllowList reads lines of a package, a test and a reason. A line that starts with # is a comment.
func parseAllowList(path, text string) (allowList, error) {
	var list allowList
	for i, line := range strings.Split(text, "\n") {
		words := strings.Fields(line)
		switch {
		case len(words) == 0 || strings.HasPrefix(words[0], "#"):
		case len(words) < 3:
			return nil, fmt.Errorf("%s:%d: write a package, a test, and the reason that it gives", path, i+1)
		default:
			list = append(list, skip{words[0], words[1], strings.Join(words[2:], " ")})
		}
	}
	return list, nil
}

func (l allowList) allows(s skip) bool {
	return slices.ContainsFunc(l, func(allowed skip) bool {
		samePackage := allowed.pkg == "*" || allowed.pkg == shortName(s.pkg)
		sameTest := allowed.test == "*" || strings.HasPrefix(s.test+"/", allowed.test+"/")
		return samePackage && sameTest && strings.HasPrefix(s.reason, allowed.reason)
	})
}
