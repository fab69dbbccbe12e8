package main

import (
	"encoding/json"
	"fmt"
	"image"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/ogkernel/ogkernel/plugins/plugintest"
	"github.com/ogkernel/ogkernel/render-gl/internal/tape"
)

func differingPixels(a, b image.Image) (count int) {
	area := a.Bounds().Union(b.Bounds())
	for i := range area.Dx() * area.Dy() {
		x := i % area.Dx()
		y := i / area.Dx()
		if r, g, bl, al := a.At(x, y).RGBA(); [4]uint32{r, g, bl, al} != channels(b, x, y) {
			count++
		}
	}
	return count
}

func channels(img image.Image, x, y int) [4]uint32 {
	r, g, b, a := img.At(x, y).RGBA()
	return [4]uint32{r, g, b, a}
}

func tapeJSON[T any](t *testing.T, status int, args ...string) (result T) {
	t.Helper()
	r := plugintest.Run(t, append([]string{"tape", "--json"}, args...)...)
	if err := json.Unmarshal([]byte(r.Stdout), &result); err != nil || r.Status != status {
		t.Fatal(err, r)
	}
	return result
}

// The game runs on a copy of its assets, which is gone before the tape is played.
func TestTapeOfAGameReplaysToItsScreenshot(t *testing.T) {
	for name, script := range map[string]string{"skyhop": "0:level:1;0:advance:30", "grove": "0:advance:30"} {
		t.Run(name, func(t *testing.T) {
			manifest := plugintest.Example(name)
			assets := t.TempDir()
			out := t.TempDir()
			if err := os.CopyFS(assets, os.DirFS(filepath.Join(filepath.Dir(manifest), "assets"))); err != nil {
				t.Fatal(err)
			}
			plugintest.Play(t, manifest, "--set", "game.assets="+assets, "--size", "640x360", "--out", out,
				"--commands", script+";0:screenshot:shot.png:full;0:tape:frame.rhitape")
			if err := os.RemoveAll(assets); err != nil {
				t.Fatal(err)
			}
			file := filepath.Join(out, "frame.rhitape")
			replayed := filepath.Join(out, "replayed.png")
			works := len(tapeJSON[struct{ Model tape.Model }](t, 0, "summary", file).Model.Works)
			for work, same := range map[int]bool{0: false, works - 1: true} {
				tapeJSON[struct{}](t, 0, "inspect", file, "--work", fmt.Sprint(work), "--png", replayed)
				if n := differingPixels(readPNG(t, out, "shot.png"), readPNG(t, replayed)); (n == 0) != same {
					t.Errorf("after draw %d of %d, %d pixels differ", work, works, n)
				}
			}
		})
	}
}

func TestTapeCommand(t *testing.T) {
	out := t.TempDir()
	file := plugintest.Play(t, fixture, "--out", out, "--commands", "0:screenshot;0:tape").Outputs[1]
	if r := plugintest.Run(t, "tape", "summary", file); r.Status != 0 || !strings.Contains(r.Stdout, "Main") {
		t.Error(r)
	}
	type inspection struct {
		tape.Work
		Bytes []byte
		Pixel struct{ Changes []struct{ After tape.Texel } }
		Error tape.Error
	}
	player := areaOf(readPNG(t, strings.Replace(strings.TrimSuffix(file, "rhitape"), "tape-", "screenshot-", 1)+"png"),
		red).Min
	got := tapeJSON[inspection](t, 0, "inspect", file, "--pixel", fmt.Sprintf("%d,%d", player.X, player.Y))
	changes := got.Pixel.Changes
	if len(changes) == 0 || changes[len(changes)-1].After != (tape.Texel{1, 0, 0, 1}) ||
		!strings.Contains(got.Pipeline.Shaders[0].Source, "gl_Position") {
		t.Errorf("at %v: %+v", player, got)
	}
	quads := tapeJSON[inspection](t, 0, "inspect", file, "--resource", got.VertexBuffers[0].Buffer, "--work", "0")
	if len(quads.Bytes) == 0 {
		t.Error("the vertex buffer is empty")
	}
	if got := tapeJSON[inspection](t, 1, "inspect", file, "--work", "999"); got.Error.Code != tape.PositionInvalid {
		t.Errorf("got %+v", got.Error)
	}
	if got := tapeJSON[inspection](t, 1, "summary", fixture); got.Error.Code != tape.Invalid {
		t.Errorf("got %+v", got.Error)
	}
	if got := tapeJSON[inspection](t, 1, "inspect",
		plugintest.Corpus(t, "tapes", "ok-triangle.rhitape")); got.Error.Code != tape.CapabilityMismatch {
		t.Errorf("got %+v", got.Error)
	}
}
