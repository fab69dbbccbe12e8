package fault

import (
	"slices"
	"strings"
)

// maxListed is how many names a suggestion spells out before it says "...".
const maxListed = 12

// Suggest returns the fix for an unknown name: the nearest known one if any is
// plausibly what was meant, else a list of them.
func Suggest(name string, known []string) string {
	known = slices.Compact(slices.Sorted(slices.Values(known)))
	nearest := ""
	least := len(name)/3 + 2
	for _, k := range known {
		if max(len(k)-len(name), len(name)-len(k)) >= least {
			continue
		}
		if d := distance(strings.ToLower(name), strings.ToLower(k)); d < least {
			nearest = k
			least = d
		}
	}
	if longer := completions(name, known); longer != nil && (least > 1 || least == 1 && len(name) < 4) {
		nearest = strings.Join(longer[:min(len(longer), maxListed)], " or ")
	}
	switch {
	case nearest != "":
		return "did you mean " + nearest + "?"
	case len(known) == 0:
		return "remove it"
	case len(known) > maxListed:
		known = append(known[:maxListed], "...")
	}
	return "use one of " + strings.Join(known, ", ")
}

// completions returns the names that end in the word name, as KeyW and og.Sprite do,
// or else those that it abbreviates.
func completions(name string, known []string) (found []string) {
	if name == "" {
		return nil
	}
	word := strings.ToUpper(name[:1]) + name[1:]
	for _, matches := range []func(string) bool{
		func(k string) bool { return strings.HasSuffix(k, word) },
		func(k string) bool {
			return len(name) >= 3 && strings.HasPrefix(strings.ToLower(k), strings.ToLower(name))
		},
	} {
		found = slices.DeleteFunc(slices.Clone(known), func(k string) bool { return !matches(k) })
		if len(found) > 0 {
			return found
		}
	}
	return nil
}

// distance counts the insertions, deletions and substitutions from a to b.
func distance(a, b string) int {
	row := make([]int, len(b)+1)
	for j := range row {
		row[j] = j
	}
	for i := range len(a) {
		diagonal := row[0]
		row[0] = i + 1
		for j := range len(b) {
			substitute := diagonal
			if a[i] != b[j] {
				substitute++
			}
			diagonal = row[j+1]
			row[j+1] = min(substitute, row[j]+1, row[j+1]+1)
		}
	}
	return row[len(b)]
}
