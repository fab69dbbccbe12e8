// Command sprites times examples/swarm beside the same sprites in Ebitengine and in
// a bare OpenGL loop, and prints the ratios. It needs a display, such as xvfb-run's;
// with SDL_VIDEODRIVER=offscreen it needs none, and leaves Ebitengine out.
//
//	go build -o bin/ ./ebiten ./bare && go run .
package main

import (
	"bytes"
	"encoding/json"
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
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
	sprites, length := swarm.Flags()
	ms, tickRate := ours(sprites, length)
	fmt.Printf("%d moving sprites at %dx%d\n", sprites, swarm.Width, swarm.Height)
	fmt.Printf("%-26s %7.2f ms a frame, at %.0f ticks a second\n", "ogkernel", ms, tickRate)
	for _, peer := range [][]string{
		{"bare OpenGL loop", "bare"},
		{"Ebitengine DrawImage", "ebiten"},
		{"Ebitengine DrawTriangles", "ebiten", "-triangles"},
	} {
		if peer[1] == "ebiten" && os.Getenv("SDL_VIDEODRIVER") == "offscreen" {
			continue
		}
		out := run(filepath.Join(*peers, peer[1]), append(peer[2:], "-sprites", strconv.Itoa(sprites), "-time", length.String())...)
		theirs, err := strconv.ParseFloat(strings.TrimSpace(string(out)), 64)
		if err != nil {
			log.Fatal(err)
		}
		fmt.Printf("%-26s %7.2f ms a frame: ogkernel is %.2fx as fast\n", peer[0], theirs, theirs/ms)
	}
}

// ours plays swarm twice, for the warm-up alone and then for longer. The difference
// is the frames of a game in full swing, with all its processes.
func ours(sprites int, length time.Duration) (frameMs, tickRate float64) {
	play := func(d time.Duration) (frames int, took time.Duration) {
		began := time.Now()
		out := run(*kernel, "--config", *manifest, "--setup", fmt.Sprint("spawn:", sprites), "--ticks", fmt.Sprint(int(60*d.Seconds())),
			"--set", "plugins.render.config.vsync=false", "--set", "plugins.audio.enabled=false", "--log-level", "warn", "--json")
		var summary struct{ Frames int }
		if err := json.Unmarshal(out[bytes.LastIndexByte(bytes.TrimSpace(out), '\n')+1:], &summary); err != nil {
			log.Fatal(err)
		}
		return summary.Frames, time.Since(began)
	}
	play(time.Second / 10) // builds the game
	fewer, shorter := play(swarm.Warmup)
	more, longer := play(swarm.Warmup + length)
	seconds := (longer - shorter).Seconds()
	return 1000 * seconds / float64(more-fewer), 60 * length.Seconds() / seconds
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
