package watch

import (
	"path/filepath"
	"slices"
)

// maxNames bounds the names of one file, of which links that lead to their own folder would make no end.
const maxNames = 64

// links maps symbolic links to where they lead. The system reports a change only by the name of the folder that is
// watched, while a game may have read the file by any of its names.
type links map[string]string

// names returns the paths that lead to a file, beginning with the one given.
func (l links) names(path string) []string {
	names := []string{path}
	for i := 0; i < len(names) && len(names) < maxNames; i++ {
		for link, target := range l {
			rest, inside := within(target, names[i])
			if name := filepath.Join(link, rest); inside && !slices.Contains(names, name) {
				names = append(names, name)
			}
		}
	}
	return names
}

// within returns a path as it is written from a folder, if it is that folder or lies in it.
func within(folder, path string) (string, bool) {
	relative, err := filepath.Rel(folder, path)
	return relative, err == nil && filepath.IsLocal(relative)
}
