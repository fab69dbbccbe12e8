package main

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/ogkernel/ogkernel/plugins/plugintest"
)

// desktop is the fixture playing in a real window, on an X server of its own.
type desktop struct {
	*plugintest.Process
	t      *testing.T
	env    []string
	window string
}

// newDesktop opens a window that fills a screen of 640x480.
func newDesktop(t *testing.T, args ...string) *desktop {
	for _, program := range []string{"Xvfb", "xdotool", "import"} {
		if _, err := exec.LookPath(program); err != nil {
			t.Skipf("%s is not installed", program)
		}
	}
	server := plugintest.Start(t,
		exec.Command("Xvfb", "-displayfd", "1", "-screen", "0", "640x480x24", "-nolisten", "tcp", "-noreset"))
	t.Cleanup(func() { server.Interrupt() }) // so that it removes its socket
	d := &desktop{t: t, env: append(os.Environ(), "DISPLAY=:"+server.Line(""), "SDL_VIDEODRIVER=x11", "LC_ALL=C.UTF-8")}
	cmd := plugintest.Command(t, append([]string{
		"--config", fixture, "--json", "--set", "plugins.render.config.width=640", "--set",
		"plugins.render.config.height=480",
	}, args...)...)
	cmd.Env = append(cmd.Env, d.env...)
	d.Process = plugintest.Start(t, cmd)
	d.Until("window with the game's title", func() bool {
		id, _ := d.run("xdotool", "search", "--name", "fixture")
		d.window = strings.TrimSpace(string(id))
		title, _ := d.run("xdotool", "getwindowname", d.window)
		return string(title) == "Café fixture\n"
	})
	return d
}

func (d *desktop) run(program string, args ...string) ([]byte, error) {
	cmd := exec.Command(program, args...)
	cmd.Env = d.env
	return cmd.Output()
}

func (d *desktop) xdotool(format string, args ...any) {
	d.t.Helper()
	if _, err := d.run("xdotool", strings.Fields(fmt.Sprintf(format, args...))...); err != nil {
		d.t.Fatal(err)
	}
}

// shows waits until a colour covers an area of the screen.
func (d *desktop) shows(c color.RGBA, area image.Rectangle) {
	d.t.Helper()
	d.Until(fmt.Sprintf("%v covering %v", c, area), func() bool {
		time.Sleep(30 * time.Millisecond) // between looks, which are not cheap
		file, _ := d.run("import", "-window", "root", "-depth", "8", "png24:-")
		img, err := png.Decode(bytes.NewReader(file))
		return err == nil && areaOf(img, c) == area
	})
}

func TestRealKeysAndClicksInALetterboxedWindow(t *testing.T) {
	d := newDesktop(t)
	d.shows(blue, image.Rect(0, 60, 640, 420))
	d.shows(red, image.Rect(300, 220, 340, 260))

	d.xdotool("windowfocus --sync %s keydown Right", d.window)
	d.shows(red, image.Rect(500, 220, 540, 260))
	d.xdotool("keyup Right")

	click := func(x, y int, want string) {
		d.xdotool("mousemove --window %s %d %d click 1", d.window, x, y)
		d.Until("a click at "+want, func() bool { return strings.Contains(d.Log(), "clicked "+want+".") })
	}
	click(638, 418, "319,179")
	d.xdotool("windowsize --sync %s 480 480", d.window)
	d.shows(blue, image.Rect(0, 105, 480, 375))
	click(3, 108, "2,2")

	if r := d.Interrupt(); r.Tier != "opengl" || len(r.Warnings) > 0 {
		t.Error(r)
	}
}

func TestASurfaceThatFollowsItsWindowAndAPictureThatIsMended(t *testing.T) {
	assets := t.TempDir()
	save := func(data []byte) {
		draft := filepath.Join(t.TempDir(), "draft")
		err := os.WriteFile(draft, data, 0o666)
		if err != nil || os.Rename(draft, filepath.Join(assets, "hero.png")) != nil {
			t.Fatal("the picture was not saved", err)
		}
	}
	save([]byte("not a picture"))
	d := newDesktop(t, "--watch", "--set", "game.assets="+assets, "--setup", "resizable", "--setup", "wear:hero.png")
	player := image.Rect(310, 230, 330, 250)
	d.shows(blue, image.Rect(0, 0, 640, 480))
	d.shows(color.RGBA{R: 255, B: 255, A: 255}, player)

	var mended bytes.Buffer
	if err := png.Encode(&mended,
		&image.RGBA{Pix: []byte{255, 0, 0, 255}, Stride: 4, Rect: image.Rect(0, 0, 1, 1)}); err != nil {
		t.Fatal(err)
	}
	save(mended.Bytes())
	d.shows(red, player)
}
