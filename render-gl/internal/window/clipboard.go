package window

import (
	"strings"

	"github.com/veandco/go-sdl2/sdl"

	"github.com/ogkernel/ogkernel/plugins/input"
)

// Copy puts text on the system's clipboard.
func (*Window) Copy(text string) error { return sdl.SetClipboardText(text) }

// pastes reports whether e is Control+V or Command+V going down. With Alt it is
// not: Control+Alt is AltGr, which types a character.
func pastes(e *sdl.KeyboardEvent) bool {
	mod := e.Keysym.Mod
	return e.State == sdl.PRESSED && input.Key(e.Keysym.Scancode) == input.KeyV &&
		mod&(sdl.KMOD_CTRL|sdl.KMOD_GUI) != 0 && mod&sdl.KMOD_ALT == 0
}

// paste appends the clipboard's text as if it were typed, so that a replay holds
// it. What does not fit in one event is left out.
func paste(events []input.Event) []input.Event {
	text, err := sdl.GetClipboardText()
	if err != nil || text == "" {
		return events
	}
	text = strings.ToValidUTF8(text[:min(len(text), input.MaxTextBytes)], "")
	return append(events, input.Event{Kind: input.KindText, Text: text})
}
