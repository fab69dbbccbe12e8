// Package incident keeps what the makers of a published game need when it fails on a player's machine: a log and,
// if the game had begun, a replay.
package incident

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"time"

	"github.com/ogkernel/ogkernel/internal/atomicfile"
	"github.com/ogkernel/ogkernel/internal/contract"
	"github.com/ogkernel/ogkernel/internal/userfolder"
	"github.com/ogkernel/ogkernel/kernel/internal/host"
	"github.com/ogkernel/ogkernel/kernel/internal/logs"
	"github.com/ogkernel/ogkernel/kernel/internal/manifest"
)

// keptReports is how many a player's folder holds, so that a game which always fails cannot fill the disk.
const keptReports = 10

// Host is a host that holds on to the replay of a crash, for [Host.Report].
type Host struct {
	host.Host
	Manifest *manifest.Manifest
	Log      *logs.Log

	replayName string
	replay     []byte
}

// KeepCrash implements [host.CrashKeeper].
func (h *Host) KeepCrash(name string, replay []byte) bool {
	h.replayName, h.replay = name, replay
	return true
}

// Report writes the files for a run that has failed, and returns a sentence that says where they are.
func (h *Host) Report(failure error) string {
	dir, err := h.folder()
	if err == nil {
		err = atomicfile.WriteFile(filepath.Join(dir, "log.txt"), h.text(failure), 0o666)
	}
	what := "A log is"
	if err == nil && h.replay != nil {
		what = "A replay and a log are"
		err = atomicfile.WriteFile(filepath.Join(dir, h.replayName), h.replay, 0o666)
	}
	if err != nil {
		return fmt.Sprintf("No report could be saved: %v", err)
	}
	return fmt.Sprintf("%s in this folder, which you can send to the game's makers:\n%s", what, dir)
}

// folder makes a new one among the player's files, unless they have named one.
func (h *Host) folder() (string, error) {
	if m := h.Manifest; m.Chosen("run", "out") {
		return m.Run.Out, os.MkdirAll(m.Run.Out, 0o777)
	}
	own, err := userfolder.Of(h.Manifest.Game.Name)
	if err != nil {
		return "", err
	}
	crashes := filepath.Join(own, "crashes")
	earlier, _ := os.ReadDir(crashes) // by name, which is by time
	for _, old := range earlier[:max(len(earlier)+1-keptReports, 0)] {
		_ = os.RemoveAll(filepath.Join(crashes, old.Name())) // the player may have it open
	}
	made := os.MkdirAll(crashes, 0o777)
	dir, err := os.MkdirTemp(crashes, time.Now().UTC().Format("2006-01-02-150405-"))
	return dir, errors.Join(made, err)
}

func (h *Host) text(failure error) []byte {
	m := h.Manifest
	text := fmt.Appendf(nil, "game: %s %s\nengine: ogkernel %s, %s, %s\n\n%v\n\n",
		m.Game.Name, m.Game.Version, contract.Version, m.Platform, runtime.Version(), failure)
	for _, line := range h.Log.After(0) {
		text = fmt.Appendf(text, "[%s] %s: %s\n", line.Level, line.Slot, line.Message)
	}
	return text
}
