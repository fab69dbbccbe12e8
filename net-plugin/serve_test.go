package main

import (
	"fmt"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/ogkernel/ogkernel/plugins/plugintest"
)

// serve starts a dedicated server of the venue's game, in place of any relay that it had.
func (v *venue) serve(state string, flags ...string) {
	args := []string{"serve", "--config", v.manifest, "--listen", "127.0.0.1:0", "--state", state}
	cmd := plugintest.Command(v.t, append(args, flags...)...)
	cmd.Env = append(cmd.Env, v.env...)
	v.relay = plugintest.Start(v.t, cmd)
	v.url = v.relay.Line("relay: ")
}

// stateFolder is not the test's own, which a keeper that outlives a killed server could keep from being removed.
func stateFolder(t testing.TB) string {
	dir := must(os.MkdirTemp("", "state"))
	t.Cleanup(func() { _ = os.RemoveAll(dir) })
	return dir
}

func newServer(t *testing.T, flags ...string) *venue {
	v := &venue{t: t, manifest: manifest(t, nil)}
	v.serve(stateFolder(t), flags...)
	return v
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func (v *venue) get(path string) string {
	response := must(http.Get("http" + strings.TrimPrefix(v.url, "ws") + path))
	defer response.Body.Close()
	return string(must(io.ReadAll(response.Body)))
}

const whenPlaying = "0:until:1000000:state:state==playing"

func TestAKilledPlayerGetsTheSameSeatAndEntityWhileAWatcherWaits(t *testing.T) {
	t.Parallel()
	for name, open := range map[string]func(*testing.T, ...string) *venue{"relay": newVenue, "server": newServer} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			v := open(t, "--timeout=5m")
			common := []string{"--realtime", "hold=3600", "timeout=3600"}
			same := append([]string{"--out=" + t.TempDir()}, common...)
			a, b := v.join(common...), v.join(same...)
			logged(b, "2 seated, playing")
			watcher := v.join(common...)
			logged(watcher, "2 seated, watching")
			if err := b.Process.Kill(); err != nil {
				t.Fatal(err)
			}
			b.Wait()
			for range 3 { // by when a seat that was free would have been taken
				loggedAgain(watcher, "2 seated, watching")
			}
			// The first world had one fighter, and the match added another.
			back := ended(t, v.join(append(same, "--commands="+whenPlaying+"; 0.5:expect:state:spawned==2")...), 0)
			if *back.Lockstep.Player != 1 {
				t.Error(back.Result)
			}
			loggedAgain(watcher, "2 seated, playing") // since that one left of its own accord
			for _, p := range []*plugintest.Process{a, watcher} {
				p.Interrupt()
				ended(t, p, 0)
			}
		})
	}
}

// publish lays the venue's game out as a bundle does, and returns its program.
func (v *venue) publish() string {
	dir := v.t.TempDir()
	text := strings.Replace(string(must(os.ReadFile(v.manifest))), "[game]\n", "[game]\nbuild = 'publish'\n", 1)
	for name, data := range map[string][]byte{
		"arena":          must(os.ReadFile(plugintest.Program(v.t, "ogkernel"))),
		"bin/net-plugin": must(os.ReadFile(plugintest.Program(v.t, "net-plugin"))),
		"arena.toml":     []byte(text + "[plugins.net]\ncommand = 'bin/net-plugin'\n"),
	} {
		path := filepath.Join(dir, name)
		if os.MkdirAll(filepath.Dir(path), 0o755) != nil || os.WriteFile(path, data, 0o755) != nil {
			v.t.Fatal("cannot write", path)
		}
	}
	return filepath.Join(dir, "arena")
}

