//go:build linux

package kernel

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/ogkernel/ogkernel/plugins/plugintest"
)

// watched plays a copy of hello with --watch, and returns a way to edit it that saves as vim does.
func watched(t testing.TB, args ...string) (p *plugintest.Process, url string, edit func(name, old, with string)) {
	dir, source := t.TempDir(), string(must(os.ReadFile(filepath.Join(plugintest.Root(), "examples/hello/main.go"))))
	edit = func(name, old, with string) {
		path := filepath.Join(dir, name)
		must(0, os.WriteFile(path+"~", []byte(strings.Replace(source, old, with, 1)), 0o666))
		must(0, os.Rename(path+"~", path))
	}
	must(0, os.Mkdir(filepath.Join(dir, "assets"), 0o777))
	edit("main.go", "", "")
	edit("go.mod", source, "module example.com/watched\n\ngo 1.26.0\n")
	edit("game.toml", source, "game.scene = 'main.toml'")
	edit("assets/main.toml", source, "[entities.marker]")
	cmd := plugintest.Command(t,
		append([]string{"--config", filepath.Join(dir, "game.toml"), "--headless", "--watch", "--port", "0"},
			args...)...)
	cmd.Env = append(cmd.Env, "SDL_VIDEODRIVER=offscreen", "SDL_AUDIODRIVER=dummy")
	p = plugintest.Start(t, cmd)
	return p, p.Line("probe: "), edit
}

func TestWatchKeepsTheWorldThroughErrorsAndPanics(t *testing.T) {
	t.Parallel()
	p, url, edit := watched(t, "--no-render", "--paused")
	probe := func(method, params string) string {
		r := plugintest.Run(t, "probe", method, params, "--url", url)
		return strings.Join(strings.Fields(r.Stdout+r.Stderr), "")
	}
	logged := func(phrase string) { p.Until(phrase, func() bool { return strings.Contains(p.Log(), phrase) }) }
	reloaded := func(tick uint64) {
		var line struct {
			Tick      uint64
			LatencyMs float64
		}
		if text := "{" + p.Line("{"); json.Unmarshal([]byte(text), &line) != nil || line.Tick != tick ||
			line.LatencyMs <= 0 {
			t.Fatalf("want a reload at tick %d: %s", tick, text)
		}
	}
	probe("patch", `{"id":"ball","parameter":"Ball.bounce","value":0.25}`)
	probe("advance", `{"steps":20}`)

	edit("main.go", "Velocity game.Vec2", "Velocity game.Vec9")
	logged("main.go:8: build-compile")
	if got := probe("advance", `{"steps":5}`); got != "25" {
		t.Fatalf("the old code did not run on: %s", got)
	}

	const loop = "for at, ball := range"
	edit("main.go", loop, "_ = 1 / (30 - t.Tick()); "+loop)
	reloaded(25)
	if got := probe("advance", `{"steps":60}`); !strings.Contains(got, "dividebyzero") || probe("tick", "{}") != "30" {
		t.Fatalf("want a panic, and the world waiting at tick 30: %s", got)
	}

	edit("main.go", "Velocity game.Vec2", "Spin float32; Velocity game.Vec2")
	reloaded(30)
	if got := probe("advance", `{"steps":60}`) + probe("entity", `{"id":"ball"}`); !strings.HasPrefix(got, "90") ||
		!strings.Contains(got, `"Ball.bounce":0.25`) {
		t.Errorf("want tick 90, with the tuned value kept: %s", got)
	}
	edit("assets/note.txt", "", "")
	if line := p.Line("{"); !strings.Contains(line, `"assets":["note.txt"]`) {
		t.Errorf("a new asset gives %s", line)
	}
	edit("assets/main.toml", "package main", "") // what is left is no TOML
	if line := p.Line("{"); !strings.Contains(line, `"warnings":["main.toml:`) {
		t.Errorf("a broken scene gives %s", line)
	}
	wantFailure(t, p.Interrupt(), 0, "crash-000031.ogreplay")
}
