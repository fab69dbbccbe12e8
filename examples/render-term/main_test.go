package main

import (
	"fmt"
	"image"
	"image/png"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/ogkernel/ogkernel/plugins/plugintest"
)

// TestMain lets the test's own program serve as the plugin.
func TestMain(m *testing.M) {
	if len(os.Args) == 2 && os.Args[1] == "serve" {
		main()
	}
	os.Exit(m.Run())
}

// swapIn is the flags that put this plugin in the render slot.
func swapIn(t *testing.T) []string {
	self, err := os.Executable()
	if err != nil {
		t.Fatal(err)
	}
	return []string{"--set", "plugins.render.command=" + self, "--set", `plugins.render.args=["serve"]`}
}

var skyhop = plugintest.Example("skyhop")

func TestCaptureLooksLikeOpenGLs(t *testing.T) {
	shoot := func(flags ...string) (image.Image, string) {
		r := plugintest.Play(t, skyhop,
			append(flags, "--setup", "level:1", "--commands", "0:key_down:ArrowRight;1:screenshot:shot.png:full")...)
		file, err := os.Open(filepath.Join(r.Dir, "out", "shot.png"))
		if err != nil {
			t.Fatal(err, r)
		}
		defer file.Close()
		img, err := png.Decode(file)
		if err != nil {
			t.Fatal(err)
		}
		return img, r.Hash
	}
	want, wantHash := shoot()
	got, hash := shoot(swapIn(t)...)
	size := want.Bounds().Size()
	squares := 0.0
	for i := range size.X * size.Y {
		r, g, b, _ := got.At(i%size.X, i/size.X).RGBA()
		wr, wg, wb, _ := want.At(i%size.X, i/size.X).RGBA()
		for _, difference := range []int{int(r) - int(wr), int(g) - int(wg), int(b) - int(wb)} {
			squares += float64(difference) * float64(difference)
		}
	}
	if rmse := math.Sqrt(squares/float64(3*size.X*size.Y)) / 257; rmse > 5 || hash != wantHash {
		t.Errorf("the pictures differ by %.1f of 255; the hashes are %s and %s", rmse, hash, wantHash)
	}
}

func TestPlayedInATerminalItReplaysToTheSameHash(t *testing.T) {
	if _, err := exec.LookPath("tmux"); err != nil {
		t.Skip("tmux is not installed")
	}
	dir := t.TempDir()
	socket := filepath.Join(dir, "s")
	replay := filepath.Join(dir, "play.replay")
	summary := filepath.Join(dir, "summary")
	tmux := func(args ...string) []string { return append([]string{"-u", "-f", os.DevNull, "-S", socket}, args...) }
	ask := func(args ...string) string {
		out, _ := exec.Command("tmux", tmux(args...)...).Output()
		return string(out)
	}
	server := plugintest.Start(t, exec.Command("tmux", tmux("-D")...))
	server.Until("answer from tmux", func() bool { return ask("-N", "display", "-p", "up") == "up\n" })
	ask(append([]string{
		"new", "-d", "-x", "100", "-y", "30", "-e", "OG_PATIENCE=10", "sh", "-c", `"$@" >` + summary, "sh",
		plugintest.Program(t, "ogkernel"), "--config", skyhop, "--setup", "level:1", "--audio", "null", "--record",
		replay,
	}, swapIn(t)...)...)
	server.Until("picture", func() bool { return strings.Count(ask("capture-pane", "-p"), "▀") > 2000 })

	// Walking right soon moves the camera, which changes most of the rows.
	before := strings.Split(ask("capture-pane", "-ep"), "\n")
	server.Until("scrolling", func() bool {
		changed := 0
		for i, row := range strings.Split(ask("send-keys", "Right", "Space", ";", "capture-pane", "-ep"), "\n") {
			if i < len(before) && row != before[i] {
				changed++
			}
		}
		return changed > 20
	})
	ask("send-keys", "C-c")
	var tick uint64
	var hash string
	server.Until("summary", func() bool {
		line, _ := os.ReadFile(summary)
		_, err := fmt.Sscanf(string(line), "tick %d hash %s entities", &tick, &hash)
		return err == nil
	})

	if r := plugintest.Play(t, skyhop, "--replay", replay); r.Tick != tick || r.Hash != hash {
		t.Errorf("the terminal ended at tick %d with %s; the replay: %v", tick, hash, r)
	}
	if idle := plugintest.Play(t, skyhop, "--setup", "level:1", "--ticks", fmt.Sprint(tick)); idle.Hash == hash {
		t.Error("the keys changed nothing")
	}
}
