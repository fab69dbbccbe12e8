package build

import (
	"strings"

	"github.com/ogkernel/ogkernel/configs"
)

// toolFlags returns those of GOFLAGS that ours would cancel. The go command reads the others itself, and passes over
// any that are meant for go test.
func toolFlags(goflags string) (flags []string) {
	for _, flag := range strings.Fields(goflags) {
		if name, _, _ := strings.Cut(strings.TrimLeft(flag, "-"), "="); name == "gcflags" || name == "ldflags" {
			flags = append(flags, flag)
		}
	}
	return flags
}

// mergeFlags adds ours to the user's flags. For each package the go command keeps
// only the last -gcflags and -ldflags that match, so ours go into every one.
func mergeFlags(user []string, link string) []string {
	flags := []string{"-gcflags=all=" + configs.Deterministic, "-ldflags=" + link}
	for i := 0; i < len(user); i++ {
		name, value, joined := strings.Cut(user[i], "=")
		ours, ok := map[string]string{"gcflags": configs.Deterministic, "ldflags": link}[strings.TrimLeft(name, "-")]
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
