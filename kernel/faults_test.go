//go:build linux

package kernel

import (
	"crypto/sha256"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/ogkernel/ogkernel/plugins/plugintest"
)

// shortTempDir is short enough that the kernel puts its sockets in it.
func shortTempDir(t *testing.T) string {
	dir := must(os.MkdirTemp("/tmp", "og"))
	t.Cleanup(func() { _ = os.RemoveAll(dir) })
	return dir
}

// living lists the processes of a group that are not zombies.
func living(group int) (pids []string) {
	for _, file := range must(filepath.Glob("/proc/[0-9]*/stat")) {
		stat, _ := os.ReadFile(file)
		if _, rest, ok := strings.Cut(string(stat), ") "); ok {
			if f := strings.Fields(rest); f[0] != "Z" && f[2] == strconv.Itoa(group) {
				pids = append(pids, filepath.Base(filepath.Dir(file)))
			}
		}
	}
	return pids
}

func wantNothingLeft(t *testing.T, group int, temp string) {
	t.Helper()
	for start := time.Now(); living(group) != nil; time.Sleep(10 * time.Millisecond) {
		if time.Since(start) > 2*time.Second {
			t.Fatalf("processes %v outlived the kernel", living(group))
		}
	}
	if left := must(os.ReadDir(temp)); len(left) > 0 {
		t.Errorf("%v is left in the temporary folder", left)
	}
}

func TestNothingOutlivesTheKernel(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		signal syscall.Signal
		group  bool
		status int
	}{
		"killed":          {syscall.SIGKILL, false, -1},
		"terminated":      {syscall.SIGTERM, false, 0},
		"Ctrl-C":          {syscall.SIGINT, true, 0},
		"service stopped": {syscall.SIGTERM, true, 0},
		"terminal closed": {syscall.SIGHUP, true, 0},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			cmd, temp := plugintest.Command(t, "--config", fixture(t, "game=game", "extra=bystander"), "--headless",
				"--realtime"), shortTempDir(t)
			cmd.Env, cmd.SysProcAttr = append(cmd.Env, "TMPDIR="+temp), &syscall.SysProcAttr{Setpgid: true}
			p := plugintest.Start(t, cmd)
			bystander, target := must(strconv.Atoi(p.Line("bystander "))), cmd.Process.Pid
			if len(living(target)) != 3 {
				t.Fatalf("the run's processes are %v, want three", living(target))
			}
			if c.signal == syscall.SIGKILL {
				must(0, syscall.Kill(bystander, syscall.SIGSTOP)) // it cannot notice anything now
			}
			if c.group {
				target = -target
			}
			must(0, syscall.Kill(target, c.signal))
			if r := p.Wait(); r.Status != c.status || strings.Contains(r.Stderr, "restarting") {
				t.Errorf("want status %d and no restart: %v", c.status, r)
			}
			wantNothingLeft(t, cmd.Process.Pid, temp)
		})
	}
}

func TestBadSceneThatSetupLoadsIsAUsageError(t *testing.T) {
	t.Parallel()
	manifest, assets := plugintest.Example("skyhop"), t.TempDir()
	must(0, os.CopyFS(assets, os.DirFS(filepath.Join(filepath.Dir(manifest), "assets"))))
	must(0, os.WriteFile(filepath.Join(assets, "scenes", "level.toml"), []byte("[entities.player.Herro]\n"), 0o666))
	r := plugintest.Run(t, "--config", manifest, "--headless", "--no-render", "--set", "game.assets="+assets, "--setup",
		"level:1", "--ticks", "1")
	wantFailure(t, r, 2, "scenes/level.toml:1", "Herro")
}

func TestBrokenGameIsReportedAndLeavesAReplay(t *testing.T) {
	t.Parallel()
	whole := plugintest.Play(t, fixture(t, "game=game"), "--ticks", strconv.Itoa(breakTick)).Hash
	for mode, why := range map[string]string{"panic": "fixture_test.go", "spin": "did not return",
		"exit": "exit status 7", "glutton": "world-full"} {
		t.Run(mode, func(t *testing.T) {
			t.Parallel()
			args := []string{
				"--config", fixture(t, "game=game:"+mode), "--headless", "--json", "--set",
				"game.memory_mb=2",
			}
			if mode == "spin" {
				args = append(args, "--set", "plugins.game.timeout=1")
			}
			r := plugintest.Run(t, args...)
			blame := fmt.Sprintf(`system "mishap" failed at tick %d`, breakTick)
			wantFailure(t, r, 1, blame, why)
			if r.Tick != breakTick || r.Hash != whole {
				t.Errorf("want the last whole tick, with hash %s: %v", whole, r)
			}
			replay := regexp.MustCompile(`--replay (\S+)`).FindStringSubmatch(r.Stderr)
			if replay == nil {
				t.Fatalf("no replay is named: %v", r)
			}
			wantFailure(t, plugintest.Run(t, append(args, "--replay", replay[1])...), 1, blame)
		})
	}
}