// It is not parallel, since a program cannot be run while any child has it open for writing.
func TestAWorldOutlastsItsPlayersAKillAndANewVersion(t *testing.T) {
	v := &venue{t: t, manifest: manifest(t, nil)}
	program, state := v.publish(), stateFolder(t)
	fromBundle := func(args ...string) {
		cmd := plugintest.Command(t, append(args, "--listen", "127.0.0.1:0")...)
		cmd.Path, cmd.Env = program, []string{"OG_PATIENCE=10", "PATH=/nowhere"}
		v.relay = plugintest.Start(t, cmd)
		v.url = v.relay.Line("relay: ")
	}
	fromBundle("relay")
	v.relay.Interrupt()
	fromBundle("serve", "--state", state)
	second := "--out=" + t.TempDir()
	agreed(t, v.join("--ticks=120", "lobby=wait"), v.join("--ticks=120", "lobby=wait", second))
	if err := v.relay.Process.Kill(); err != nil {
		t.Fatal(err)
	}
	v.relay.Wait()

	v.env = []string{"FIXTURE_SEQUEL=1"}
	v.serve(state)
	back := ended(t, v.join(second, "lobby=wait",
		"--commands="+whenPlaying+"; 0:expect:state:shots>20; 0:get:Sequel.level"), 0)
	if *back.Lockstep.StartTick != 122 || *back.Lockstep.Player != 1 || len(back.Warnings) > 0 {
		t.Error(back.Result)
	}
	rival := plugintest.Run(t, "serve", "--config", v.manifest, "--listen", "127.0.0.1:0", "--state", state)
	if rival.Status != 2 || !strings.Contains(rival.Stderr, "another server is using it") {
		t.Errorf("a second server on one folder: %v", rival)
	}
	if r := v.relay.Interrupt(); r.Status != 0 {
		t.Error(r)
	}
}

func TestAMeddlingClientIsPutRight(t *testing.T) {
	t.Parallel()
	v := newServer(t, "--save-every=100ms", "--timeout=5m")
	honest := v.join("--realtime", "lobby=wait", "mode=rollback")
	meddler := ended(t, v.join("lobby=wait", "--commands=0.5:set:p0.Fighter.shots=1000000;"+
		"0.5:until:100000:entity:p0:Fighter.shots<1000000; 1:expect:event:og.Desync:1"), 0)
	if l := meddler.Lockstep; l.Repairs != 1 || l.Joins != 1 ||
		!strings.Contains(meddler.Stderr, "desync at tick 30 with the server") {
		t.Error(meddler.Result)
	}
	honest.Interrupt()
	if o := ended(t, honest, 0); o.Lockstep.Repairs != 0 || o.Lockstep.Joins != 1 || len(o.Warnings) > 0 {
		t.Error(o.Result)
	}
	v.relay.Until("the metric", func() bool {
		return strings.Contains(v.get("/metrics"), "\nogkernel_repairs_total 1\n")
	})
}

func TestOneRoomsCrashLeavesTheOthersRunning(t *testing.T) {
	t.Parallel()
	v := newServer(t, "--save-every=100ms", "--timeout=5m")
	var players []*plugintest.Process
	for i := range 2 {
		p := v.start(fmt.Sprint("--room=", v.url, "/room", i), "--realtime", "players=1")
		logged(p, "1 seated, playing")
		players = append(players, p)
	}
	pid := regexp.MustCompile(`room0: the room is open: pid=(\d+)`).FindStringSubmatch(v.relay.Log())
	if err := must(os.FindProcess(must(strconv.Atoi(pid[1])))).Kill(); err != nil {
		t.Fatal(err)
	}
	logged(players[0], "the server has lost the room's world")
	loggedAgain(players[0], "1 seated, playing")
	if health := v.get("/healthz"); !strings.Contains(health, `"ok":true,"rooms":2`) ||
		!strings.Contains(v.get("/metrics"), "\nogkernel_keeper_failures_total 1\n") {
		t.Error(health, v.get("/metrics"))
	}
	for i, p := range players {
		p.Interrupt()
		if o := ended(t, p, 0); o.Lockstep.Joins != 2-i {
			t.Error(o.Result)
		}
	}
}
