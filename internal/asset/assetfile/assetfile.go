// Package assetfile has the steps that the readers of formats share, for files that name other files.
package assetfile

import (
	"io/fs"
	"strings"

	"github.com/ogkernel/ogkernel/plugins/asset"
	"github.com/ogkernel/ogkernel/plugins/fault"
)

// ReadJSON reads a file and decodes it.
func ReadJSON(fsys fs.FS, name string, into any) error {
	text, err := asset.ReadText(fsys, name)
	if err != nil {
		return err
	}
	return asset.DecodeJSON(name, text, into)
}

// Exists reports whether there is a file of that name.
func Exists(fsys fs.FS, name string) bool {
	_, err := fs.Stat(fsys, name)
	return err == nil
}

// Split divides a path such as "world.ldtk#Cave" into a file and the name of a part of it. A "#" counts only after
// the given extension, so files may have one in their names.
func Split(path, extension string) (file, part string) {
	if i := strings.LastIndexByte(path, '#'); i >= 0 && asset.Ext(path[:i]) == extension {
		return path[:i], path[i+1:]
	}
	return path, ""
}

// Via returns the faults of a file that another one led to. Each then ends with the role that it has there, such as
// "a page of title.fnt".
func Via(err error, role string) (faults []error) {
	for _, f := range fault.List(err) {
		f.Message += " (" + role + ")"
		faults = append(faults, f)
	}
	return faults
}
