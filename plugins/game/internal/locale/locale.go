// Package locale finds the language of the player at this machine.
package locale

import (
	"cmp"
	"os"
	"strings"
)

// OfPlayer returns the player's language as a tag, such as "pt-BR": the environment's, else the system's, else English.
func OfPlayer() string {
	if name := ofEnvironment(); name != "" {
		return cmp.Or(tag(name), "en")
	}
	return cmp.Or(tag(ofSystem()), "en")
}

// ofEnvironment follows gettext: the first of the list LANGUAGE overrules the locale, unless that is "C".
func ofEnvironment() string {
	name := cmp.Or(os.Getenv("LC_ALL"), os.Getenv("LC_MESSAGES"), os.Getenv("LANG"))
	if name != "" && tag(name) == "" {
		return name
	}
	preferred, _, _ := strings.Cut(os.Getenv("LANGUAGE"), ":")
	return cmp.Or(preferred, name)
}

// tag turns a name such as "de_AT.UTF-8@euro" into "de-AT", and one that is no language into "".
func tag(name string) string {
	if end := strings.IndexAny(name, ".@"); end >= 0 {
		name = name[:end]
	}
	if name == "C" || name == "POSIX" {
		return ""
	}
	return strings.ReplaceAll(name, "_", "-")
}
