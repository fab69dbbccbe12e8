// Package inventory finds the assets that a game names, and loads each as a run would.
package inventory

import (
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"
	"time"

	"github.com/ogkernel/ogkernel/internal/folder"
	"github.com/ogkernel/ogkernel/plugins/asset"
	"github.com/ogkernel/ogkernel/plugins/fault"
)

// Name is a mention of an asset. A path with a "*" stands for the files that match it.
type Name struct {
	Path string
	File string // where it is mentioned, if that is known
	Line int
	// Maybe says that it may be the name of something else, and so need not exist.
	Maybe bool
}

// Item is one file of the assets folder.
type Item struct {
	Path      string `json:"path"`
	Kind      string `json:"kind"`
	Bytes     int64  `json:"bytes"`
	Memory    int64  `json:"memory,omitempty"` // bytes once decoded, for pictures and sounds
	Triangles int    `json:"triangles,omitempty"`
	Detail    string `json:"detail,omitempty"`
	Named     bool   `json:"named"` // by the game, or by an asset that is
	Broken    bool   `json:"broken,omitempty"`

	Began, Ended time.Time `json:"-"` // its loading

	uses []Name
	err  error
}

// Inventory is the faults that [Take] found.
type Inventory struct {
	Errors   []*fault.Error // of assets that are named
	Warnings []*fault.Error // of files that nothing is seen to name
}

// Files lists the assets folder. What cannot be read is listed too, so that loading it says why.
func Files(fsys fs.FS) (files []string) {
	for file := range folder.Files(fsys, ".") {
		files = append(files, file.Path)
	}
	return files
}

// Load loads all the files, since a game may make a path up as it runs, and calls
// progress after each.
func Load(fsys fs.FS, files []string, progress func()) (items []*Item) {
	for _, file := range slices.Sorted(slices.Values(files)) {
		began := time.Now()
		item := load(fsys, file)
		item.Began = began
		item.Ended = time.Now()
		items = append(items, item)
		progress()
	}
	return items
}

// Take marks the items that the names lead to, which must be there and whole.
func Take(fsys fs.FS, loaded []*Item, names []Name) Inventory {
	items := map[string]*Item{}
	for _, item := range loaded {
		items[item.Path] = item
	}
	var inv Inventory
	missing := map[string]bool{}
	parts := map[string]*Item{} // such as "world.ldtk#Cave", each with its file
	for queue := expand(names, loaded); len(queue) > 0; queue = queue[1:] {
		name := queue[0]
		if file := fileOf(name.Path); file != name.Path && items[name.Path] == nil {
			parts[name.Path] = items[file]
			name.Path = file
		}
		switch item := items[name.Path]; {
		case item != nil && !item.Named:
			item.Named = true
			queue = append(queue, item.uses...)
		case item == nil && !name.Maybe && !missing[name.Path]:
			missing[name.Path] = true
			inv.Errors = append(inv.Errors, absent(fsys, name)...)
		}
	}
	for _, part := range slices.Sorted(maps.Keys(parts)) {
		if file := parts[part]; file != nil && !file.Broken {
			inv.Errors = append(inv.Errors, fault.List(checkPart(fsys, part))...)
		}
	}
	for _, item := range loaded {
		if item.Named {
			inv.Errors = append(inv.Errors, fault.List(item.err)...)
		} else {
			inv.Warnings = append(inv.Warnings, fault.List(item.err)...)
		}
	}
	return inv
}

// expand cleans the names, and replaces patterns by their files. Some need not be
// files: what plugins publish, and the targets of cameras and videos, such as "view:map".
func expand(names []Name, items []*Item) (plain []Name) {
	for _, name := range names {
		name.Path = asset.Clean(name.Path)
		name.Maybe = name.Maybe || strings.HasPrefix(name.Path, "@") || path.Ext(name.Path) == ""
		if strings.Contains(name.Path, "*") {
			name.Path = fileOf(name.Path) // whose part is made up as the game runs
		}
		if !strings.Contains(name.Path, "*") {
			plain = append(plain, name)
			continue
		}
		for _, item := range items {
			if matched, _ := path.Match(name.Path, item.Path); matched { // a malformed pattern names nothing
				plain = append(plain, Name{Path: item.Path})
			}
		}
	}
	return plain
}

// absent says why a name is not among the files, at the place that names it.
func absent(fsys fs.FS, name Name) []*fault.Error {
	_, err := asset.Read(fsys, name.Path)
	faults := fault.List(err)
	for _, f := range faults {
		if name.File != "" {
			f.Message = name.Path + ": " + f.Message
			f.File, f.Line = name.File, name.Line
		}
	}
	return faults
}
