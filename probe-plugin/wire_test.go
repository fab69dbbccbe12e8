package main

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"image"
	"image/png"
	"math"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/coder/websocket"

	"github.com/ogkernel/ogkernel/internal/render"
	"github.com/ogkernel/ogkernel/plugins/plugintest"
	"github.com/ogkernel/ogkernel/probe-plugin/client"
	"github.com/ogkernel/ogkernel/probe-plugin/internal/running"
	"github.com/ogkernel/ogkernel/probe-plugin/protocol"
)

// attach connects as soon as a probe answers at a URL.
func attach(t *testing.T, kernel *plugintest.Process, url string) (game *client.Client) {
	t.Helper()
	kernel.Until("the probe answers", func() bool {
		game, _ = client.Attach(t.Context(), url)
		return game != nil
	})
	t.Cleanup(game.Close)
	return game
}

func TestANodeClientCallsEveryMember(t *testing.T) {
	t.Parallel()
	if exec.Command("node", "--experimental-websocket", "--eval", "0").Run() != nil {
		t.Skip("there is no Node 20.10 or later, which has a WebSocket client")
	}
	kernel := plugintest.Start(t, plugintest.Command(t, "--config", yard, "--headless", "--json", "--paused", "--port",
		"0"))
	if output, err := exec.CommandContext(t.Context(), "node", "--experimental-websocket", "testdata/client.mjs",
		kernel.Line("probe: ")).CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s\n%s", err, output, kernel.Log())
	}
	if r := kernel.Wait(); r.Status != 0 || !r.Quit {
		t.Error(r)
	}
}

func TestCallsOfSeveralClientsTakeTurns(t *testing.T) {
	t.Parallel()
	game := start(t, yard, "--no-render")
	var clients sync.WaitGroup
	for range 4 {
		other := must(client.Attach(t.Context(), game.URL))(t)
		defer other.Close()
		clients.Go(func() {
			for range 25 {
				var ran struct{ Results [2]uint64 }
				program := json.RawMessage(`{"program": [
					{"op": "advance", "steps": 1}, {"op": "advance", "steps": 2}]}`)
				err := other.Call(t.Context(), "run", program, &ran)
				if err != nil || ran.Results[1] != ran.Results[0]+2 {
					t.Errorf("a program saw the ticks %v, %v", ran.Results, err)
				}
			}
		})
	}
	clients.Wait()
	if do[int](t, game, "tick", "{}") != 300 {
		t.Error("ticks were lost")
	}
}

func TestBadClientsDoNotStallTheGame(t *testing.T) {
	t.Parallel()
	game := start(t, yard, "--no-render")
	do[bool](t, game, "resume", "{}")
	send := func(method string, times int) *websocket.Conn {
		conn, _, err := websocket.Dial(t.Context(), game.URL, nil)
		check(t, err)
		for range times {
			check(t, conn.Write(t.Context(), websocket.MessageText,
				fmt.Appendf(nil, `{"jsonrpc":"2.0","id":1,"method":%s}`, method)))
		}
		return conn
	}
	deaf := send(`"schema"`, 500) // more answers than a socket holds
	defer func() { _ = deaf.CloseNow() }()
	check(t, send(`"advance","params":{"steps":3600}`, 1).CloseNow())
	for do[int](t, game, "tick", "{}") < 3600 { // the call of the one that vanished is finished, not left half done
		check(t, game.Wait(t.Context(), client.Ticks(1)))
	}
	check(t, game.Wait(t.Context(), client.Ticks(30)))
}

func TestAFailedSystemIsAnInternalError(t *testing.T) {
	t.Parallel()
	game := start(t, yard, "--no-render")
	do[bool](t, game, "patch", `{"id": "hero", "parameter": "Hero.lives", "value": -1}`)
	err := game.Call(t.Context(), "advance", map[string]int{"steps": 5}, nil)
	failed, ok := errors.AsType[*protocol.Error](err)
	if !ok || failed.Code != protocol.CodeInternal || !strings.Contains(failed.Message, "beyond dead") {
		t.Errorf("got %v", err)
	}
}

