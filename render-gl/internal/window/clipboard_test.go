package window

import (
	"runtime"
	"strings"
	"testing"

	"github.com/veandco/go-sdl2/sdl"

	"github.com/ogkernel/ogkernel/plugins/geom"
	"github.com/ogkernel/ogkernel/plugins/input"
	"github.com/ogkernel/ogkernel/render-gl/internal/platform"
)

func TestPasteTypesWhatWasCopied(t *testing.T) {
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	t.Setenv("SDL_VIDEODRIVER", "dummy")
	if err := sdl.InitSubSystem(sdl.INIT_VIDEO); err != nil {
		t.Fatal(err)
	}
	defer sdl.QuitSubSystem(sdl.INIT_VIDEO)

	typing := platform.Settings{Caret: geom.Rect{Max: geom.V2(1, 16)}}
	almostFull := strings.Repeat("a", input.MaxTextBytes-1)
	for _, c := range []struct {
		name         string
		settings     platform.Settings
		mod          uint16
		copied, want string
	}{
		{"Control", typing, sdl.KMOD_LCTRL, "déjà vu", "déjà vu"},
		{"Command", typing, sdl.KMOD_LGUI, "x", "x"},
		{"AltGr", typing, sdl.KMOD_LCTRL | sdl.KMOD_RALT, "x", ""},
		{"V alone", typing, 0, "x", ""},
		{"no text field", platform.Settings{}, sdl.KMOD_LCTRL, "x", ""},
		{"cut between characters", typing, sdl.KMOD_LCTRL, almostFull + "é", almostFull},
	} {
		if err := new(Window).Copy(c.copied); err != nil {
			t.Fatal(err)
		}
		w := Window{settings: c.settings}
		got := ""
		for _, e := range w.keyEvent(nil, &sdl.KeyboardEvent{
			State:  sdl.PRESSED,
			Keysym: sdl.Keysym{Scancode: sdl.SCANCODE_V, Sym: 'v', Mod: c.mod},
		}) {
			got += e.Text
		}
		if got != c.want {
			t.Errorf("%s: typed %q, want %q", c.name, got, c.want)
		}
	}
}
