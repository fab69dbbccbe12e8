// Package page is what the static reports have in common.
package page

import (
	_ "embed"
	"html/template"
)

//go:embed style.css
var style string

// Style returns the style sheet.
func Style() template.CSS { return template.CSS(style) }
