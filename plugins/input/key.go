package input

// Key is a physical key, whatever the layout prints on it. Its name is the
// web's KeyboardEvent.code and its number the USB HID usage, which is also SDL's
// scancode. Zero is no key.
type Key uint8

// The keys.
const (
	KeyA            Key = 4
	KeyB            Key = 5
	KeyC            Key = 6
	KeyD            Key = 7
	KeyE            Key = 8
	KeyF            Key = 9
	KeyG            Key = 10
	KeyH            Key = 11
	KeyI            Key = 12
	KeyJ            Key = 13
	KeyK            Key = 14
	KeyL            Key = 15
	KeyM            Key = 16
	KeyN            Key = 17
	KeyO            Key = 18
	KeyP            Key = 19
	KeyQ            Key = 20
	KeyR            Key = 21
	KeyS            Key = 22
	KeyT            Key = 23
	KeyU            Key = 24
	KeyV            Key = 25
	KeyW            Key = 26
	KeyX            Key = 27
	KeyY            Key = 28
	KeyZ            Key = 29
	Digit1          Key = 30
	Digit2          Key = 31
	Digit3          Key = 32
	Digit4          Key = 33
	Digit5          Key = 34
	Digit6          Key = 35
	Digit7          Key = 36
	Digit8          Key = 37
	Digit9          Key = 38
	Digit0          Key = 39
	Enter           Key = 40
	Escape          Key = 41
	Backspace       Key = 42
	Tab             Key = 43
	Space           Key = 44
	Minus           Key = 45
	Equal           Key = 46
	BracketLeft     Key = 47
	BracketRight    Key = 48
	Backslash       Key = 49
	Semicolon       Key = 51
	Quote           Key = 52
	Backquote       Key = 53
	Comma           Key = 54
	Period          Key = 55
	Slash           Key = 56
	CapsLock        Key = 57
	F1              Key = 58
	F2              Key = 59
	F3              Key = 60
	F4              Key = 61
	F5              Key = 62
	F6              Key = 63
	F7              Key = 64
	F8              Key = 65
	F9              Key = 66
	F10             Key = 67
	F11             Key = 68
	F12             Key = 69
	PrintScreen     Key = 70
	ScrollLock      Key = 71
	Pause           Key = 72
	Insert          Key = 73
	Home            Key = 74
	PageUp          Key = 75
	Delete          Key = 76
	End             Key = 77
	PageDown        Key = 78
	ArrowRight      Key = 79
	ArrowLeft       Key = 80
	ArrowDown       Key = 81
	ArrowUp         Key = 82
	NumLock         Key = 83
	NumpadDivide    Key = 84
	NumpadMultiply  Key = 85
	NumpadSubtract  Key = 86
	NumpadAdd       Key = 87
	NumpadEnter     Key = 88
	Numpad1         Key = 89
	Numpad2         Key = 90
	Numpad3         Key = 91
	Numpad4         Key = 92
	Numpad5         Key = 93
	Numpad6         Key = 94
	Numpad7         Key = 95
	Numpad8         Key = 96
	Numpad9         Key = 97
	Numpad0         Key = 98
	NumpadDecimal   Key = 99
	IntlBackslash   Key = 100
	ContextMenu     Key = 101
	Power           Key = 102
	NumpadEqual     Key = 103
	F13             Key = 104
	F14             Key = 105
	F15             Key = 106
	F16             Key = 107
	F17             Key = 108
	F18             Key = 109
	F19             Key = 110
	F20             Key = 111
	F21             Key = 112
	F22             Key = 113
	F23             Key = 114
	F24             Key = 115
	AudioVolumeMute Key = 127
	AudioVolumeUp   Key = 128
	AudioVolumeDown Key = 129
	NumpadComma     Key = 133
	IntlRo          Key = 135
	KanaMode        Key = 136
	IntlYen         Key = 137
	Convert         Key = 138
	NonConvert      Key = 139
	Lang1           Key = 144
	Lang2           Key = 145
	ControlLeft     Key = 224
	ShiftLeft       Key = 225
	AltLeft         Key = 226
	MetaLeft        Key = 227
	ControlRight    Key = 228
	ShiftRight      Key = 229
	AltRight        Key = 230
	MetaRight       Key = 231
)

