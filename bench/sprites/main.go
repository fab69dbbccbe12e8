// Command sprites times examples/swarm beside the same sprites in Ebitengine and in
// a bare OpenGL loop, and prints the ratios. It needs a display, such as xvfb-run's;
// with SDL_VIDEODRIVER=offscreen it needs none, and leaves Ebitengine out.
//
//	go build -o bin/ ./ebiten ./bare && go run .
package main

import (
	"encoding/json"
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/ogkernel/ogkernel/bench/sprites/swarm"
)

var (
	kernel   = flag.String("ogkernel", "../../bin/ogkernel", "the engine")
	manifest = flag.String("config", "../../examples/swarm/game.toml", "swarm's manifest")
	peers    = flag.String("peers", "bin", "the folder of the peers' programs")
)

func main() {
	sprites, mixed, length := swarm.Flags()
	setup := fmt.Sprint("spawn:", sprites)
	if mixed {
		setup += ":mixed"
	}
	ms, tickRate := ours(setup, length)
	fmt.Printf("%s at %dx%d\n", setup, swarm.Width, swarm.Height)
	fmt.Printf("%-26s %7.2f ms a frame, at %.0f ticks a second\n", "ogkernel", ms, tickRate)
	for _, peer := range [][]string{
		{"bare OpenGL loop", "bare"},
		{"Ebitengine DrawImage", "ebiten"},
		{"Ebitengine DrawTriangles", "ebiten", "-triangles"},
	} {
		if peer[1] == "ebiten" && os.Getenv("SDL_VIDEODRIVER") == "offscreen" {
			continue
		}
		out := run(filepath.Join(*peers, peer[1]), append(peer[2:], swarm.Args()...)...)
		theirs, err := strconv.ParseFloat(strings.TrimSpace(string(out)), 64)
		check(err)
		fmt.Printf("%-26s %7.2f ms a frame: ogkernel is %.2fx as fast\n", peer[0], theirs, theirs/ms)
	}
}

// ours plays swarm in real time, with all its processes, and counts the frames and
// ticks that its trace shows after the warm-up.
func ours(setup string, length time.Duration) (frameMs, tickRate float64) {
	dir, err := os.MkdirTemp("", "sprites")
	check(err)
	defer os.RemoveAll(dir)
	file := filepath.Join(dir, "trace.json")
	run(*kernel, "--config", *manifest, "--setup", setup, "--trace", file,
		"--ticks", fmt.Sprint(int(60*(swarm.Warmup+length).Seconds())),
		"--set", fmt.Sprint("plugins.render.config.width=", swarm.Width), // or a small display would shrink it
		"--set", fmt.Sprint("plugins.render.config.height=", swarm.Height),
		"--set", "plugins.render.config.vsync=false", "--set", "plugins.audio.enabled=false", "--log-level", "warn")
	data, err := os.ReadFile(file)
	check(err)
	var trace struct {
		TraceEvents []struct {
			Name string
			Ts   float64 // microseconds
		}
	}
	check(json.Unmarshal(data, &trace))
	starts := map[string][]float64{}
	for _, event := range trace.TraceEvents {
		starts[event.Name] = append(starts[event.Name], event.Ts)
	}
	from := slices.Min(starts["tick"]) + float64(swarm.Warmup.Microseconds())
	to := slices.Max(starts["tick"])
	rate := func(name string) float64 {
		counted := slices.DeleteFunc(starts[name], func(at float64) bool { return at < from || at > to })
		return 1e6 * float64(len(counted)-1) / (slices.Max(counted) - slices.Min(counted))
	}
	return 1000 / rate("frame"), rate("tick")
}

func run(program string, args ...string) []byte {
	cmd := exec.Command(program, args...)
	cmd.Stderr = os.Stderr
	out, err := cmd.Output()
	if err != nil {
		log.Fatalf("%s: %v", program, err)
	}
	return out
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}
