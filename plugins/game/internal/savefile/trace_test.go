//go:build linux && amd64

package savefile_test

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"syscall"
	"testing"

	"github.com/ogkernel/ogkernel/plugins"
	"github.com/ogkernel/ogkernel/plugins/game/gametest"
)

// With SAVE_ONCE, this program saves once into that store on its first thread, having stopped for its tracer.
func init() {
	store := os.Getenv("SAVE_ONCE")
	if store == "" {
		return
	}
	run := gametest.New(untested{}, saver, inStore(store))
	_ = syscall.Tgkill(os.Getpid(), os.Getpid(), syscall.SIGUSR1)
	run.Step(1)
	if run.Log() != "" {
		panic(run.Log())
	}
	os.Exit(0)
}

type untested struct{ testing.TB }

func (untested) Helper()           {}
func (untested) Cleanup(func())    {}
func (untested) Fatal(args ...any) { panic(args[0]) }

func inStore(store string) gametest.Options {
	return gametest.Options{Settings: plugins.Settings{Game: "saver", Store: store}, Memory: 1 << 20}
}

// The disk changes only in a system call, so dying before each of these is dying at every point that matters.
var fileCalls = []uint64{
	syscall.SYS_OPENAT, syscall.SYS_WRITE, syscall.SYS_FSYNC, syscall.SYS_FCHMOD, syscall.SYS_RENAMEAT,
	syscall.SYS_UNLINKAT, syscall.SYS_MKDIRAT, syscall.SYS_FLOCK, syscall.SYS_FTRUNCATE,
}

// killAtCall starts a process that saves, and kills it as it enters its nth such call, from 0. It reports whether
// the process got that far.
func killAtCall(t *testing.T, store string, n int) (killed bool) {
	t.Helper()
	must := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	runtime.LockOSThread() // only the thread that started a process may trace it
	defer runtime.UnlockOSThread()
	self, err := os.Executable()
	must(err)
	cmd := exec.Command(self)
	cmd.Env = append(os.Environ(), "SAVE_ONCE="+store)
	cmd.SysProcAttr = &syscall.SysProcAttr{Ptrace: true, Pdeathsig: syscall.SIGKILL}
	cmd.Stderr = os.Stderr
	must(cmd.Start())
	defer func() { _ = cmd.Process.Release() }()

	pid, resume := cmd.Process.Pid, syscall.PtraceCont
	for {
		var status syscall.WaitStatus
		_, err := syscall.Wait4(pid, &status, 0, nil)
		if errors.Is(err, syscall.EINTR) {
			continue
		}
		must(err)
		if !status.Stopped() {
			if !killed && status.ExitStatus() != 0 {
				t.Fatalf("the saver ended with %v", status)
			}
			return killed
		}
		var registers syscall.PtraceRegs
		must(syscall.PtraceGetRegs(pid, &registers))
		entering := status.StopSignal() == syscall.SIGTRAP && int64(registers.Rax) == -int64(syscall.ENOSYS)
		if status.StopSignal() == syscall.SIGUSR1 {
			resume = syscall.PtraceSyscall
		} else if entering && slices.Contains(fileCalls, registers.Orig_rax) {
			killed = n == 0
			n--
		}
		if killed {
			must(syscall.Kill(pid, syscall.SIGKILL))
		} else {
			must(resume(pid, 0))
		}
	}
}

func TestAKillAtEachPointOfASaveLeavesTheOldFileOrTheNew(t *testing.T) {
	dir := t.TempDir()
	store := filepath.Join(dir, "store.json")
	var outcomes []string
	for point, killed := 0, true; killed; point++ {
		gametest.New(t, saver, inStore(store)).Step(1) // which a dead process's lock must not hold up
		old := saved(t, store)
		drafts, _ := filepath.Glob(filepath.Join(dir, "*", ".draft*"))
		if beside, _ := filepath.Glob(filepath.Join(dir, ".draft*")); len(drafts)+len(beside) > 0 {
			t.Fatalf("a save after kill %d left %v and %v", point-1, drafts, beside)
		}

		killed = killAtCall(t, store, point)
		var outcome []string
		for i, edition := range saved(t, store) {
			if edition != old[i] && edition != old[i]+1 {
				t.Fatalf("kill %d left edition %d, after %d", point, edition, old[i])
			}
			outcome = append(outcome, []string{"old", "new"}[edition-old[i]])
		}
		outcomes = append(outcomes, strings.Join(outcome, " and "))
	}
	t.Logf("killed at %d points", len(outcomes)-1)
	if got := strings.Join(slices.Compact(outcomes), ", "); got != "old and old, new and old, new and new" {
		t.Errorf("the save and the store went through: %s", got)
	}
}
