package launch

import (
	"os"
	"os/exec"
	"runtime"
	"syscall"

	"github.com/ogkernel/ogkernel/internal/tether"
)

// StartTethered starts a kernel that does not outlive a test that dies. It ends cleanly when it is cancelled,
// except on Windows, which has no signal for that.
func StartTethered(cmd *exec.Cmd) error {
	if runtime.GOOS != "windows" {
		cmd.Cancel = func() error { return cmd.Process.Signal(os.Interrupt) }
	}
	return tether.Start(cmd, syscall.SIGTERM)
}
