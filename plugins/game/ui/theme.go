package ui

import (
	_ "embed"
	"errors"
	"io/fs"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/ogkernel/ogkernel/internal/tomlfile"
	"github.com/ogkernel/ogkernel/plugins/asset"
	"github.com/ogkernel/ogkernel/plugins/fault"
)

// themeVersion is the version of the theme format.
const themeVersion = 1

//go:embed default.toml
var defaultSource []byte

var defaultTheme = sync.OnceValue(func() *theme {
	t, err := parseTheme("default.toml", defaultSource, &theme{})
	if err != nil {
		panic(err)
	}
	return t
})

var themes = asset.NewLoader(func(fsys fs.FS, path string) (*theme, error) {
	data, err := asset.Read(fsys, path)
	if err != nil {
		return nil, err
	}
	return parseTheme(path, data, defaultTheme())
})

// theme is a stack of style sheets, the default at the bottom.
type theme struct {
	height float32  // of the surface that the lengths are meant for; 0 for any
	fonts  []string // the font lists that name files, to be read before any menu needs them
	colors map[string]string
	rules  map[selector][]rule
}

// selector is a widget kind or a class, alone or in one state.
type selector struct {
	name  string
	state flags
}

// rule is one table of a sheet, kept as written so that it changes only the keys
// that it has.
type rule struct {
	file  *tomlfile.File
	path  []string
	table map[string]any
}

// stateTables are the sub-tables of a style, in the order in which they apply.
var stateTables = []selector{
	{"checked", checked}, {"selected", selected}, {"droppable", droppable}, {"hover", hovered},
	{"focus", focused}, {"pressed", pressed}, {"disabled", disabled},
}

var colorKeys = []string{"fill", "borderColor", "shadow", "color", "textShadow"}

// parseTheme lays a file over a theme, and reports all of the file's faults.
func parseTheme(name string, data []byte, under *theme) (*theme, error) {
	file, err := tomlfile.Parse(name, data)
	if err != nil {
		return nil, err
	}
	t := &theme{height: under.height, colors: map[string]string{}, rules: map[selector][]rule{}}
	maps.Copy(t.colors, under.colors)
	maps.Copy(t.rules, under.rules)

	if _, err := file.TakeVersion("theme", themeVersion); err != nil {
		return nil, err
	}
	var errs []error
	var added []rule
	for _, key := range file.Keys(file.Values) {
		value := file.Values[key]
		table, isTable := value.(map[string]any)
		switch {
		case key == "height":
			errs = append(errs, file.Decode(value, &t.height, key))
			if t.height != 0 && t.height < 1 {
				errs = append(errs, file.Locate(fault.New("theme-invalid", "the height is %v", t.height).
					Fix("write the height of the surface that the lengths are for, such as 720"), key))
			}
		case !isTable:
			errs = append(errs, file.Locate(fault.New("theme-invalid", "%s is outside any style", key).
				Fix("move it into a table, such as [screen] or [button]"), key))
		case key == "colors":
			for _, name := range file.Keys(table, key) {
				errs = append(errs, file.Decode(table[name], new(color), key, name))
				t.colors[name], _ = table[name].(string)
			}
		default:
			added = append(added, t.add(file, key, table)...)
		}
	}
	for _, r := range added {
		var s style
		errs = append(errs, t.apply(r, &s))
		if strings.Contains(s.Font, ".") && !slices.Contains(t.fonts, s.Font) {
			t.fonts = append(t.fonts, s.Font)
		}
	}
	if err := errors.Join(errs...); err != nil {
		return nil, err
	}
	return t, nil
}

// add files one style and its states, and returns their rules.
func (t *theme) add(file *tomlfile.File, name string, table map[string]any) []rule {
	var added []rule
	put := func(state flags, r rule) {
		key := selector{name, state}
		t.rules[key] = append(slices.Clip(t.rules[key]), r)
		added = append(added, r)
	}
	plain := maps.Clone(table)
	put(0, rule{file, []string{name}, plain})
	for _, state := range stateTables {
		if sub, ok := table[state.name].(map[string]any); ok {
			delete(plain, state.name)
			put(state.state, rule{file, []string{name, state.name}, sub})
		}
	}
	return added
}

func (t *theme) apply(r rule, s *style) error {
	var errs []error
	table := maps.Clone(r.table)
	for _, key := range colorKeys {
		name, isText := table[key].(string)
		if !isText || strings.HasPrefix(name, "#") {
			continue
		}
		table[key] = t.colors[name]
		if t.colors[name] == "" {
			delete(table, key)
			errs = append(errs, r.file.Locate(fault.New("theme-unknown-color", "no colour is named %q", name).
				Fix(`write "#rrggbb", add it to [colors], or use one of %s`,
					strings.Join(slices.Sorted(maps.Keys(t.colors)), ", ")),
				append(slices.Clip(r.path), key)...))
		}
	}
	return errors.Join(append(errs, r.file.Decode(table, s, r.path...))...)
}

// resolve works out the style of a kind with classes, separated by spaces, in a
// state. It also returns the classes that the theme lacks.
func (t *theme) resolve(kind, classes string, state flags) (s *style, unknown []string) {
	s = &style{Opacity: 1}
	names := strings.Fields(kind + " " + classes)
	layer := func(state flags) {
		for _, name := range names {
			for _, r := range t.rules[selector{name, state}] {
				_ = t.apply(r, s) // parseTheme has reported its faults
			}
		}
	}
	layer(0)
	for _, table := range stateTables {
		if state&table.state != 0 {
			layer(table.state)
		}
	}
	for class := range strings.FieldsSeq(classes) {
		if t.rules[selector{name: class}] == nil {
			unknown = append(unknown, class)
		}
	}
	return s, unknown
}
