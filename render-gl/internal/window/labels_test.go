package window

import (
	"fmt"
	"runtime"
	"testing"

	"github.com/veandco/go-sdl2/sdl"

	"github.com/ogkernel/ogkernel/plugins/input"
)

func spellLabels(events []input.Event) (text string) {
	for _, e := range events {
		if e.Kind == input.KindLabel && e.Validate() == nil {
			text += fmt.Sprintf("%s%b=%s ", e.Key, e.Buttons, e.Text)
		}
	}
	return text
}

func TestOnlyKeysThatDifferFromAUSKeyboardAreLabelled(t *testing.T) {
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	t.Setenv("SDL_VIDEODRIVER", "dummy") // whose layout is the US one
	if err := sdl.InitSubSystem(sdl.INIT_VIDEO); err != nil {
		t.Fatal(err)
	}
	defer sdl.QuitSubSystem(sdl.INIT_VIDEO)
	french := func(key sdl.Scancode) sdl.Keycode {
		if code, moved := map[sdl.Scancode]sdl.Keycode{sdl.SCANCODE_Q: 'a', sdl.SCANCODE_APOSTROPHE: 'ù'}[key]; moved {
			return code
		}
		return sdl.GetKeyFromScancode(key)
	}
	var w Window
	for _, step := range []struct {
		read func(sdl.Scancode) sdl.Keycode
		want string
	}{{sdl.GetKeyFromScancode, ""}, {french, "KeyQ0=a Quote0=ù "}, {sdl.GetKeyFromScancode, "KeyQ0= Quote0= "}} {
		w.translate(nil, &sdl.CommonEvent{Type: sdl.KEYMAPCHANGED})
		if got := spellLabels(w.layout.poll(w.layout.poll(nil, step.read), step.read)); got != step.want {
			t.Errorf("the labels are %q, want %q", got, step.want)
		}
	}
}

func TestPasteGoesByTheLetter(t *testing.T) {
	for key, want := range map[sdl.Keysym]bool{
		{Scancode: sdl.SCANCODE_PERIOD, Sym: 'v'}: true,  // Dvorak
		{Scancode: sdl.SCANCODE_V, Sym: 'k'}:      false, // likewise
		{Scancode: sdl.SCANCODE_V, Sym: 'м'}:      true,  // Russian
	} {
		key.Mod = sdl.KMOD_LCTRL
		if got := pastes(&sdl.KeyboardEvent{State: sdl.PRESSED, Keysym: key}); got != want {
			t.Errorf("%+v pastes: %v", key, got)
		}
	}
}

func TestThePadInUseIsLabelled(t *testing.T) {
	var w Window
	w.pads.plug(1, &fakePad{})
	w.pads.plug(2, &fakePad{vendor: nintendo})
	got := ""
	for _, id := range []sdl.JoystickID{1, 2, 2, 1} {
		got += spellLabels(w.translate(nil, &sdl.ControllerButtonEvent{Which: id, State: sdl.PRESSED})) + "|"
	}
	if want := "|1=B 10=A 100=Y 1000=X ||1= 10= 100= 1000= |"; got != want {
		t.Errorf("the labels are %q, want %q", got, want)
	}
}
