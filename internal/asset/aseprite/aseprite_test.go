package aseprite_test

import (
	"image"
	"os"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/ogkernel/ogkernel/internal/asset/aseprite"
	"github.com/ogkernel/ogkernel/plugins/fault"
	"github.com/ogkernel/ogkernel/plugins/plugintest"
)

const export = "\ufeff" + `{"frames": {
 "hero 9":  {"frame": {"x": 0, "y": 0, "w": 8, "h": 8}, "duration": 90},
 "hero 10": {"frame": {"x": 8, "y": 0, "w": 8, "h": 8}, "duration": 10}},
 "meta": {"image": "..\\art\\héro.png",
  "frameTags": [{"name": "run", "from": 0, "to": 1, "direction": "pingpong", "repeat": "3"}],
  "layers": [{"cels": [{"frame": 1, "data": "step"}]}]}}`

func load(text string) (*aseprite.Sheet, error) {
	return aseprite.Load(fstest.MapFS{"anim/hero.json": {Data: []byte(text)}}, "anim/hero.json")
}

func TestHashFormKeepsItsOrder(t *testing.T) {
	sheet, err := load(export)
	if err != nil {
		t.Fatal(err)
	}
	second := sheet.Frames[1]
	if sheet.Image != "art/héro.png" || second.Duration != 10*time.Millisecond || second.Source != image.Rect(8, 0, 16, 8) ||
		!slices.Equal(second.Notes, []string{"step"}) || sheet.Tags[0] != (aseprite.Tag{Name: "run", To: 1, Direction: aseprite.PingPong, Repeat: 3}) {
		t.Errorf("got %+v", sheet)
	}
}

func TestFaults(t *testing.T) {
	for code, text := range map[string]string{
		"asset-bad-json":     export[:90],
		"aseprite-empty":     `{}`,
		"aseprite-bad-tag":   strings.Replace(export, `"to": 1`, `"to": 2`, 1),
		"aseprite-bad-frame": strings.Replace(export, `"duration": 90`, `"duration": 0`, 1),
		"asset-outside":      strings.Replace(export, `..`, `../..`, 1),
	} {
		if _, err := load(text); fault.Code(err) != code || !strings.HasPrefix(err.Error(), "anim/hero.json") {
			t.Errorf("want %s, got %v", code, err)
		}
	}
}

func TestCorpus(t *testing.T) {
	fsys := os.DirFS(plugintest.Corpus(t, "assets", "aseprite"))
	man, err := aseprite.Load(fsys, "deliveryman/16x16Deliveryman.json")
	if err != nil {
		t.Fatal(err)
	}
	var ms []int64
	for _, frame := range man.Frames {
		ms = append(ms, frame.Duration.Milliseconds())
	}
	if !slices.Equal(ms, []int64{1000, 50, 100, 100, 100, 100}) || man.Tags[1] != (aseprite.Tag{Name: "walk", From: 2, To: 5, Direction: aseprite.Forward}) {
		t.Errorf("got %v ms and %v", ms, man.Tags)
	}
	trimmed, err := aseprite.Load(fsys, "kayahr/kayahr.aseprite.json")
	if err != nil {
		t.Fatal(err)
	}
	f := trimmed.Frames[0]
	if f.Offset != image.Pt(6, 1) || f.Canvas != image.Pt(32, 32) || f.Source.Size() != image.Pt(20, 30) ||
		trimmed.Tags[1] != (aseprite.Tag{Name: "Tag2", Direction: aseprite.PingPongReverse, Repeat: 2}) {
		t.Errorf("got %+v", trimmed)
	}
}

func FuzzLoad(f *testing.F) {
	f.Add(export)
	f.Fuzz(func(t *testing.T, text string) {
		sheet, err := load(text)
		if err != nil {
			return
		}
		for _, tag := range sheet.Tags {
			if tag.From < 0 || tag.From > tag.To || tag.To >= len(sheet.Frames) {
				t.Errorf("accepted %+v with %d frames", tag, len(sheet.Frames))
			}
		}
	})
}
