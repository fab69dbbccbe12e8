// Package font turns text into positioned glyphs, and glyphs into pixels.
//
// A [Library] shapes and wraps text in the built-in Go fonts and in TTF and OTF
// files, with font fallback and right-to-left scripts. It is pure Go and never
// looks at the machine's own fonts, so a game and a renderer on any platform
// measure the same text alike. An [Atlas] keeps the glyph pictures that a
// renderer needs in one texture of a fixed size.
//
// Nothing is parsed until the first text is laid out.
package font

import (
	"bytes"
	"errors"
	"io/fs"
	"slices"
	"strings"
	"unicode"

	opentype "github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/shaping"
	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/gofont/goitalic"
	"golang.org/x/image/font/gofont/gomono"
	"golang.org/x/image/font/gofont/goregular"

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

	faces   map[string]*opentype.Face // nil for a file that failed to load
	stacks  map[string]stack
	layouts layoutCache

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
		faces:  map[string]*opentype.Face{},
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
		face, err := l.load(name)
		if err != nil {
			errs = append(errs, err)
			continue
		}
		l.faces[name] = face
	}
	return errors.Join(errs...)
}

// Forget has the font at path read again when it is next used. A path that is
// no font of this library's is ignored.
func (l *Library) Forget(path string) {
	if _, known := l.faces[path]; !known {
		return
	}
	delete(l.faces, path)
	clear(l.stacks)
	clear(l.warned)
	l.layouts = layoutCache{}
}

// names splits a font list, and ends it with the last fallback.
func names(list string) []string {
	var all []string
	for name := range strings.SplitSeq(list, ",") {
		if name = strings.TrimSpace(name); name != "" {
			all = append(all, name)
		}
	}
	if !slices.Contains(all, Regular) {
		all = append(all, Regular)
	}
	return all
}

// stack is a font and its fallbacks, in order. It is never empty.
type stack []*opentype.Face

// ResolveFace implements [shaping.Fontmap]. What no font has goes to the last,
// to be drawn as a box.
func (s stack) ResolveFace(r rune) *opentype.Face {
	for _, face := range s {
		if _, ok := face.NominalGlyph(r); ok {
			return face
		}
	}
	return s[len(s)-1]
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
			if face, err = l.load(name); err != nil {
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

func (l *Library) load(name string) (*opentype.Face, error) {
	data, err := l.read(name)
	if err != nil {
		return nil, err
	}
	faces, err := opentype.ParseTTC(bytes.NewReader(data))
	if err == nil && len(faces) == 0 {
		err = errors.New("it holds no font")
	}
	if err != nil {
		return nil, fault.New("font-invalid", "not a usable font: %w", err).At(name, 0).
			Fix("save it as TrueType (.ttf) or OpenType (.otf)")
	}
	return faces[0], nil
}

func (l *Library) read(name string) ([]byte, error) {
	switch name {
	case Regular:
		return goregular.TTF, nil
	case Bold:
		return gobold.TTF, nil
	case Italic:
		return goitalic.TTF, nil
	case Mono:
		return gomono.TTF, nil
	}
	data, err := []byte(nil), fs.ErrNotExist
	if l.assets != nil {
		data, err = fs.ReadFile(l.assets, name)
	}
	if err != nil {
		return nil, fault.New("font-missing", "cannot read the font: %w", err).At(name, 0).
			Fix("name a file inside the assets folder, or one of regular, bold, italic and mono")
	}
	if len(data) > maxFileBytes {
		return nil, fault.New("font-too-large", "the font is %d bytes, limit %d", len(data), maxFileBytes).At(name, 0).
			Fix("subset it to the characters that the game shows")
	}
	return data, nil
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
