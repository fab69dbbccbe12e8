package window

import (
	"strings"
	"unicode"

	"github.com/veandco/go-sdl2/sdl"

	"github.com/ogkernel/ogkernel/plugins/input"
)

// Copy puts text on the system's clipboard.
func (*Window) Copy(text string) error { return sdl.SetClipboardText(text) }

// pastes reports whether e is Control+V or Command+V going down. With Alt it is
// not: Control+Alt is AltGr, which types a character. V is the key that has
// that letter or, in another alphabet, the one in its place.
func pastes(e *sdl.KeyboardEvent) bool {
	mod := e.Keysym.Mod
	isV := e.Keysym.Sym == 'v' || e.Keysym.Sym > unicode.MaxASCII && e.Keysym.Scancode == sdl.SCANCODE_V
	return e.State == sdl.PRESSED && isV && mod&(sdl.KMOD_CTRL|sdl.KMOD_GUI) != 0 && mod&sdl.KMOD_ALT == 0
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