func TestAPublishBuildKeepsOnlyThePlayersMembers(t *testing.T) {
	t.Parallel()
	kernel := plugintest.Start(t, plugintest.Command(t, "--config", yard, "--headless", "--no-render", "--port", "0",
		"--set", "game.build=publish"))
	game := attach(t, kernel, kernel.Line("probe: "))
	want := strings.Fields("capture entity hello input pick state tick version")
	if !slices.Equal(game.Hello.Members, want) {
		t.Errorf("hello lists %q", game.Hello.Members)
	}
	for _, member := range []string{"pause", "why", "listen", "og.inspect.world"} {
		if err := game.Call(t.Context(), member, nil, nil); err == nil || !strings.Contains(err.Error(), "-32601") {
			t.Errorf("%s: got %v", member, err)
		}
	}
	_ = failedWith(t, client.Refused, game.Do(t.Context(), "entity", map[string]string{"id": "nobody"}, nil))
}

// Each sprite has a colour of its own, so the renderer's picture says where it shows.
func TestDescribeAndPickAgreeWithThePicture(t *testing.T) {
	t.Parallel()
	game, blind := startDrawn(t, yard), start(t, yard, "--no-render")
	for _, g := range []*client.Client{game, blind} {
		do[bool](t, g, "despawn", `{"id": "hero"}`)
		do[any](t, g, "snapshot", "{}")
	}
	for seed := range 5 {
		var descriptions []string
		for _, g := range []*client.Client{game, blind} {
			do[bool](t, g, "restore", `{"id": 1}`)
			do[any](t, g, "commands", fmt.Sprintf(`{"script": "0:seed:%d; 0:scatter:24:160"}`, seed))
			descriptions = append(descriptions, string(do[json.RawMessage](t, g, "describe", "{}")))
		}
		if descriptions[0] != descriptions[1] {
			t.Errorf("seed %d: the description depends on the renderer", seed)
		}
		picture := must(png.Decode(bytes.NewReader(do[protocol.Capture](t, game, "capture", "{}").PNG)))(t)
		entities, drawn := decode[render.Description](t, descriptions[0]).Entities, boxesByColour(picture)
		if len(entities) < 20 {
			t.Fatalf("seed %d: only %d entities are described", seed, len(entities))
		}
		for _, e := range entities {
			got := do[render.PickResult](t, game, "pick", fmt.Sprintf(`{"x": %g, "y": %g}`, e.Point.X, e.Point.Y))
			if got.Entity != e.ID {
				t.Errorf("seed %d: the point of %s picks %s", seed, e.ID, got.Entity)
			}
			tint := do[[4]float64](t, game, "get", fmt.Sprintf(`{"path": "%s.og.Sprite.color"}`, e.ID))
			box, b := drawn[uint8(math.Round(255*tint[2]))], e.Box
			for _, off := range []float64{b.X - float64(box.Min.X), b.Y - float64(box.Min.Y),
				b.X + b.Width - float64(box.Max.X), b.Y + b.Height - float64(box.Max.Y)} {
				if math.Abs(off) > 2 {
					t.Errorf("seed %d: %s is described at %+v and drawn at %v", seed, e.ID, b, box)
				}
			}
		}
	}
}

// boxesByColour returns the box round the pure green pixels of each shade of blue. It
// leaves out slivers one pixel wide, which a pass over every other pixel may miss.
func boxesByColour(picture image.Image) map[uint8]image.Rectangle {
	boxes := map[uint8]image.Rectangle{}
	for y := range picture.Bounds().Dy() - 1 {
		for x := range picture.Bounds().Dx() - 1 {
			here := picture.At(x, y)
			if r, g, b, _ := here.RGBA(); r == 0 && g == 0xffff && here == picture.At(x+1, y) &&
				here == picture.At(x, y+1) && here == picture.At(x+1, y+1) {
				boxes[uint8(b>>8)] = boxes[uint8(b>>8)].Union(image.Rect(x, y, x+2, y+2))
			}
		}
	}
	return boxes
}

