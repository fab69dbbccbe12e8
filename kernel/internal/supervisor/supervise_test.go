package supervisor

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/ogkernel/ogkernel/internal/contract"
	"github.com/ogkernel/ogkernel/internal/patience"
	"github.com/ogkernel/ogkernel/kernel/internal/host"
	"github.com/ogkernel/ogkernel/kernel/internal/logs"
	"github.com/ogkernel/ogkernel/kernel/internal/manifest"
	"github.com/ogkernel/ogkernel/plugins/fault"
)

// These tests run on synctest's clock, so that minutes of deadlines take no time.

// fakePlugin does what its command's name says.
type fakePlugin struct {
	contract.Endpoint
	command string
	life    context.Context
	die     context.CancelCauseFunc
	frozen  atomic.Bool
	game    fakeGame
}

func (p *fakePlugin) Description() contract.Description { return contract.Description{Name: p.command} }
func (p *fakePlugin) Origin() host.Origin               { return host.Origin{Command: p.command} }
func (p *fakePlugin) Game() contract.Game               { return &p.game }
func (p *fakePlugin) Done() <-chan struct{}             { return p.life.Done() }
func (p *fakePlugin) Err() error                        { return context.Cause(p.life) }
func (p *fakePlugin) Kill()                             { p.die(errors.New("killed")) }

func (p *fakePlugin) Close() bool {
	p.Kill()
	return true
}

func (p *fakePlugin) Ping(context.Context) error {
	if p.frozen.Load() {
		<-p.Done()
	}
	return nil
}

// fakeGame is in one system for ever, unless it is ticking.
type fakeGame struct {
	contract.Game
	ticking bool
	ticks   uint32
	aborted error
}

func (g *fakeGame) Abort(reason error) { g.aborted = reason }

func (g *fakeGame) Activity() contract.Activity {
	if g.ticking {
		g.ticks++
	}
	return contract.Activity{Busy: true, Ticks: g.ticks, System: "generate"}
}

// fakeHost is a slot's launcher and its hooks, and notes what happens.
type fakeHost struct {
	mu       sync.Mutex
	events   []string
	launches []time.Time
	latest   *fakePlugin
}

func (h *fakeHost) note(format string, args ...any) {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.events = append(h.events, fmt.Sprintf(format, args...))
}

func (h *fakeHost) Rebuild(context.Context) error { return nil }

func (h *fakeHost) Launch(_ context.Context, program host.Program) (host.Plugin, error) {
	if program.Command == "missing" {
		return nil, fault.New("plugin-missing", "there is none")
	}
	p := &fakePlugin{command: program.Command}
	p.life, p.die = context.WithCancelCause(context.Background())
	h.mu.Lock()
	defer h.mu.Unlock()
	h.latest, h.launches = p, append(h.launches, time.Now())
	return p, nil
}

// newest returns the plugin that was launched last.
func (h *fakeHost) newest() *fakePlugin {
	h.mu.Lock()
	defer h.mu.Unlock()
	return h.latest
}

func (h *fakeHost) Start(_ context.Context, i *Instance) (contract.Started, error) {
	p := i.Plugin.(*fakePlugin)
	h.note("start %s", p.command)
	switch p.command {
	case "refuses":
		return contract.Started{}, fault.New("refused", "it will not")
	case "crashes":
		time.AfterFunc(time.Millisecond, p.Kill)
	}
	return contract.Started{}, nil
}

func (h *fakeHost) Stop(_ context.Context, i *Instance) error {
	h.note("stop %s", i.Origin().Command)
	return nil
}

type rig struct {
	*Slot
	host   *fakeHost
	log    *logs.Log
	stop   chan struct{}
	result chan error
}

// newRig makes the slot "extra" of a manifest that goes on with some more text.
func newRig(t *testing.T, text string) *rig {
	path := filepath.Join(t.TempDir(), "game.toml")
	if err := os.WriteFile(path, []byte("[plugins.extra]\n"+text), 0o666); err != nil {
		t.Fatal(err)
	}
	m, err := manifest.Load(path, "linux-amd64", nil)
	if err != nil {
		t.Fatal(err)
	}
	r := &rig{host: &fakeHost{}, log: logs.Untimed(t.Output()), stop: make(chan struct{}), result: make(chan error, 1)}
	r.Slot = New(m, m.Plugins["extra"], r.host, r.log)
	return r
}

func (r *rig) negotiate(t *testing.T) *Instance {
	first, err := r.Negotiate(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		r.host.newest().Kill()
		time.Sleep(time.Second) // for its watchers to notice
	})
	return first
}

func (r *rig) supervise(t *testing.T) {
	first := r.negotiate(t)
	go func() { r.result <- r.Supervise(t.Context(), first, r.host, r.stop) }()
	synctest.Wait()
}

