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
	user = slices.Concat(named(goflags, "gcflags", "ldflags"), user)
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

// WithTag returns the user's flags with one more build tag. The go command keeps only the last -tags, so the new one
// repeats the tags that were in force, which may be those of GOFLAGS.
func WithTag(goflags string, user []string, tag string) []string {
	var list string
	all := slices.Concat(named(goflags, "tags"), user)
	for i, flag := range all {
		name, value, joined := strings.Cut(strings.TrimLeft(flag, "-"), "=")
		if name == "tags" && joined {
			list = value
		} else if name == "tags" && i+1 < len(all) {
			list = all[i+1]
		}
	}
	tags := strings.Fields(strings.ReplaceAll(list, ",", " ")) // the go command takes either between them
	return append(slices.Clip(user), "-tags="+strings.Join(append(tags, tag), ","))
}

// named returns those of GOFLAGS that ours would cancel, by their names. The go command reads the others itself, and
// passes over any that are meant for go test.
func named(goflags string, names ...string) (flags []string) {
	for _, match := range word.FindAllStringSubmatch(goflags, -1) {
		flag := match[1] + match[2] + match[3]
		if name, _, _ := strings.Cut(strings.TrimLeft(flag, "-"), "="); slices.Contains(names, name) {
			flags = append(flags, flag)
		}
	}
	return flags
}
