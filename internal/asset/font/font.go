// Package font turns text into positioned glyphs, and glyphs into pixels.
//
// A [Library] shapes and wraps text in the built-in Go fonts and in TTF, OTF and
// AngelCode files, with font fallback and right-to-left scripts. It is pure Go and never
// looks at the machine's own fonts, so a game and a renderer on any platform
// measure the same text alike. An [Atlas] keeps the glyph pictures that a
// renderer needs in one texture of a fixed size.
//
// Nothing is parsed until the first text is laid out.
package font

import (
	"errors"
	"io/fs"
	"maps"
	"slices"
	"strings"
	"unicode"

	"github.com/go-text/typesetting/bidi"
	"github.com/go-text/typesetting/shaping"

	"github.com/ogkernel/ogkernel/plugins/fault"
)

// The built-in fonts, which cover Latin, Greek and Cyrillic.
const (
	Regular = "regular"
	Bold    = "bold"
	Italic  = "italic"
	Mono    = "mono"
)

// Limits. A larger font is refused; longer text is cut, with a warning.
const (
	maxFileBytes = 64 << 20
	maxTextBytes = 64 << 10
)

// maxWarnings bounds what a library remembers having warned about.
const maxWarnings = 256

// Library holds fonts by name, and the layouts most recently made with them.
// It is not safe for concurrent use.
type Library struct {
	assets fs.FS
	warn   func(error)
	warned map[string]bool

	faces   map[string]*face // nil for a file that failed to load
	stacks  map[string]stack
	layouts layoutCache

	bidi      bidi.Paragraph
	shaper    shaping.HarfbuzzShaper
	segmenter shaping.Segmenter
	wrapper   shaping.LineWrapper
}

// NewLibrary returns a library that reads font files from assets. It calls warn
// once for each file that it cannot use and each character that no font has.
// Either argument may be nil.
func NewLibrary(assets fs.FS, warn func(error)) *Library {
	return &Library{
		assets: assets,
		warn:   warn,
		warned: map[string]bool{},
		faces:  map[string]*face{},
		stacks: map[string]stack{},
	}
}

// Check reports what is wrong with a font list, as [Options.Font] takes it.
func (l *Library) Check(list string) error {
	var errs []error
	for _, name := range names(list) {
		if l.faces[name] != nil {
			continue
		}
		face, err := loadFace(l.assets, name)
		if err != nil {
			errs = append(errs, err)
			continue
		}
		l.faces[name] = face
	}
	return errors.Join(errs...)
}

// Forget has the font that is in a file, or has a page in it, read again when it is next used.
func (l *Library) Forget(path string) {
	count := len(l.faces)
	maps.DeleteFunc(l.faces, func(name string, f *face) bool {
		hasPage := f != nil && f.bitmap != nil && slices.Contains(slices.Collect(maps.Values(f.bitmap.Pages)), path)
		return name == path || hasPage || f == nil // what failed may have lacked this page
	})
	if len(l.faces) == count {
		return
	}
	clear(l.stacks)
	clear(l.warned)
	l.layouts = layoutCache{}
}

// names splits a font list, and ends it with the last fallback.
func names(list string) []string {
	var all []string
	for name := range strings.SplitSeq(list, ",") {
		name = strings.TrimSpace(name)
		if name != "" {
			all = append(all, name)
		}
	}
	if !slices.Contains(all, Regular) {
		all = append(all, Regular)
	}
	return all
}

func (l *Library) stack(list string) stack {
	if s, ok := l.stacks[list]; ok {
		return s
	}
	var s stack
	for _, name := range names(list) {
		face, tried := l.faces[name]
		if !tried {
			var err error
			face, err = loadFace(l.assets, name)
			if err != nil {
				l.warnOnce(name, err)
			}
			l.faces[name] = face
		}
		if face != nil {
			s = append(s, face)
		}
	}
	l.stacks[list] = s
	return s
}

func (l *Library) warnMissing(r rune) {
	if unicode.IsGraphic(r) {
		l.warnOnce(string(r), fault.New("font-missing-glyph", "no font has %#U, so it is drawn as a box", r).
			Fix("add a font that has it to the font list, after a comma"))
	}
}

func (l *Library) warnOnce(key string, err error) {
	if l.warn == nil || l.warned[key] || len(l.warned) >= maxWarnings {
		return
	}
	l.warned[key] = true
	l.warn(err)
}
