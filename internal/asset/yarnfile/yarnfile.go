// Package yarnfile reads dialogue from an assets folder: a .yarn file, a .yarnproject of several,
// and their translations.
package yarnfile

import (
	"bytes"
	"encoding/csv"
	"errors"
	"io/fs"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/ogkernel/ogkernel/internal/asset/assetfile"
	"github.com/ogkernel/ogkernel/internal/folder"
	"github.com/ogkernel/ogkernel/internal/yarn"
	"github.com/ogkernel/ogkernel/plugins/asset"
	"github.com/ogkernel/ogkernel/plugins/fault"
)

// Load compiles a file or a project, given the signatures of the game's functions as far as they are known.
func Load(fsys fs.FS, name string, functions map[string]yarn.Signature) (*yarn.Program, error) {
	paths := []string{name}
	if asset.Ext(name) == ".yarnproject" {
		var err error
		paths, err = listProject(fsys, name)
		if err != nil {
			return nil, err
		}
	}
	var sources []yarn.Source
	for _, path := range paths {
		text, err := asset.ReadText(fsys, path)
		if err != nil {
			return nil, err
		}
		sources = append(sources, yarn.Source{Path: path, Text: string(text)})
	}
	return yarn.Compile(sources, functions)
}

// InProject reports whether a project in or above a file's folder lists it.
func InProject(fsys fs.FS, name string) bool {
	for dir := name; dir != "."; {
		dir = path.Dir(dir)
		entries, _ := fs.ReadDir(fsys, dir)
		for _, entry := range entries {
			if asset.Ext(entry.Name()) != ".yarnproject" {
				continue
			}
			if paths, _ := listProject(fsys, path.Join(dir, entry.Name())); slices.Contains(paths, name) {
				return true
			}
		}
	}
	return false
}

// listProject returns the files in and under a project's folder that it names, in order.
func listProject(fsys fs.FS, name string) (paths []string, err error) {
	project := struct{ SourceFiles, ExcludeFiles []string }{SourceFiles: []string{"**/*.yarn"}}
	if err := assetfile.ReadJSON(fsys, name, &project); err != nil {
		return nil, err
	}
	dir := path.Dir(name)
	included, excluded := matcher(dir, project.SourceFiles), matcher(dir, project.ExcludeFiles)
	for file, err := range folder.Files(fsys, dir) {
		if errors.Is(err, fs.ErrPermission) { // a broken link says so only if it is a script, when that is loaded
			return nil, err
		}
		if included(file.Path) && !excluded(file.Path) {
			paths = append(paths, file.Path)
		}
	}
	if paths == nil {
		err = fault.New("yarn-project", "its sourceFiles match no file").At(name, 0).
			Fix("name files in or under its folder")
	}
	return paths, err
}

var wildcards = strings.NewReplacer(`\*\*/`, `(.*/)?`, `\*\*`, `.*`, `\*`, `[^/]*`, `\?`, `[^/]`)

// matcher returns a test for patterns in which * stands for part of a name, and ** for any folders.
func matcher(dir string, patterns []string) func(file string) bool {
	var alternatives []string
	for _, pattern := range patterns {
		quoted := regexp.QuoteMeta(strings.ToValidUTF8(path.Join(dir, asset.Clean(pattern)), "?"))
		alternatives = append(alternatives, wildcards.Replace(quoted))
	}
	all, err := regexp.Compile(`(?i)^(` + strings.Join(alternatives, "|") + `)$`)
	return func(file string) bool { return err == nil && all.MatchString(file) }
}

// TranslationPath returns where the lines of a file or a project are kept in a language.
func TranslationPath(name, tag string) string {
	return strings.TrimSuffix(name, path.Ext(name)) + "." + tag + ".csv"
}

// LoadTranslation reads a table with the columns id and text, as Yarn Spinner's tools export it.
// One that does not exist is empty.
func LoadTranslation(fsys fs.FS, name string) (map[string]string, error) {
	if _, err := fs.Stat(fsys, name); errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	text, err := asset.ReadText(fsys, name)
	if err != nil {
		return nil, err
	}
	rows, err := csv.NewReader(bytes.NewReader(text)).ReadAll()
	if malformed, ok := errors.AsType[*csv.ParseError](err); ok {
		return nil, fault.New("yarn-translation", "%w", malformed.Err).At(name, malformed.Line).Fix(tableFix)
	}
	id, said := column(rows, "id"), column(rows, "text")
	if id < 0 || said < 0 {
		return nil, fault.New("yarn-translation", "its first row does not name the columns id and text").At(name, 1).
			Fix(tableFix)
	}
	table := map[string]string{}
	for _, row := range rows[1:] {
		table["line:"+strings.TrimPrefix(strings.TrimSpace(row[id]), "line:")] = row[said]
	}
	return table, nil
}

const tableFix = "save it as CSV with commas between the columns, and quotes round any text that has one"

func column(rows [][]string, name string) int {
	if len(rows) == 0 {
		return -1
	}
	return slices.IndexFunc(rows[0], func(cell string) bool { return strings.EqualFold(strings.TrimSpace(cell), name) })
}
