// Package page is what the static reports have in common.
package page

import (
	_ "embed"
	"html/template"
	"os"
	"path/filepath"

	"github.com/ogkernel/ogkernel/internal/atomicfile"
)

//go:embed style.css
var style string

// Style returns the style sheet.
func Style() template.CSS { return template.CSS(style) }

// WriteFile writes one of a report's files atomically, and makes its folder if need be.
func WriteFile(path string, data []byte) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	return atomicfile.WriteFile(path, data, 0o666)
}
