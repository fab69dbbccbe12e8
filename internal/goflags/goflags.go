// Package goflags joins the engine's flags for the go command to the user's.
package goflags

import (
	"regexp"
	"slices"
	"strings"
)

// word is one of the flags in GOFLAGS. Quotes count only round a whole one, and nothing is escaped.
var word = regexp.MustCompile(`"([^"]*)"|'([^']*)'|(\S+)`)

// Merge returns the user's flags with ours for the compiler and the linker. For each package the go command keeps
// only the last -gcflags and -ldflags that match, so ours go into every one, also those of GOFLAGS.
func Merge(goflags string, user []string, compile, link string) []string {
	user = slices.Concat(toolFlags(goflags), user)
	flags := []string{"-gcflags=all=" + compile, "-ldflags=" + link}
	for i := 0; i < len(user); i++ {
		name, value, joined := strings.Cut(user[i], "=")
		ours, ok := map[string]string{"gcflags": compile, "ldflags": link}[strings.TrimLeft(name, "-")]
		if !ok {
			flags = append(flags, user[i])
			continue
		}
		if !joined && i+1 < len(user) {
			i++
			value = user[i]
		}
		if !strings.Contains(value, ours) {
			value = strings.TrimSpace(value + " " + ours)
		}
		flags = append(flags, name+"="+value)
	}
	return flags
}

// toolFlags returns those of GOFLAGS that ours would cancel. The go command reads the others itself, and passes over
// any that are meant for go test.
func toolFlags(goflags string) (flags []string) {
	for _, match := range word.FindAllStringSubmatch(goflags, -1) {
		flag := match[1] + match[2] + match[3]
		if name, _, _ := strings.Cut(strings.TrimLeft(flag, "-"), "="); name == "gcflags" || name == "ldflags" {
			flags = append(flags, flag)
		}
	}
	return flags
}
