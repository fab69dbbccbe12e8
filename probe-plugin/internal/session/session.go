// Package session is the probe as a plugin: it runs command scripts against the
// kernel, and answers the members of the probe protocol.
//
// One goroutine owns the session. It sleeps while the game runs towards the next
// tick at which a script has something to do, and wakes there, or for a client's
// call, to take a turn with the world held.
package session

import (
	"cmp"
	"context"
	"crypto/rand"
	"fmt"
	"os"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/ogkernel/ogkernel/internal/inspect"
	"github.com/ogkernel/ogkernel/internal/render"
	"github.com/ogkernel/ogkernel/plugins"
	"github.com/ogkernel/ogkernel/plugins/fault"
	"github.com/ogkernel/ogkernel/probe-plugin/internal/inspector"
	"github.com/ogkernel/ogkernel/probe-plugin/internal/outdir"
	"github.com/ogkernel/ogkernel/probe-plugin/internal/rpc"
	"github.com/ogkernel/ogkernel/probe-plugin/internal/running"
	"github.com/ogkernel/ogkernel/probe-plugin/internal/script"
)

// Config is the probe's table in the manifest.
type Config struct {
	Commands  *string  `json:"commands" doc:"A command script, or @FILE to read one from."`
	Setup     []string `json:"setup" doc:"Actions to run before tick 0."`
	Port      *int     `json:"port" doc:"The loopback port to serve the probe on; 0 picks one."`
	Inspect   bool     `json:"inspect" doc:"Serve the inspector, and the probe on a free port unless one is given."`
	Swappable []string `json:"swappable" doc:"The programs that the member swap may start, each with its arguments."`
	Playtest  bool     `json:"playtest" doc:"Keep evidence of the first failure, and fail expectations that the run never reaches."`
	Strict    bool     `json:"strict" doc:"Count a step that goes wrong as a failed expectation, and not as a warning."`
	Update    bool     `json:"update" doc:"Write reference frames instead of comparing with them."`
}

// script returns the command script, which is empty when there is none.
func (c Config) script() string { return *cmp.Or(c.Commands, new("")) }

// Session is the plugin.
type Session struct {
	config Config
	kernel *plugins.Kernel
	out    outdir.Dir
	events eventLog
	viewer viewer
	server *rpc.Server // nil without a port
	note   running.Note
	detour sync.RWMutex // locked while the world is away from its tick, in a sweep or a history
	jobs   chan job
	lives  bool          // the session's goroutine has been started
	done   chan struct{} // closed when it has ended

	// The rest belongs to that goroutine.
	progress
	saved  time.Time      // when the cursor last was
	alone  bool           // no clock, client or peer has a say in when ticks run
	status plugins.Status // as of the last call that held or moved the world
}

// job is a client's call that needs the world to stand still.
type job struct {
	work   func(ctx context.Context) error
	result chan<- error
}

// New returns the plugin, to be served. A probe is launched in the manifest's folder
// while the game is still being built, and says so to the tools that wait for it.
func New() *Session {
	note, _ := running.Announce(".", "") // without a note, they wait less long
	return &Session{note: note}
}

// Info implements plugins.Plugin.
func (s *Session) Info() plugins.Info {
	return plugins.Info{
		Name: "probe-plugin", Version: plugins.Version, Config: &s.config,
		Roles: []plugins.Role{plugins.Control}, Components: render.Wants(),
		Effects: []string{inspect.EventPrefix, plugins.EffectAssets},
	}
}

// Start implements plugins.Plugin.
func (s *Session) Start(ctx context.Context, k *plugins.Kernel) (err error) {
	s.kernel, s.out, s.jobs, s.done = k, outdir.Dir(k.Settings.Out), make(chan job), make(chan struct{})
	s.events.arrived = make(chan struct{}, 1)
	defer func() {
		if s.server == nil {
			s.note.Withdraw()
		}
	}()
	if path, inFile := strings.CutPrefix(s.config.script(), "@"); inFile {
		text, err := os.ReadFile(path)
		if err != nil {
			return fault.New("script-missing", "%w", err).Fix("name a script's file relative to the manifest")
		}
		s.config.Commands = new(string(text))
	}
	if err := s.recover(k.Cursor); err != nil {
		return err
	}
	k.Exact()
	if s.status, err = k.Hold(ctx, 0, nil); err != nil {
		return err
	}
	if s.config.Port != nil || s.config.Inspect {
		if err := s.listen(); err != nil {
			return err
		}
	}
	s.lives = true
	go s.live(ctx)
	return nil
}

