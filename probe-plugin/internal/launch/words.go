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

// Typed returns a command as it is typed into a shell.
func Typed(command []string) string {
	words := make([]string, len(command))
	for i, word := range command {
		words[i] = word
		if strings.ContainsAny(word, " \t\n'\"\\$`!*?&|;<>()[]{}#~") {
			words[i] = "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
		}
	}
	return strings.Join(words, " ")
}
