package run

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/ogkernel/ogkernel/internal/contract"
	"github.com/ogkernel/ogkernel/internal/endpoint"
	"github.com/ogkernel/ogkernel/internal/span"
	"github.com/ogkernel/ogkernel/internal/world"
	"github.com/ogkernel/ogkernel/kernel/internal/host"
	"github.com/ogkernel/ogkernel/kernel/internal/inprocess"
	"github.com/ogkernel/ogkernel/kernel/internal/journal"
	"github.com/ogkernel/ogkernel/kernel/internal/logs"
	"github.com/ogkernel/ogkernel/kernel/internal/manifest"
	"github.com/ogkernel/ogkernel/plugins/fault"
)

// fakeHost makes each slot's plugin with a function, and keeps a diary for them.
type fakeHost struct {
	makers map[string]func() contract.Plugin
	log    *logs.Log

	mu    sync.Mutex
	diary []string
}

func (h *fakeHost) note(format string, args ...any) {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.diary = append(h.diary, fmt.Sprintf(format, args...))
}

func (h *fakeHost) Watch(context.Context, host.Reloader) {}

func (h *fakeHost) Launcher(slot *manifest.Slot, _ span.Recorder) host.Launcher {
	return fakeLauncher{h, slot.Name}
}

type fakeLauncher struct {
	host *fakeHost
	slot string
}

func (fakeLauncher) Rebuild(context.Context) error { return nil }

func (l fakeLauncher) Launch(context.Context, host.Program) (host.Plugin, error) {
	return inprocess.New(l.host.makers[l.slot](), endpoint.Options{Log: l.host.log.For(l.slot)}, nil), nil
}

// play runs ten ticks with the host's plugins.
func (h *fakeHost) play(t *testing.T) (*Summary, error) { return h.playOn(t, h) }

// playOn is play on a host that wraps this one.
func (h *fakeHost) playOn(t *testing.T, outer host.Host) (*Summary, error) {
	text := "[game]\nmemory_mb = 1\n[run]\nheadless = true\nticks = 10\n"
	text += "[plugins.render]\nenabled = false\n[plugins.audio]\nenabled = false\n"
	for slot := range h.makers {
		text += fmt.Sprintf("[plugins.%s]\ncommand = 'fake'\n", slot)
	}
	path := filepath.Join(t.TempDir(), "game.toml")
	m, err := (*manifest.Manifest)(nil), os.WriteFile(path, []byte(text), 0o666)
	if err == nil {
		m, err = manifest.Load(path, "linux-amd64", nil)
	}
	if err != nil {
		t.Fatal(err)
	}
	h.log = logs.Untimed(io.Discard)
	return New(m, outer, h.log, io.Discard).Play(t.Context())
}

func (h *fakeHost) wantDiary(t *testing.T, want ...string) {
	t.Helper()
	if summary, err := h.play(t); err != nil || summary.Failed || !slices.Equal(h.diary, want) {
		t.Errorf("the run gave %+v and %v, after %q; want %q", summary, err, h.diary, want)
	}
}

// basic is a plugin with no role but those in its info.
type basic struct {
	info  contract.Info
	start func(context.Context, *contract.Kernel) error
	stop  func()
}

func (b basic) Info() contract.Info { return b.info }

func (b basic) Start(ctx context.Context, k *contract.Kernel) error {
	if b.start == nil {
		return nil
	}
	return b.start(ctx, k)
}

func (b basic) Stop(context.Context) (contract.Report, error) {
	if b.stop != nil {
		b.stop()
	}
	return contract.Report{}, nil
}

type presenter struct {
	basic
	present func(contract.Batch)
}

func (p presenter) Present(_ context.Context, batch contract.Batch) error {
	p.present(batch)
	return nil
}

type observer struct{ basic }

func (observer) Observe(context.Context, contract.Spans) error { return nil }

type server struct {
	basic
	methods []contract.Method
}

func (s server) Methods() []contract.Method { return s.methods }

// counter is a game that only counts ticks, and tells a test of each tick and edit.
type counter struct {
	basic
	world  world.Driver
	memory []byte
	out    contract.Output
	tick   func(tick uint64, out contract.Output)
	edit   func(tick uint64, name string)
}

func (c *counter) Attach(memory []byte, out contract.Output) (contract.Attached, error) {
	c.world, c.memory, c.out = world.New(), memory, out
	return contract.Attached{}, c.world.Attach(memory)
}

func (c *counter) Step(contract.Step) error {
	if c.tick != nil {
		c.tick(c.world.Tick(), c.out)
	}
	c.world.SetTick(c.world.Tick() + 1)
	return nil
}

func (c *counter) Apply(name string, _ []byte) (contract.Applied, error) {
	if name == contract.EditBoot {
		return contract.Applied{}, c.world.Format(c.memory)
	}
	c.edit(c.world.Tick(), name)
	return contract.Applied{}, nil
}

type makers = map[string]func() contract.Plugin

func idleGame() contract.Plugin { return &counter{} }

func TestControllersStopFirstThenTheRestThenTheGameThenObservers(t *testing.T) {
	h := &fakeHost{}
	noting := func(name string, roles ...contract.Role) basic {
		return basic{info: contract.Info{Roles: roles}, stop: func() { h.note("%s", name) }}
	}
	h.makers = makers{
		"a":    func() contract.Plugin { return observer{noting("observer")} },
		"b":    func() contract.Plugin { return noting("other") },
		"c":    func() contract.Plugin { return noting("controller", contract.Control) },
		"game": func() contract.Plugin { return &counter{basic: noting("game")} },
	}
	h.wantDiary(t, "controller", "other", "game", "observer")
}

