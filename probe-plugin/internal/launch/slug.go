package launch

import (
	"cmp"
	"regexp"
	"strings"
)

var notInSlug = regexp.MustCompile(`[^\pL\pN]+`)

// Slug returns a name as the name of a run's folder: never empty, never a path.
func Slug(name string) string {
	slug := []rune(strings.Trim(notInSlug.ReplaceAllString(strings.ToLower(name), "-"), "-"))
	return cmp.Or(string(slug[:min(len(slug), 60)]), "playtest")
}