// listen opens the port, which after a restart is the same as before.
func (s *Session) listen() (err error) {
	if s.Port == 0 && s.config.Port != nil {
		s.Port = *s.config.Port
	}
	if s.server, err = rpc.Listen(s.Port, s.connect); err != nil {
		return err
	}
	if s.Port = s.server.Port(); s.config.Inspect {
		s.Token = cmp.Or(s.Token, rand.Text())
		inspector.Mount(s.server, s.Token, s.connect)
	}
	return nil
}

// live is the session's goroutine. The end of the run does not cut a turn short:
// the kernel goes on answering, and a client is told what ended it.
func (s *Session) live(life context.Context) {
	defer close(s.done)
	ctx := context.WithoutCancel(life)
	err := s.begin(ctx)
	for err == nil {
		err = s.sleep(ctx, life.Done())
	}
	if life.Err() == nil && fault.Code(err) != plugins.CodeGameFailed {
		s.kernel.Log.Error("the probe cannot go on: " + err.Error())
		s.Broken = true
		_ = s.kernel.Quit(ctx) // nothing is left to try if this fails too
	}
}

// begin runs the setup, unless an earlier process did, and lets clients in.
func (s *Session) begin(ctx context.Context) (err error) {
	if s.status, err = s.kernel.Await(ctx); err != nil {
		return err
	}
	if settings := s.kernel.Settings; settings.Replay && s.config.Commands == nil {
		// The kernel leaves the end of a replay to whoever controls the run.
		length := float64(s.status.Last-s.status.First) / float64(settings.TickRate)
		s.main = []script.Step{{At: length, Action: "advance", Args: []string{"0"}}}
		s.rejoin()
	}
	slots, err := s.kernel.Plugins(ctx)
	if err != nil {
		return err
	}
	online := slices.ContainsFunc(slots, func(slot plugins.Slot) bool { return slot.Slot == "net" })
	s.alone = !s.kernel.Settings.Paced && s.server == nil && !online
	if s.config.Playtest {
		if err := s.kernel.Print(ctx, "started: "+s.kernel.Settings.Game); err != nil {
			return err
		}
	}
	if err := s.turn(ctx, nil); err != nil || s.server == nil {
		return err
	}
	if s.note, err = running.Announce(s.kernel.Settings.Dir, s.server.URL()); err != nil {
		s.kernel.Log.Info("tools will need --url to find this game: " + err.Error())
	}
	if s.kernel.Restarts > 0 {
		return nil
	}
	if err := s.kernel.Print(ctx, "probe: "+s.server.URL()); err != nil || !s.config.Inspect {
		return err
	}
	return s.kernel.Print(ctx, "inspector: "+inspector.URL(s.server, s.Token))
}

// warn logs a warning, which the run's summary repeats.
func (s *Session) warn(err error) { s.kernel.Log.Warn(err.Error()) }

// Stop implements plugins.Plugin.
func (s *Session) Stop(ctx context.Context) (plugins.Report, error) {
	if !s.lives {
		return plugins.Report{}, nil
	}
	<-s.done
	if s.server != nil {
		s.note.Withdraw()
		_ = s.server.Close() // the process is about to end
	}
	if status, err := s.kernel.Status(ctx); err == nil {
		s.status = status
	}
	s.settle(ctx)
	report := plugins.Report{Summary: s.outcome, Failed: s.Broken || s.Expectations.Failed > 0}
	if e := s.Expectations; len(e.Results) > 0 {
		report.Lines = []string{fmt.Sprintf("expectations: %d passed, %d failed, %d unchecked", e.Passed, e.Failed, e.Unchecked)}
	}
	return report, nil
}
