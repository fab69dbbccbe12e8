// Package golist reads what `go list -json` says of packages.
package golist

import (
	"bytes"
	"encoding/json"
	"strings"
)

// Fields is the flag that has `go list` print a [Package].
const Fields = "-json=Dir,ImportPath,Name,GoFiles,IgnoredGoFiles,CgoFiles,CFiles,EmbedFiles,Imports,ImportMap,Module"

// Package is one package of a listing.
type Package struct {
	Dir, ImportPath, Name string
	Export                string // only with -export

	GoFiles, IgnoredGoFiles, CgoFiles, CFiles, EmbedFiles []string

	Imports   []string
	ImportMap map[string]string
	Module    *struct {
		GoMod, Version string
		Replace        *struct{ Version string }
	}
}

// Decode reads a listing. With -deps, each package comes after those that it imports.
func Decode(listing []byte) ([]Package, error) {
	var all []Package
	for decoder := json.NewDecoder(bytes.NewReader(listing)); decoder.More(); {
		var p Package
		if err := decoder.Decode(&p); err != nil {
			return nil, err
		}
		all = append(all, p)
	}
	return all, nil
}

// Editable reports whether a package is neither in the standard library nor in the module cache.
func (p Package) Editable() bool {
	m := p.Module
	return m != nil && (m.Version == "" || m.Replace != nil && m.Replace.Version == "")
}

// IsSource reports whether a file of that name is compiled into its folder's package.
func IsSource(name string) bool {
	return strings.HasSuffix(name, ".go") && !strings.HasSuffix(name, "_test.go") && name[0] != '.' && name[0] != '_'
}
