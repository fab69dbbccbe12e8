package dialog

import "golang.org/x/sys/windows"

func show(title, text string) {
	caption, _ := windows.UTF16PtrFromString(title) // nil, for a text with a NUL in it, is shown as none
	message, _ := windows.UTF16PtrFromString(text)
	_, _ = windows.MessageBox(0, message, caption, windows.MB_ICONERROR|windows.MB_SETFOREGROUND)
}