func TestTheProbeCommandFindsTheProjectsGame(t *testing.T) {
	t.Parallel()
	manifest := borrow(t, yard)
	inside := filepath.Join(filepath.Dir(manifest), "assets")
	r := shell(t, inside, "probe", "tick", "--wait", "200ms")
	if r.Status != 2 || !strings.Contains(r.Stderr, "--port") {
		t.Errorf("with no game: %v", r)
	}
	game := start(t, manifest, "--no-render")
	for _, c := range [][]string{ // the status and part of the output, then the arguments
		{"0 7\n", "advance", `{"steps": 7}`},
		{"0 7\n", "tick", "--url", game.URL},
		{"0 false\nrefused: not-tunable", "patch", `{"id": "hero", "parameter": "Hero.jumps", "value": 1}`},
		{"0 true\n", "patch", `{"id": "hero", "parameter": "Hero.speed", "value": 80}`},
		{`0 {"tick":7,"source":"assets/yard.toml"`, "saveScene", `{"write": true}`, "--json"},
		{"2 there is no member \"advanse\"; did you mean advance", "advanse"},
		{"2 there is no param components", "query", `{"components": ["Hero"]}`},
		{"2 the param steps must be a whole number", "advance", `{"steps": "many"}`},
		{"0 {\n  \"members\""},
		{"2 probe-params", "advance", "{steps: 7}"},
	} {
		r := shell(t, inside, append([]string{"probe"}, c[1:]...)...)
		if !strings.HasPrefix(fmt.Sprintf("%d %s%s", r.Status, r.Stdout, r.Stderr), c[0]) {
			t.Errorf("%q: want %q, got %v", c[1:], c[0], r)
		}
	}
	want := strings.Replace(readFile(t, "testdata/yard/assets/yard.toml"), "60.0", "80.0", 1)
	if got := readFile(t, filepath.Join(inside, "yard.toml")); got != want {
		t.Errorf("the scene was saved as:\n%s", got)
	}
}

// A game that takes its time over the handshake stands for a first build.
func TestTheProbeCommandWaitsForAGameThatIsBeingBuilt(t *testing.T) {
	t.Parallel()
	if runtime.GOOS == "windows" {
		t.Skip("the slow game is a shell script")
	}
	manifest := borrow(t, yard)
	dir := filepath.Dir(manifest)
	built := decode[struct{ Path string }](t, shell(t, dir, "build", "--json").Stdout)
	slow := fmt.Sprintf("command = 'sh'\nargs = ['-c', 'until test -e go; do sleep 0.05; done; exec \"$0\"', %q]",
		built.Path)
	writeFile(t, manifest, strings.Replace(readFile(t, yard), `build = "."`, slow, 1))
	kernel := plugintest.Start(t, plugintest.Command(t, "--config", manifest, "--headless", "--no-render", "--paused",
		"--port", "0"))
	kernel.Until("the probe is launched", func() bool { return len(must(running.Find(dir))(t)) > 0 })
	probe := plugintest.Start(t, plugintest.Command(t, "probe", "tick", "--config", manifest, "--wait", "1ns"))
	probe.Until("it waits", func() bool { return strings.Contains(probe.Log(), "waiting") })
	writeFile(t, filepath.Join(dir, "go"), "")
	if r := probe.Wait(); r.Status != 0 || r.Stdout != "0\n" {
		t.Error(r)
	}
}

func TestSwapStartsOnlyWhatTheManifestAllows(t *testing.T) {
	t.Parallel()
	game := start(t, yard, "--no-render", "--set", `plugins.probe.config.swappable=["trace-plugin"]`)
	for _, params := range []string{`{"slot": "trace", "command": "audio-sdl"}`,
		`{"slot": "trace", "command": "trace-plugin", "args": ["trace"]}`} {
		mentions(t, failedWith(t, client.Refused, game.Do(t.Context(), "swap", json.RawMessage(params), nil)).Message,
			"swap-not-allowed")
	}
	do[bool](t, game, "swap", `{"slot": "trace", "command": "trace-plugin"}`)
}
