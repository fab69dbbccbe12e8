package playtest

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/BurntSushi/toml"

	"github.com/ogkernel/ogkernel/internal/tomlfile"
	"github.com/ogkernel/ogkernel/plugins/fault"
)

// formatVersion is the newest version of the playtest file that Load reads.
const formatVersion = 1

// Load reads the playtests in files, and in the TOML files in and below folders.
// One that gives no name has its file's. All files' errors come at once.
func Load(paths ...string) ([]Playtest, error) {
	var all []Playtest
	var faults []error
	for _, root := range paths {
		err := filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
			switch {
			case err != nil:
				return fault.New("playtest-missing", "%w", err).
					Fix("put playtests in the tests folder beside the manifest, or name their files")
			case path != root && (strings.HasPrefix(entry.Name(), ".") || entry.Name() == "testdata"):
				if entry.IsDir() {
					return fs.SkipDir
				}
			case !entry.IsDir() && (path == root || strings.EqualFold(filepath.Ext(path), ".toml")):
				p, err := loadFile(path)
				all = append(all, p)
				faults = append(faults, err)
			}
			return nil
		})
		faults = append(faults, err)
	}
	if err := errors.Join(faults...); err != nil {
		return nil, err
	}
	return all, nil
}

func loadFile(path string) (Playtest, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return Playtest{}, fault.New("playtest-missing", "%w", err)
	}
	return parse(path, data)
}

func parse(path string, data []byte) (Playtest, error) {
	var described struct {
		Playtest
		Set settings // in place of the Playtest's, since a file may give a table
	}
	file, err := tomlfile.Parse(path, data)
	if err != nil {
		return Playtest{}, err
	}
	if _, err := file.TakeVersion("playtest", formatVersion); err != nil {
		return Playtest{}, err
	}
	err = file.Decode(file.Values, &described)
	p := described.Playtest
	p.Set = described.Set
	p.File = path
	p.Name = cmp.Or(p.Name, strings.TrimSuffix(filepath.Base(path), filepath.Ext(path)))
	return p, errors.Join(err, p.validate(file.Locate))
}

// settings are manifest overrides, each "KEY=VALUE".
type settings []string

// UnmarshalTOML reads a list of "KEY=VALUE" or a table.
func (s *settings) UnmarshalTOML(value any) error {
	if table, ok := value.(map[string]any); ok {
		return s.flatten("", table)
	}
	list, ok := value.([]any)
	for _, item := range list {
		setting, _ := item.(string)
		*s = append(*s, setting)
		ok = ok && strings.Contains(setting, "=")
	}
	if !ok {
		return errors.New(`write a table, or an array of "KEY=VALUE"`)
	}
	return nil
}

func (s *settings) flatten(prefix string, table map[string]any) error {
	for _, key := range slices.Sorted(maps.Keys(table)) {
		if inner, ok := table[key].(map[string]any); ok {
			if err := s.flatten(prefix+key+".", inner); err != nil {
				return err
			}
			continue
		}
		text, err := toml.Marshal(table[key])
		if err != nil {
			return err
		}
		*s = append(*s, fmt.Sprintf("%s%s=%s", prefix, key, text))
	}
	return nil
}