func (r *rig) wantEnd(t *testing.T, events ...string) {
	t.Helper()
	close(r.stop)
	if err := <-r.result; err != nil || !slices.Equal(r.host.events, events) {
		t.Errorf("it ended with %v after %q, want %q", err, r.host.events, events)
	}
}

func TestFallbacksAreTriedInTurn(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r := newRig(t, "command = 'missing'\nfallback = ['refuses', 'fine', 'unused']")
		r.supervise(t)
		r.wantEnd(t, "start refuses", "start fine", "stop fine")
	})
}

func TestNoFallbackHidesAMistakeInTheConfig(t *testing.T) {
	r := newRig(t, "command = 'fine'\nfallback = ['other']\nconfig = { colour = 1 }")
	if _, err := r.Negotiate(t.Context()); !IsMistake(err) || fault.Code(err) != "manifest-unknown-key" {
		t.Errorf("it gives %v", err)
	}
}

func TestAPluginThatKeepsDyingIsRestartedEverLaterAndThenGivenUp(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r := newRig(t, "command = 'crashes'")
		r.supervise(t)
		if err := <-r.result; fault.Code(err) != "plugin-failed" || r.Agreement().State != Stopped {
			t.Errorf("it ends %s, with %v", r.Agreement().State, err)
		}
		var waits []int64
		for n, at := range r.host.launches[1:] {
			waits = append(waits, at.Sub(r.host.launches[n]).Milliseconds()-1)
		}
		if !slices.Equal(waits, []int64{50, 100, 200, 400, 800}) {
			t.Errorf("it waited %v ms", waits)
		}
	})
}

func TestAPluginThatDiesSeldomIsNeverGivenUp(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r := newRig(t, "command = 'fine'")
		r.supervise(t)
		for range 3 * MaxTries {
			time.Sleep(2 * healthyAfter)
			r.Await(t.Context()).Kill()
		}
		if r.Await(t.Context()) == nil || r.Agreement().Restarts != 3*MaxTries {
			t.Errorf("it is %+v", r.Agreement())
		}
		close(r.stop)
		<-r.result // it has been checked above
	})
}

func TestASilentPluginIsReplacedUnlessItIsBeingDebugged(t *testing.T) {
	for keys, events := range map[string][]string{
		"timeout = 1":  {"start fine", "start fine", "stop fine"},
		"debug = true": {"start fine", "stop fine"},
	} {
		synctest.Test(t, func(t *testing.T) {
			r := newRig(t, "command = 'fine'\n"+keys)
			r.supervise(t)
			r.host.newest().frozen.Store(true)
			time.Sleep(3 * time.Second)
			r.wantEnd(t, events...)
		})
	}
}

func TestASwapThatFailsLeavesTheOldPluginRunning(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r := newRig(t, "command = 'old'")
		r.supervise(t)
		if bad, good := r.Swap(t.Context(), "missing", nil), r.Swap(t.Context(), "new", nil); bad == nil ||
			good != nil {
			t.Errorf("the swaps give %v and %v", bad, good)
		}
		r.wantEnd(t, "start old", "stop old", "start new", "stop new")
	})
}

func TestASlowSystemIsNamedAndOnlyAnAuthorsBuildEndsIt(t *testing.T) {
	for name, c := range map[string]struct {
		build           string
		lasts           time.Duration
		ticking, ending bool
		named           bool
		aborted         string
	}{
		"a long tick": {build: "dev", lasts: 20 * time.Second, named: true},
		"an endless loop": {
			build: "dev", lasts: 31 * time.Second, named: true, aborted: "plugins.game.timeout",
		},
		"a long batch":               {build: "dev", lasts: time.Minute, ticking: true},
		"a player's long tick":       {build: "publish", lasts: 10 * time.Minute},
		"a player closes the window": {build: "publish", lasts: 4 * time.Second, ending: true, aborted: "told to end"},
	} {
		synctest.Test(t, func(t *testing.T) {
			r := newRig(t, fmt.Sprintf("command = 'game'\n[game]\nbuild = %q", c.build))
			i, ending := r.negotiate(t), make(chan struct{})
			game := &r.host.newest().game
			game.ticking = c.ticking
			if c.ending {
				close(ending)
			}
			time.AfterFunc(c.lasts*patience.Factor, i.Kill)
			r.Guard(i, ending)
			named := slices.ContainsFunc(r.log.Warnings(), func(w string) bool {
				return strings.Contains(w, `system "generate"`)
			})
			if named != c.named || (game.aborted != nil) != (c.aborted != "") ||
				!strings.Contains(fmt.Sprint(game.aborted), c.aborted) {
				t.Errorf("%s: named is %v, and it was ended by %v", name, named, game.aborted)
			}
		})
	}
}
