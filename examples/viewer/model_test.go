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

func TestEveryModelOfTheCorpusOpensAndShows(t *testing.T) {
	assets := plugintest.Corpus(t, "assets")
	sources, err := os.ReadFile(filepath.Join(assets, "SOURCES.md"))
	if err != nil {
		t.Fatal(err)
	}
	rows := regexp.MustCompile("(?m)^\\| `([^`]*\\.gl(?:b|tf))` .*\\| (.*) \\|$").FindAllStringSubmatch(string(sources),
		-1)
	script := []string{"0:open:images/kloppenheim_06_puresky_1k.hdr", "0:expect:state:kind==sky"}
	for _, row := range rows {
		script = append(script, "0:open:"+row[1], "0:advance:10", "0:expect:state:kind==model",
			fmt.Sprint("0:expect:state:triangles==", sum(row[2], "triangles")),
			fmt.Sprint("0:expect:state:animations==", strings.Count(row[2], " ends ")),
			"0:expect:entity:model:within:2,2,316,236")
		// which take a CPU seconds to draw
		if !strings.Contains(row[1], "Spheres") && !strings.Contains(row[1], "Helmet") {
			script = append(script, "0:screenshot:model.png:64")
		}
	}
	r := plugintest.Play(t, plugintest.Example("viewer"), "--set", "game.assets="+assets, "--size", "320x240",
		"--commands", strings.Join(script, ";"))
	if len(rows) == 0 || len(r.Warnings) > 0 {
		t.Fatalf("%d models: %v", len(rows), r)
	}
}