func TestCallsOutsideAPluginsRolesAreRefused(t *testing.T) {
	h := &fakeHost{}
	pry := func(ctx context.Context, k *contract.Kernel) error {
		_, hold := k.Hold(ctx, 0, nil)
		_, edit := k.Edit(ctx, "x", nil)
		_, reload := k.Reload(ctx)
		_, shared := k.SharedSnapshot(ctx, 0)
		for _, e := range fault.List(errors.Join(hold, edit, reload, shared, k.Post(ctx, "x", nil),
			k.Offer(ctx, 0, nil))) {
			h.note("%s", e.Code)
		}
		return nil
	}
	h.makers = makers{"game": idleGame, "extra": func() contract.Plugin { return basic{start: pry} }}
	h.wantDiary(t, slices.Repeat([]string{"plugin-role"}, 6)...)
}

func TestAGameInAnotherSlotIsRefusedBeforeAnythingStarts(t *testing.T) {
	h := &fakeHost{makers: makers{"game": idleGame, "extra": idleGame}}
	if _, err := h.play(t); fault.Code(err) != "plugin-role" || !strings.Contains(err.Error(), "[plugins.game]") {
		t.Errorf("it gives %v", err)
	}
}

func TestAnswersArriveAtTheTickAfterTheirCallHoweverSlowThePlugin(t *testing.T) {
	h := &fakeHost{}
	slow := contract.Call[int, int]{Name: "slow"}.Method(func(_ context.Context, n int) (int, error) {
		time.Sleep(20 * time.Millisecond)
		return n, nil
	})
	h.makers = makers{
		"extra": func() contract.Plugin { return server{methods: []contract.Method{slow}} },
		"game": func() contract.Plugin {
			return &counter{
				tick: func(tick uint64, out contract.Output) {
					if tick == 2 || tick == 9 { // which is the last
						out.Emit(tick, contract.EffectCall, []byte(`{"method":"slow","request":1,"reply":"answer"}`),
							true)
					}
				},
				edit: func(tick uint64, name string) { h.note("%s at %d", name, tick) },
			}
		},
	}
	h.wantDiary(t, "answer at 3", "answer at 10")
}

func TestAControllerThatPanicsIsReplacedAndFindsItsPlace(t *testing.T) {
	h := &fakeHost{}
	start := func(ctx context.Context, k *contract.Kernel) error {
		if k.Restarts == 0 {
			_, err := k.Hold(ctx, 4, []byte("my place"))
			return err
		}
		status, err := k.Status(ctx)
		h.note("%s, tick %d", k.Cursor, status.Tick)
		return errors.Join(err, k.Release(ctx, nil))
	}
	h.makers = makers{
		"game": func() contract.Plugin {
			return &counter{tick: func(tick uint64, out contract.Output) {
				if tick == 3 {
					out.Emit(tick, "poison", nil, true)
				}
			}}
		},
		"extra": func() contract.Plugin {
			info := contract.Info{Roles: []contract.Role{contract.Control}, Effects: []string{"poison"}}
			return presenter{basic{info: info, start: start}, func(batch contract.Batch) {
				if len(batch.Effects) > 0 {
					panic("poisoned")
				}
			}}
		},
	}
	h.wantDiary(t, "my place, tick 4")
}

func TestAskingTheLoopForAViewAllocatesNothing(t *testing.T) {
	h := &fakeHost{}
	watch := func(ctx context.Context, k *contract.Kernel) (err error) {
		h.note("%v", testing.AllocsPerRun(1000, func() { _, err = k.View(ctx) }))
		return err
	}
	controller := basic{info: contract.Info{Roles: []contract.Role{contract.Control}}, start: watch}
	h.makers = makers{"game": idleGame, "extra": func() contract.Plugin { return controller }}
	h.wantDiary(t, "0")
}

// faultyHost has a kernel that panics as it grants the fourth tick, and keeps the replay of that.
type faultyHost struct {
	*fakeHost
	replay []byte
}

func (h *faultyHost) KeepCrash(_ string, replay []byte) bool {
	h.replay = replay
	return true
}

func (h *faultyHost) Launcher(*manifest.Slot, span.Recorder) host.Launcher { return h }
func (h *faultyHost) Rebuild(context.Context) error                        { return nil }

func (h *faultyHost) Launch(context.Context, host.Program) (host.Plugin, error) {
	game := &counter{}
	return faultyPlugin{inprocess.New(game, endpoint.Options{Log: h.log.For("game")}, nil), game}, nil
}

type faultyPlugin struct {
	host.Plugin
	counter *counter
}

func (p faultyPlugin) Game() contract.Game { return faultyGame{p.Plugin.Game(), p.counter} }

type faultyGame struct {
	contract.Game
	counter *counter
}

func (g faultyGame) Step(grant contract.Grant) contract.Outcome {
	if g.counter.world.Tick() == 3 {
		panic("the adapter is broken")
	}
	grant.Ticks = 1
	return g.Game.Step(grant)
}

func TestAPanicOfTheLoopIsAnErrorAndLeavesAReplay(t *testing.T) {
	h := &faultyHost{fakeHost: &fakeHost{makers: makers{"game": nil}}}
	_, err := h.playOn(t, h)
	if fault.Code(err) != host.CodeKernelFailed || !strings.Contains(err.Error(), "the adapter is broken") ||
		!strings.Contains(err.Error(), "faultyGame.Step") {
		t.Errorf("the run gave %v", err)
	}
	if replay, err := journal.Decode("crash", h.replay); err != nil || replay.Last != 3 {
		t.Errorf("its replay is %+v, or %v", replay, err)
	}
}