func TestGameUnderADebuggerIsNotKilled(t *testing.T) {
	t.Parallel()
	attach := filepath.Join(t.TempDir(), "attach.json")
	manifest := fixture(t, "game=game\ntimeout = 0.1\ndebug = true\nattach = "+strconv.Quote(attach), "extra=bystander")
	kernel := plugintest.Start(t,
		plugintest.Command(t, "--config", manifest, "--headless", "--realtime", "--ticks", "60", "--json"))
	byHand := exec.Command(must(os.Executable()))
	byHand.Env = append(os.Environ(), "FIXTURE=game", "OG_ATTACH="+attach)
	game := plugintest.Start(t, byHand)
	kernel.Line("bystander ")
	must(0, game.Process.Signal(syscall.SIGSTOP))
	time.Sleep(time.Second) // ten times its timeout
	must(0, game.Process.Signal(syscall.SIGCONT))
	if r, want := kernel.Wait(), plugintest.Play(t, fixture(t, "game=game"), "--ticks", "60").Hash; r.Status != 0 ||
		r.Hash != want {
		t.Errorf("want hash %s: %v", want, r)
	}
	game.Wait()
}

func TestStoppedPluginDoesNotHangTheEnd(t *testing.T) {
	t.Parallel()
	p := plugintest.Start(t, plugintest.Command(t, "--config", fixture(t, "game=game", "extra=bystander\ntimeout = 2"),
		"--headless", "--realtime"))
	pid := p.Line("bystander ")
	must(0, syscall.Kill(must(strconv.Atoi(pid)), syscall.SIGSTOP))
	p.Until("a stopped plugin", func() bool { // its other threads run on until the signalled one gets a core
		return strings.Contains(string(must(os.ReadFile("/proc/"+pid+"/stat"))), ") T ")
	})
	r := p.Interrupt()
	if r.Status == 0 || !strings.Contains(r.Stderr, "plugin extra") {
		t.Errorf("want a failure that names the plugin: %v", r)
	}
}

func TestPluginThatKeepsCrashingIsGivenUp(t *testing.T) {
	t.Parallel()
	run := func(required bool) *plugintest.Process {
		manifest := fixture(t, "game=game", fmt.Sprint("extra=bystander:crashes\nrequired = ", required))
		return plugintest.Start(t, plugintest.Command(t, "--config", manifest, "--headless", "--realtime", "--json"))
	}
	required, optional := run(true), run(false)
	optional.Until("giving up", func() bool {
		return strings.Contains(optional.Log(), "going on without plugin extra")
	})
	wantFailure(t, optional.Interrupt(), 0, "this bystander always crashes")
	if r := required.Wait(); r.Status == 0 || !strings.Contains(r.Stderr, "this bystander always crashes") {
		t.Errorf("want a failure: %v", r)
	}
}

func TestPrintsReachTheLog(t *testing.T) {
	t.Parallel()
	r := plugintest.Play(t, fixture(t, "game=game:chatty"), "--ticks", "200")
	wantFailure(t, r, 0, "game: printed before the handshake", "game: printed in a system")
	if strings.Count(r.Stdout,
		"\n") != 1 || r.Tick != 200 {
		t.Errorf("want the summary alone on stdout: %v", r)
	}
}

func TestStartUpErrors(t *testing.T) {
	t.Parallel()
	script := func(body string) string {
		return "plugins.extra.command=" + write(t, "plugin", "#!/bin/sh\n"+body+"\n")
	}
	manifest := fixture(t, "game=game", "extra=bystander")
	for name, c := range map[string]struct {
		set     string
		phrases []string
	}{
		"missing": {
			"plugins.extra.command=nowhere",
			[]string{"--set plugins.extra.command: plugin-missing: plugin extra", "beside the manifest"},
		},
		"wrong version": {
			script("echo '1|7|unix|/nowhere|grpc'; exec sleep 600"),
			[]string{"plugin extra", "version 7", "version 1"},
		},
		"silent": {script("exec sleep 600"), []string{"plugin extra", "no handshake in 4s"}},
		"exits": {
			script("echo its last words >&2; exit 3"), []string{"extra: its last words", "exit status 3"},
		},
		"refuses": {"plugins.extra.env.FIXTURE=bystander:refuses", []string{"game.toml:", "will not start"}},
		"config key": {
			"plugins.extra.config.volum=1", []string{"plugins.extra.config.volum", "did you mean volume?"},
		},
		"config type":   {"plugins.extra.config.volume=loud", []string{"manifest-type", "type number"}},
		"config choice": {"plugins.extra.config.style=fansy", []string{"did you mean fancy?"}},
		"pin":           {"plugins.extra.sha256=" + strings.Repeat("a", 64), []string{"plugin-checksum"}},
		"two games":     {"plugins.extra.env.FIXTURE=game", []string{"plugin-role", "[plugins.game]"}},
		"no game":       {"plugins.game.env.FIXTURE=bystander", []string{"plugin-role", "game.Main"}},
		"no replay":     {"run.record=/dev/null/run.ogreplay", []string{"replay-write"}},
		"paused":        {"run.paused=true", []string{"nothing in it could resume it"}},
		"no scene":      {"game.scene=lost.toml", []string{"lost.toml"}},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			cmd := plugintest.Command(t, "--config", manifest, "--headless", "--ticks", "1", "--set", c.set)
			if name == "silent" {
				cmd.Env = append(cmd.Env, "OG_PATIENCE=1")
			}
			wantFailure(t, plugintest.Start(t, cmd).Wait(), 2, c.phrases...)
		})
	}
}

