package main

import (
	"errors"
	"os/exec"
	"strconv"
	"strings"
	"testing"

	"github.com/ogkernel/ogkernel/plugins"
	"github.com/ogkernel/ogkernel/plugins/plugintest"
	"github.com/ogkernel/ogkernel/probe-plugin/client"
)

func TestTenMinutesOfMusicCostUnder30MB(t *testing.T) {
	assets := t.TempDir()
	for _, args := range [][]string{ // noise makes a file as large as real music does
		{"-f", "lavfi", "-i", "anoisesrc=d=10:r=44100", "-ac", "2", "-c:a", "libvorbis", "-b:a", "160k", "short.ogg"},
		{"-stream_loop", "59", "-i", "short.ogg", "-c", "copy", "long.ogg"},
	} {
		ffmpeg := exec.Command("ffmpeg", append([]string{"-v", "error"}, args...)...)
		ffmpeg.Dir = assets
		if ffmpeg.Err != nil {
			t.Skip("ffmpeg is not installed")
		}
		if out, err := ffmpeg.CombinedOutput(); err != nil {
			t.Fatalf("%v: %s", err, out)
		}
	}
	game, err := client.Start(t.Context(), client.Options{
		Manifest: jukebox, Kernel: plugintest.Program(t, "ogkernel"), Out: t.TempDir(),
		Args: []string{"--no-render", "--set", "game.assets=" + assets},
	})
	if err != nil {
		t.Fatal(err)
	}
	defer game.Close()

	var slots []plugins.Slot
	if err := game.Call(t.Context(), "plugins", nil, &slots); err != nil {
		t.Fatal(err)
	}
	silent := peakMB(t, slots)
	var heard struct{ RMS float64 }
	if err := errors.Join(
		game.Command(t.Context(), "music", "long.ogg"),
		game.Wait(t.Context(), client.Seconds(30)),
		game.Call(t.Context(), "listen", nil, &heard),
	); err != nil {
		t.Fatal(err)
	}
	cost := peakMB(t, slots) - silent
	t.Logf("the music costs %.1f MB", cost)
	if cost >= 30 || heard.RMS < 0.1 {
		t.Errorf("that is too much, or it was not heard: the RMS is %g", heard.RMS)
	}
}

// peakMB adds up the most memory that the processes which read sound files have had.
func peakMB(t *testing.T, slots []plugins.Slot) (total float64) {
	for _, slot := range slots {
		if slot.Slot == "audio" || slot.Slot == "game" {
			_, peak, _ := strings.Cut(string(read(t, "/proc", strconv.Itoa(slot.PID), "status")), "VmHWM:")
			kibibytes, _ := strconv.Atoi(strings.Fields(peak)[0])
			total += float64(kibibytes) * 1024 / 1e6
		}
	}
	if total == 0 {
		t.Fatalf("no memory was measured in %+v", slots)
	}
	return total
}
