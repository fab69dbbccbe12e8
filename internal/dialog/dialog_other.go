//go:build !windows

package dialog

import (
	"os"
	"os/exec"
	"runtime"
	"syscall"

	"golang.org/x/term"

	"github.com/ogkernel/ogkernel/internal/tether"
)

// appleScript takes its texts as arguments, so that nothing in them is read as code.
const appleScript = `on run texts
display alert (item 1 of texts) message (item 2 of texts) as critical
end run`

func show(title, text string) {
	if term.IsTerminal(int(os.Stderr.Fd())) {
		return // it has been said there
	}
	commands := [][]string{
		{"zenity", "--error", "--no-markup", "--title=" + title, "--text=" + text},
		{"kdialog", "--title", title, "--error", text},
		{"xmessage", "-center", "-title", title, text},
	}
	if runtime.GOOS == "darwin" {
		commands = [][]string{{"osascript", "-e", appleScript, title, text}}
	}
	for _, args := range commands {
		cmd := exec.Command(args[0], args[1:]...)
		if tether.Start(cmd, syscall.SIGTERM) == nil {
			_ = cmd.Wait() // its status says which button closed it
			return
		}
	}
}
