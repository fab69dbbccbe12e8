// Package overlay has the go command see files in place of, or besides, those on disk.
package overlay

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
)

// Files holds their contents by their absolute paths.
type Files map[string][]byte

// Flag writes the files into a folder, and returns the go command's flag for them.
func (f Files) Flag(dir string) (string, error) {
	faults := []error{os.MkdirAll(dir, 0o777)}
	replace := map[string]string{}
	for i, path := range slices.Sorted(maps.Keys(f)) {
		replace[path] = filepath.Join(dir, fmt.Sprintf("%d-%s.txt", i, filepath.Base(path)))
		faults = append(faults, os.WriteFile(replace[path], f[path], 0o666))
	}
	index := filepath.Join(dir, "overlay.json")
	text, _ := json.Marshal(map[string]map[string]string{"Replace": replace})
	return "-overlay=" + index, errors.Join(append(faults, os.WriteFile(index, text, 0o666))...)
}
