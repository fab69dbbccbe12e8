package main

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/ogkernel/ogkernel/plugins/plugintest"
)

// sum adds the numbers that come before a word.
func sum(text, word string) (total int) {
	for _, match := range regexp.MustCompile(`(\d+) `+word).FindAllStringSubmatch(text, -1) {
		n, _ := strconv.Atoi(match[1])
		total += n
	}
	return total
}

// The corpus's list of sources gives the counts, as another reader found them.
func TestEveryMapOfTheCorpusOpensAndShows(t *testing.T) {
	assets := plugintest.Corpus(t, "assets")
	sources, err := os.ReadFile(filepath.Join(assets, "SOURCES.md"))
	if err != nil {
		t.Fatal(err)
	}
	rows := regexp.MustCompile("(?m)^\\| `(tiled/.*?)` .*\\| (.*) \\|$").FindAllStringSubmatch(string(sources), -1)
	var script []string
	for i, row := range rows {
		script = append(script, "0:open:"+row[1], "0:expect:state:kind==tiled",
			fmt.Sprint("0:expect:state:tiles==", sum(row[2], "tiles")),
			fmt.Sprint("0:expect:state:objects==", sum(row[2], "objects")),
			fmt.Sprintf("0:describe:%d.json", i), "0:screenshot:map.png:64")
	}
	r := plugintest.Play(t, plugintest.Example("viewer"), "--set", "game.assets="+assets, "--commands",
		strings.Join(script, ";"))
	if len(rows) == 0 || len(r.Warnings) > 0 {
		t.Fatalf("%d maps: %v", len(rows), r)
	}
	for i, row := range rows {
		var seen struct {
			Entities []struct {
				Box struct{ X, Y, Width, Height int }
			}
		}
		data, _ := os.ReadFile(filepath.Join(r.Dir, "out", fmt.Sprint(i, ".json")))
		if err := json.Unmarshal(data, &seen); err != nil || len(seen.Entities) != 1 {
			t.Fatalf("%s: %v: %s", row[1], err, data)
		}
		if box := seen.Entities[0].Box; box.Height < 720/3 || box.X == 0 || box.Y == 0 {
			t.Errorf("%s is not framed: it covers %+v", row[1], box)
		}
	}
}

func TestAnAtlasAPictureAndBadFiles(t *testing.T) {
	r := plugintest.Play(t, plugintest.Example("viewer"), "--set", "game.assets="+plugintest.Corpus(t, "assets"),
		"--commands",
		"0:open:dragonbones/mecha_1406/mecha_1406_tex.json;0:expect:state:kind==rig2d;0:expect:state:animations==8;"+
			"0:open:images/pngsuite/basn2c08.png;0:try:open:absent.tmx;0:try:open:SOURCES.md;"+
			"0:expect:state:kind==image;0:expect:state:width==32;0:expect:entity:image:within:304,24,672,672")
	got := strings.Join(r.Warnings, "\n")
	if !strings.Contains(got, "absent.tmx") || !strings.Contains(got, "viewer-unknown-kind") {
		t.Error(r)
	}
}
