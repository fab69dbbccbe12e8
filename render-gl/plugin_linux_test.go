package main

import (
	"image"
	"image/color"
	"image/png"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/ogkernel/ogkernel/plugins/plugintest"
)

var (
	fixture = filepath.Join(plugintest.Root(), "render-gl", "testdata", "game", "game.toml")

	red, blue = color.RGBA{R: 255, A: 255}, color.RGBA{B: 255, A: 255}
)

func readPNG(t *testing.T, path ...string) image.Image {
	t.Helper()
	file, err := os.Open(filepath.Join(path...))
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	img, err := png.Decode(file)
	if err != nil {
		t.Fatal(err)
	}
	return img
}

// areaOf is the box round the pixels of one colour.
func areaOf(img image.Image, c color.RGBA) (box image.Rectangle) {
	for y := range img.Bounds().Dy() {
		for x := range img.Bounds().Dx() {
			if color.RGBAModel.Convert(img.At(x, y)) == c {
				box = box.Union(image.Rect(x, y, x+1, y+1))
			}
		}
	}
	return box
}

func TestCaptureDrawsTheHeldTickAtAnySize(t *testing.T) {
	r := plugintest.Play(t, fixture, "--out", t.TempDir(), "--commands",
		"0:key_down:ArrowRight;0:advance:4;0:screenshot:a.png:full;0:screenshot:b.png:160;"+
			"0:paint:100;0:screenshot:c.png:full;0:paint:200;0:screenshot:d.png:full;"+
			"0:wear:absent.png;0:screenshot:e.png:full")
	if len(r.Outputs) != 5 || r.Tier != "opengl" {
		t.Fatal(r)
	}
	player := image.Rect(170, 80, 190, 100)
	for i, want := range []struct {
		color color.RGBA
		area  image.Rectangle
	}{
		{red, player}, {red, image.Rect(85, 40, 95, 50)},
		{color.RGBA{G: 100, A: 255}, player}, {color.RGBA{G: 200, A: 255}, player},
		{color.RGBA{R: 255, B: 255, A: 255}, player},
	} {
		if got := areaOf(readPNG(t, r.Outputs[i]), want.color); got != want.area {
			t.Errorf("%s: %v covers %v, want %v", r.Outputs[i], want.color, got, want.area)
		}
	}
	if len(r.Warnings) != 1 || !strings.Contains(r.Warnings[0], "absent.png") ||
		!strings.Contains(r.Warnings[0], "fix:") {
		t.Errorf("want one warning with the file and a fix, got %q", r.Warnings)
	}
}

func TestARunThatDrawsNothingStillNamesAMissingPicture(t *testing.T) {
	r := plugintest.Play(t, fixture, "--setup", "paint:1", "--setup", "wear:absent.png", "--ticks", "1")
	if len(r.Warnings) != 1 || !strings.Contains(r.Warnings[0], "absent.png") {
		t.Error(r)
	}
}

func TestWithoutOpenGLTheRunIsTheSame(t *testing.T) {
	script := []string{"--commands", "0:key_down:ArrowRight;0.5:screenshot"}
	drawn := plugintest.Play(t, fixture, script...)
	for _, env := range []string{"OG_RENDERER=none", "SDL_VIDEO_EGL_DRIVER=no-such-library.so"} {
		cmd := plugintest.Command(t, append([]string{"--config", fixture, "--headless", "--json"}, script...)...)
		cmd.Env = append(cmd.Env, env)
		r := plugintest.Start(t, cmd).Wait()
		if r.Status != 0 || r.Tier != "none" || r.Hash != drawn.Hash || len(r.Outputs) != 0 {
			t.Errorf("with %s, want tier none and the hash %s: %v", env, drawn.Hash, r)
		}
	}
}

func TestWithoutADisplayTheFixIsNamed(t *testing.T) {
	cmd := plugintest.Command(t, "--config", fixture, "--ticks", "600")
	cmd.Env = append(cmd.Env, "DISPLAY=", "WAYLAND_DISPLAY=", "XDG_RUNTIME_DIR=")
	if r := plugintest.Start(t, cmd).Wait(); r.Status != 2 || !strings.Contains(r.Stderr, "--headless") {
		t.Error(r)
	}
}
