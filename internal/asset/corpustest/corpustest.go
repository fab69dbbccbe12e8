// Package corpustest gives the tests of readers the facts that a corpus's SOURCES.md lists for its files, which
// were measured without the engine.
package corpustest

import (
	"fmt"
	"hash/crc32"
	"image"
	"io/fs"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/ogkernel/ogkernel/plugins/plugintest"
)

// Row is one file.
type Row struct {
	FS    fs.FS
	Path  string
	Facts string
}

// Each runs a test for every file in a folder of the corpus.
func Each(t *testing.T, folder string, test func(t *testing.T, row Row)) {
	fsys := os.DirFS(plugintest.Corpus(t, "more-assets"))
	sources, err := fs.ReadFile(fsys, "SOURCES.md")
	pattern := regexp.MustCompile("(?m)^\\| `(" + folder + "/[^`]+)`.*\\| (.*) \\|$")
	rows := pattern.FindAllStringSubmatch(string(sources), -1)
	if len(rows) == 0 {
		t.Fatalf("no files are listed in %s: %v", folder, err)
	}
	for _, row := range rows {
		t.Run(row[1], func(t *testing.T) { test(t, Row{fsys, row[1], row[2]}) })
	}
}

// Has fails the test unless the row states a fact in just those words.
func (r Row) Has(t *testing.T, format string, args ...any) {
	t.Helper()
	fact := fmt.Sprintf(format, args...)
	if !regexp.MustCompile(`(^|[ (])` + regexp.QuoteMeta(fact) + `($|[ ;,)])`).MatchString(r.Facts) {
		t.Errorf("found %q, but the facts are: %s", fact, r.Facts)
	}
}

// Find returns the groups of each match of a pattern in the facts.
func (r Row) Find(pattern string) (matches [][]string) {
	for _, match := range regexp.MustCompile(pattern).FindAllStringSubmatch(r.Facts, -1) {
		matches = append(matches, match[1:])
	}
	return matches
}

// Says reports whether the facts contain some text.
func (r Row) Says(text string) bool { return strings.Contains(r.Facts, text) }

// CRC returns the checksum of some pixels, of which those that are transparent count as black.
func CRC(pixels *image.NRGBA) string {
	sum := crc32.NewIEEE()
	for y := pixels.Rect.Min.Y; y < pixels.Rect.Max.Y; y++ {
		row := slices.Clone(pixels.Pix[pixels.PixOffset(pixels.Rect.Min.X, y):][:4*pixels.Rect.Dx()])
		for pixel := range slices.Chunk(row, 4) {
			if pixel[3] == 0 {
				clear(pixel)
			}
		}
		sum.Write(row)
	}
	return fmt.Sprintf("%08x", sum.Sum32())
}
