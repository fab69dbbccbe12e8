package main

import (
	"bytes"
	"image"
	"image/draw"
	"image/png"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/ogkernel/ogkernel/plugins/plugintest"
)

func TestAScreenshotOfAVideoIsFFmpegsFrame(t *testing.T) {
	assets := plugintest.Corpus(t, "assets", "video")
	ffmpeg := exec.Command("ffmpeg", "-v", "error", "-i", filepath.Join(assets, "test.mpg"), "-vf", `select=eq(n\,100)`,
		"-frames:v", "1", "-f", "rawvideo", "-pix_fmt", "rgba", "-")
	if ffmpeg.Err != nil {
		t.Skip("ffmpeg is not installed")
	}
	want, err := ffmpeg.Output()
	if err != nil {
		t.Fatal(err)
	}
	// On this surface the picture fits once, with a margin of 10.
	args := []string{"--set", "game.assets=" + assets, "--size", "180x140", "--setup", "open:test.mpg"}
	r := plugintest.Play(t, plugintest.Example("viewer"), append(args, "--commands",
		"0:advance:201; 0:screenshot:a.png; 0:expect:state:frame==100; 0:expect:state:rate==30")...)
	if r.Tier == "none" {
		t.Skip("there is no renderer")
	}
	middle := func(r *plugintest.Result) *image.NRGBA {
		file, _ := os.ReadFile(filepath.Join(r.Dir, "out", "a.png"))
		shot, err := png.Decode(bytes.NewReader(file))
		if err != nil {
			t.Fatal(err, r)
		}
		part := image.NewNRGBA(image.Rect(0, 0, 160, 120))
		draw.Draw(part, part.Rect, shot, image.Pt(10, 10), draw.Src)
		return part
	}
	if !bytes.Equal(middle(r).Pix, want) || len(r.Warnings) > 0 {
		t.Errorf("the pixels differ, or it warned: %v", r)
	}

	// Only Go stays on the path, so that the build is still found to be fresh.
	tool, _ := exec.LookPath("go")
	t.Setenv("PATH", filepath.Dir(tool))
	if exec.Command("ffprobe").Err == nil {
		t.Skip("ffmpeg is beside Go")
	}
	r = plugintest.Play(t, plugintest.Example("viewer"), append(args, "--commands", "0:screenshot:a.png")...)
	magenta := []byte{255, 0, 255, 255}
	if !bytes.Contains(middle(r).Pix, magenta) ||
		!strings.Contains(strings.Join(r.Warnings, "\n"), "test.mpg: video-no-ffmpeg") {
		t.Errorf("without ffmpeg, want a placeholder and the cause: %v", r)
	}
}
