package main

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/ogkernel/ogkernel/plugins/plugintest"
)

// The readers' own tests check the corpus in depth. This one takes each file the whole way, to the viewer's facts.
func TestEveryPictureSheetFontRigAndProjectOfTheCorpusOpens(t *testing.T) {
	assets := plugintest.Corpus(t, "more-assets")
	sources, err := os.ReadFile(filepath.Join(assets, "SOURCES.md"))
	if err != nil {
		t.Fatal(err)
	}
	pattern := regexp.MustCompile("(?m)^\\| `((?:ldtk|aseprite-files|atlas|fnt|picture|rig)/.*?)` .*\\| (.*) \\|$")
	rows := pattern.FindAllStringSubmatch(string(sources), -1)
	var script []string
	for _, row := range rows {
		script = append(script, "0:open:"+row[1])
		for _, word := range []string{"levels", "tiles", "entities", "frames", "glyphs", "triangles"} {
			count := regexp.MustCompile(`(?:^|[;,] )(\d+) ` + word).FindStringSubmatch(row[2])
			if count != nil {
				fact := strings.Replace(word, "entities", "objects", 1)
				script = append(script, fmt.Sprintf("0:expect:state:%s==%s", fact, count[1]))
			}
		}
	}
	r := plugintest.Play(t, plugintest.Example("viewer"), "--no-render", "--set", "game.assets="+assets,
		"--commands", strings.Join(script, ";"))
	if len(script) < 2*len(rows) || len(rows) == 0 || len(r.Warnings) > 0 {
		t.Fatalf("%d files: %v", len(rows), r)
	}
}
