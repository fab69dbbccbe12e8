//go:build unix

package tempfolder

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"testing"
	"time"

	"github.com/ogkernel/ogkernel/plugins/plugintest"
)

func TestTheFolderGoesWithAKilledProcess(t *testing.T) {
	if os.Getenv("OG_OWNER") != "" {
		dir, err := Path()
		runtime.GC()
		fmt.Println("folder:", dir)
		time.Sleep(plugintest.Deadline)
		t.Fatal(err)
	}
	cmd := exec.Command(os.Args[0], "-test.run="+t.Name())
	cmd.Env = append(os.Environ(), "OG_OWNER=1", "TMPDIR="+t.TempDir())
	owner := plugintest.Start(t, cmd)
	dir := owner.Line("folder: ")
	if err := os.WriteFile(filepath.Join(dir, "world"), nil, 0o600); err != nil {
		t.Fatal(err)
	}
	_ = owner.Process.Kill()
	for deadline := time.Now().Add(time.Minute); time.Now().Before(deadline); time.Sleep(5 * time.Millisecond) {
		if _, err := os.Stat(dir); os.IsNotExist(err) {
			return
		}
	}
	t.Errorf("%s is still there", dir)
}