var keyNames = names[Key]{
	KeyA: "KeyA", KeyB: "KeyB", KeyC: "KeyC", KeyD: "KeyD",
	KeyE: "KeyE", KeyF: "KeyF", KeyG: "KeyG", KeyH: "KeyH",
	KeyI: "KeyI", KeyJ: "KeyJ", KeyK: "KeyK", KeyL: "KeyL",
	KeyM: "KeyM", KeyN: "KeyN", KeyO: "KeyO", KeyP: "KeyP",
	KeyQ: "KeyQ", KeyR: "KeyR", KeyS: "KeyS", KeyT: "KeyT",
	KeyU: "KeyU", KeyV: "KeyV", KeyW: "KeyW", KeyX: "KeyX",
	KeyY: "KeyY", KeyZ: "KeyZ", Digit1: "Digit1", Digit2: "Digit2",
	Digit3: "Digit3", Digit4: "Digit4", Digit5: "Digit5", Digit6: "Digit6",
	Digit7: "Digit7", Digit8: "Digit8", Digit9: "Digit9", Digit0: "Digit0",
	Enter: "Enter", Escape: "Escape", Backspace: "Backspace", Tab: "Tab",
	Space: "Space", Minus: "Minus", Equal: "Equal", BracketLeft: "BracketLeft",
	BracketRight: "BracketRight", Backslash: "Backslash", Semicolon: "Semicolon", Quote: "Quote",
	Backquote: "Backquote", Comma: "Comma", Period: "Period", Slash: "Slash",
	CapsLock: "CapsLock", F1: "F1", F2: "F2", F3: "F3",
	F4: "F4", F5: "F5", F6: "F6", F7: "F7",
	F8: "F8", F9: "F9", F10: "F10", F11: "F11",
	F12: "F12", PrintScreen: "PrintScreen", ScrollLock: "ScrollLock", Pause: "Pause",
	Insert: "Insert", Home: "Home", PageUp: "PageUp", Delete: "Delete",
	End: "End", PageDown: "PageDown", ArrowRight: "ArrowRight", ArrowLeft: "ArrowLeft",
	ArrowDown: "ArrowDown", ArrowUp: "ArrowUp", NumLock: "NumLock", NumpadDivide: "NumpadDivide",
	NumpadMultiply: "NumpadMultiply", NumpadSubtract: "NumpadSubtract", NumpadAdd: "NumpadAdd",
	NumpadEnter: "NumpadEnter",
	Numpad1:     "Numpad1", Numpad2: "Numpad2", Numpad3: "Numpad3", Numpad4: "Numpad4",
	Numpad5: "Numpad5", Numpad6: "Numpad6", Numpad7: "Numpad7", Numpad8: "Numpad8",
	Numpad9: "Numpad9", Numpad0: "Numpad0", NumpadDecimal: "NumpadDecimal", IntlBackslash: "IntlBackslash",
	ContextMenu: "ContextMenu", Power: "Power", NumpadEqual: "NumpadEqual", F13: "F13",
	F14: "F14", F15: "F15", F16: "F16", F17: "F17",
	F18: "F18", F19: "F19", F20: "F20", F21: "F21",
	F22: "F22", F23: "F23", F24: "F24", AudioVolumeMute: "AudioVolumeMute",
	AudioVolumeUp: "AudioVolumeUp", AudioVolumeDown: "AudioVolumeDown", NumpadComma: "NumpadComma", IntlRo: "IntlRo",
	KanaMode: "KanaMode", IntlYen: "IntlYen", Convert: "Convert", NonConvert: "NonConvert",
	Lang1: "Lang1", Lang2: "Lang2", ControlLeft: "ControlLeft", ShiftLeft: "ShiftLeft",
	AltLeft: "AltLeft", MetaLeft: "MetaLeft", ControlRight: "ControlRight", ShiftRight: "ShiftRight",
	AltRight: "AltRight", MetaRight: "MetaRight",
}

// ParseKey returns the key with a KeyboardEvent.code name, such as "ArrowLeft".
func ParseKey(name string) (Key, error) { return keyNames.parse("key", name) }

// Valid reports whether k is one of the named keys.
func (k Key) Valid() bool { return keyNames.of(k) != "" }

// String returns the key's name, or "" when it has none.
func (k Key) String() string { return keyNames.of(k) }

// MarshalText writes the key's name.
func (k Key) MarshalText() ([]byte, error) { return []byte(k.String()), nil }

// UnmarshalText reads a key's name; the empty name is no key.
func (k *Key) UnmarshalText(text []byte) error { return keyNames.unmarshal("key", text, k) }
