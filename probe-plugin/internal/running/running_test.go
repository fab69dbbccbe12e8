package running

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"testing"
)

// project returns an empty project of a user with an empty cache, and where its notes go.
func project(t *testing.T) (folder, dir, prefix string) {
	for _, name := range []string{"XDG_CACHE_HOME", "HOME", "LocalAppData"} {
		t.Setenv(name, t.TempDir())
	}
	folder = t.TempDir()
	dir, prefix, err := locate(folder)
	if err != nil {
		t.Fatal(err)
	}
	return folder, dir, prefix
}

func TestOnlyTheProjectsLivingProbesAreFound(t *testing.T) {
	folder, dir, prefix := project(t)
	_, _ = Announce(t.TempDir(), 1, "ws://other")
	dead := exec.Command(os.Args[0], "-test.run=^$")
	if err := errors.Join(AnnounceStart(folder), dead.Run()); err != nil {
		t.Fatal(err)
	}
	stale := filepath.Join(dir, fmt.Sprint(prefix, dead.Process.Pid, "-1"))
	if err := os.WriteFile(stale, []byte("ws://taken-over"), 0o600); err != nil {
		t.Fatal(err)
	}
	if found, err := Find(folder); len(found) != 1 || !found[0].Starting() {
		t.Errorf("while it starts: %+v, %v", found, err)
	}
	if _, err := os.Stat(stale); err == nil {
		t.Error("a dead probe's note is left")
	}
	_, _ = Announce(folder, 2, "ws://here")
	WithdrawStart(folder)
	if found, err := Find(folder); len(found) != 1 || found[0].Starting() || found[0].URL != "ws://here" {
		t.Errorf("once it serves: %+v, %v", found, err)
	}
}

func TestTheNotesAreOneUsers(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("the profile's own permissions guard the notes")
	}
	folder, dir, _ := project(t)
	if err := os.Chmod(dir, 0o777); err != nil {
		t.Fatal(err)
	}
	note, err := Announce(folder, 1, "ws://here")
	for path, want := range map[string]os.FileMode{dir: 0o700, note.path: 0o600} {
		if info, gone := os.Stat(path); err != nil || gone != nil || info.Mode().Perm() != want {
			t.Errorf("%s is %v (%v, %v), want %v", path, info, err, gone, want)
		}
	}
	const nobody = 65534
	if os.Chown(note.path, nobody, -1) == nil { // only root can
		if found, _ := Find(folder); len(found) > 0 {
			t.Errorf("another user's note is believed: %+v", found)
		}
	}
	if err := errors.Join(os.RemoveAll(dir), os.Symlink(t.TempDir(), dir)); err != nil {
		t.Fatal(err)
	}
	if _, err := Announce(folder, 1, "ws://here"); err == nil {
		t.Error("a note was written through a link")
	}
}