func TestFallbackPinAndRoles(t *testing.T) {
	t.Parallel()
	self := must(os.Executable())
	manifest := fixture(t, "game=game",
		fmt.Sprintf("extra=bystander\nfallback = [\"nowhere\", %q]\nconfig = { style = \"fancy\" }", self),
		fmt.Sprintf("pinned=bystander:pries\nsha256 = \"%x\"\nconfig = { style = \"fancy\" }",
			sha256.Sum256(must(os.ReadFile(self)))))
	r := plugintest.Play(t, manifest, "--ticks", "1", "--set", "plugins.extra.command=/bin/false")
	var got struct{ Style string }
	if err := r.Decode(&got); err != nil || got.Style != "fancy" || len(r.Plugins) != 3 || len(r.Warnings) != 2 {
		t.Errorf("want three plugins, after two warnings: %v", r)
	}
}

// A world larger than the address space allows shrinks, and none lives in /dev/shm, which containers cap.
func TestWorldMemoryUnderLimits(t *testing.T) {
	t.Parallel()
	manifest := fixture(t, "game=game", "extra=bystander")
	cmd := plugintest.Command(t)
	cmd.Path, cmd.Args = "/bin/sh", []string{
		"sh", "-c", `ulimit -v 8000000 && exec "$@"`, "sh", cmd.Path, "--config", manifest, "--headless",
		"--realtime", "--set", "game.memory_mb=32768",
	}
	p := plugintest.Start(t, cmd)
	p.Line("bystander ")
	if maps := string(must(os.ReadFile(fmt.Sprintf("/proc/%d/maps", cmd.Process.Pid)))); strings.Contains(maps,
		"/dev/shm") || !strings.Contains(maps, "memfd:ogkernel-world") {
		t.Errorf("the world is not in a memfd:\n%s", maps)
	}
	wantFailure(t, p.Interrupt(), 0)
}

func TestFullDiskLosesNoEarlierFile(t *testing.T) {
	t.Parallel()
	disk := t.TempDir()
	if err := syscall.Mount("tmpfs", disk, "tmpfs", 0, "size=4m"); err != nil {
		t.Skip("it needs the right to mount a small disk:", err)
	}
	defer func() { _ = syscall.Unmount(disk, syscall.MNT_DETACH) }()
	run := func(seed string) *plugintest.Result {
		return plugintest.Run(t, "--config", plugintest.Example("skyhop"), "--headless", "--seed", seed, "--setup",
			"level:1", "--out", disk,
			"--record", disk+"/run.ogreplay", "--trace", disk+"/trace.json", "--audio", disk+"/run.wav",
			"--commands", "1:dump_world:world.json;1:describe:frame.json;1:screenshot:shot.png")
	}
	contents := func() map[string][32]byte {
		sums := map[string][32]byte{}
		for _, entry := range must(os.ReadDir(disk)) {
			sums[entry.Name()] = sha256.Sum256(must(os.ReadFile(filepath.Join(disk, entry.Name()))))
		}
		return sums
	}
	wantFailure(t, run("1"), 0)
	if os.WriteFile(disk+"/ballast", make([]byte, 4<<20), 0o666) == nil {
		t.Fatal("the disk did not fill")
	}
	before := contents()
	if r := run("2"); r.Status == 0 || !strings.Contains(r.Stderr, "no space left") {
		t.Errorf("want a failure that names the cause: %v", r)
	}
	after := contents()
	for name, sum := range before {
		if after[name] != sum {
			t.Errorf("%s is not as it was", name)
		}
	}
}

func TestALongTickDoesNotEndTheGame(t *testing.T) {
	t.Parallel()
	cmd := plugintest.Command(t, "--config", fixture(t, "game=game:slow"), "--headless", "--json", "--ticks", "120")
	cmd.Env = append(cmd.Env, "OG_PATIENCE=1")
	if r := plugintest.Start(t, cmd).Wait(); r.Status != 0 || r.Tick != 120 {
		t.Errorf("want tick 120: %v", r)
	}
}

func TestCtrlCEndsASystemThatNeverReturnsAndNamesIt(t *testing.T) {
	t.Parallel()
	cmd := plugintest.Command(t, "--config", fixture(t, "game=game:spin"), "--headless")
	cmd.Env = append(cmd.Env, "OG_PATIENCE=1")
	p := plugintest.Start(t, cmd)
	p.Until("a warning", func() bool { return strings.Contains(p.Log(), `system "mishap" has run for 3s`) })
	wantFailure(t, p.Interrupt(), 1, fmt.Sprintf(`system "mishap" failed at tick %d`, breakTick), "fixture_test.go")
}
