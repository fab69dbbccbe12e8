package running

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
)

func TestOnlyTheProjectsLivingProbesAreFound(t *testing.T) {
	for _, name := range []string{"XDG_CACHE_HOME", "HOME", "LocalAppData"} {
		t.Setenv(name, t.TempDir())
	}
	project, other := t.TempDir(), t.TempDir()
	_, _ = Announce(other, "ws://other")
	_, _ = Announce(project, "")

	dead := exec.Command(os.Args[0], "-test.run=^$")
	dir, prefix, _ := notes(project)
	if err := dead.Run(); err != nil {
		t.Fatal(err)
	}
	stale := filepath.Join(dir, fmt.Sprint(prefix, dead.Process.Pid))
	if err := os.WriteFile(stale, []byte("ws://taken-over"), 0o600); err != nil {
		t.Fatal(err)
	}
	if found, err := Find(project); len(found) != 1 || !found[0].Starting() {
		t.Errorf("while it starts: %+v, %v", found, err)
	}
	if _, err := os.Stat(stale); err == nil {
		t.Error("a dead probe's note is left")
	}
	_, _ = Announce(project, "ws://here")
	if found, err := Find(project); len(found) != 1 || found[0].Starting() || found[0].URL != "ws://here" {
		t.Errorf("once it serves: %+v, %v", found, err)
	}
}
