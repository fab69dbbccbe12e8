// Package dialog puts a message before a player who has no terminal, with whatever the desktop has for that.
package dialog

// Error shows a message, and returns when the player has closed it. With no desktop it does nothing.
func Error(title, text string) { show(title, text) }
