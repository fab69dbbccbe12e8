package main

import (
	"image"
	"os/exec"
	"strings"
	"testing"

	"github.com/ogkernel/ogkernel/plugins/plugintest"
)

// manage starts a window manager, and waits until it has framed the game's window.
func (d *desktop) manage() {
	for _, program := range []string{"openbox", "wmctrl"} {
		if _, err := exec.LookPath(program); err != nil {
			d.t.Skipf("%s is not installed", program)
		}
	}
	manager := exec.Command("openbox", "--sm-disable")
	manager.Env = append(d.env, "HOME="+d.t.TempDir())
	plugintest.Start(d.t, manager)
	d.Until("a managed window", func() bool {
		list, _ := d.run("wmctrl", "-l")
		return strings.Contains(string(list), "fixture")
	})
}

func TestFullscreenACapturedCursorAndTheCloseButton(t *testing.T) {
	d := newDesktop(t, "--set", "plugins.render.config.width=320", "--set", "plugins.render.config.height=180",
		"--setup", "set:og.Window.cursor=captured")
	d.manage()
	d.xdotool("windowmove --sync %[1]s 100 100 windowactivate --sync %[1]s", d.window)
	d.Until("a pointer that cannot leave the window", func() bool {
		at, _ := d.run("xdotool", "mousemove", "0", "0", "getmouselocation")
		return len(at) > 0 && !strings.HasPrefix(string(at), "x:0 y:0 ")
	})

	d.xdotool("key alt+Return")
	d.shows(blue, image.Rect(0, 60, 640, 420))

	if _, err := d.run("wmctrl", "-c", "fixture"); err != nil {
		t.Fatal(err)
	}
	if r := d.Wait(); r.Status != 0 || r.Tick == 0 || len(r.Warnings) > 0 {
		t.Error(r)
	}
}
