package linked

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"io"
	"io/fs"
	"time"

	"github.com/ogkernel/ogkernel/internal/contract"
	"github.com/ogkernel/ogkernel/internal/endpoint"
	"github.com/ogkernel/ogkernel/internal/world"
	"github.com/ogkernel/ogkernel/kernel/internal/effects"
	"github.com/ogkernel/ogkernel/kernel/internal/inprocess"
	"github.com/ogkernel/ogkernel/kernel/internal/journal"
	"github.com/ogkernel/ogkernel/kernel/internal/logs"
	"github.com/ogkernel/ogkernel/kernel/internal/loop"
	"github.com/ogkernel/ogkernel/kernel/internal/published"
	"github.com/ogkernel/ogkernel/plugins/fault"
)

// sessionRewind is a session's budget for checkpoints, in bytes.
const sessionRewind = 64 << 20

// Options describes a [Session].
type Options struct {
	Settings contract.Settings
	Assets   fs.FS // nil for the folder that the settings name
	Memory   int   // bytes of world
	Log      io.Writer
	// Effects are prefixes of the effects that Present gets, each as soon as its tick or edit is done.
	Effects []string
	Present func(contract.Effect)
	// Methods answer the game's calls, in place of plugins.
	Methods []contract.Method
	// Record hashes every tick, so that a replay of the session can name the first that differs.
	Record bool
	// After is a replay at whose end the session starts, or nil for a new world.
	After *journal.Replay
	// SystemLimit is how long the manifest lets a system run, for a caller that watches. Zero is for ever.
	SystemLimit time.Duration
}

// Session is the kernel's loop with a game and no other plugin. It has no goroutine and no clock: each of its
// methods pumps the loop until the work is done. After a game's failure it is at the last whole tick.
type Session struct {
	options                     Options
	log                         *logs.Log
	memory                      []byte
	published                   published.Store
	loop                        *loop.Loop
	driver                      *loop.Member // the session's own place, for which ticks run
	player                      *loop.Member // the game's
	game                        *inprocess.Plugin
	toCaller, toGame, toMethods feed
	failure                     error // since the last call
}

// feed is a stream, and who takes its batches.
type feed struct {
	stream  *effects.Stream
	present func(contract.Batch) error
}

// Open starts a game in a new world.
func Open(game Plugin, options Options) (*Session, error) {
	s := &Session{options: options, memory: make([]byte, options.Memory)}
	s.options.Settings.EngineVersion = contract.Version
	s.log = logs.Untimed(cmp.Or(options.Log, io.Discard))
	s.loop = loop.New(loop.Config{
		World:         world.Open(s.memory),
		Published:     &s.published,
		Log:           s.log,
		TickRate:      options.Settings.TickRate,
		Paused:        true,
		End:           contract.Never,
		PauseHoldsEnd: true,
		HashEveryTick: options.Record,
		RewindBytes:   sessionRewind,
		Relaunch:      func() (contract.Game, error) { return nil, errors.New("a session's game cannot be restarted") },
		Crashed: func(failure error, _ journal.Journal) loop.Recovery {
			s.failure = failure
			s.driver.Advance(0, false)
			return loop.TryAgain
		},
	})
	s.driver, s.player = s.loop.Join(), s.loop.Join()
	caller := s.loop.Join()
	s.toCaller = subscribe(s.driver, options.Effects, false, s.present)
	s.toMethods = subscribe(caller, []string{contract.EffectCall}, true, func(batch contract.Batch) error {
		for edit, data := range effects.Answers(batch, s.route) {
			caller.Post(edit, data)
		}
		return nil
	})
	started, p, err := s.start(game)
	if err != nil {
		return nil, err
	}
	s.install(p)
	if options.After != nil {
		return s, s.playThrough(p.Game(), *options.After)
	}
	if err := s.loop.Boot(p.Game(), started.Boot); err != nil {
		return nil, err
	}
	return s, s.settle()
}

// playThrough makes a replay's inputs, and does not mind if they now lead to other hashes.
func (s *Session) playThrough(game contract.Game, replay journal.Replay) error {
	replay.Hash, replay.Marks = "", nil
	if err := s.loop.BootReplay(game, &replay); err != nil {
		return err
	}
	return s.Advance(replay.Last - replay.First)
}

func subscribe(m *loop.Member, prefixes []string, answers bool, present func(contract.Batch) error) feed {
	stream := effects.NewStream(prefixes, answers, func() {})
	stream.Open(true)
	m.Seat(&loop.Session{Subscriber: effects.Timeless{Stream: stream}})
	return feed{stream, present}
}

func (s *Session) start(game Plugin) (contract.Started, *inprocess.Plugin, error) {
	p := inprocess.New(game, endpoint.Options{Log: s.log.For("game"), Files: s.options.Assets}, nil)
	wanted := append([]string{contract.EffectCall}, s.options.Effects...)
	started, err := p.Direct().Start(context.Background(), contract.Start{
		Slot:     "game",
		Settings: s.options.Settings,
		World:    contract.Memory{Bytes: s.memory},
		Effects:  append(wanted, p.Description().Effects...),
	}, sessionLink{session: s})
	return started, p, err
}

func (s *Session) install(p *inprocess.Plugin) {
	s.game = p
	s.toGame = subscribe(s.player, p.Description().Effects, true, func(batch contract.Batch) error {
		return p.Direct().Present(context.Background(), batch)
	})
}

func (s *Session) present(batch contract.Batch) error {
	for _, effect := range batch.Effects {
		s.options.Present(effect)
	}
	return nil
}

func (s *Session) route(name string, params json.RawMessage) (json.RawMessage, error) {
	for _, method := range s.options.Methods {
		if method.Name == name {
			return method.Handle(context.Background(), params)
		}
	}
	return nil, fault.New(contract.CodeNotServed, "no plugin serves %s", name)
}

// deliver hands over all the effects that wait.
func (s *Session) deliver() {
	for _, f := range [...]feed{s.toCaller, s.toGame, s.toMethods} {
		if err := f.stream.DeliverQueued(f.present); err != nil {
			s.log.Warnf("%v", err)
		}
	}
}

// settle sees effects and their answers through, and returns the game's failure if it has had one.
func (s *Session) settle() error {
	s.deliver()
	for !s.loop.Settle() {
		s.deliver()
	}
	s.deliver()
	failure := s.failure
	s.failure = nil
	return failure
}

// Advance runs ticks, and fewer if the game fails or quits.
func (s *Session) Advance(ticks uint64) error {
	s.driver.Advance(ticks, false)
	for !s.driver.Advanced() {
		s.loop.Pump(0)
		s.deliver()
	}
	s.driver.Advance(0, false)
	return s.settle()
}

// Step runs one tick as a pacer might ask for it, even after the game has quit. It returns the local player's record.
func (s *Session) Step(step contract.Step) (record []byte, err error) {
	record = s.loop.Step(step)
	return record, s.settle()
}

// Edit journals an edit and has the game apply it.
func (s *Session) Edit(name string, data []byte) (contract.Applied, error) {
	edited := s.loop.Edit(name, bytes.Clone(data))
	return edited.Applied, cmp.Or(s.settle(), edited.Err)
}

// Serve makes a call that the game serves.
func (s *Session) Serve(method string, params json.RawMessage) (json.RawMessage, error) {
	return s.game.Direct().Serve(context.Background(), method, params)
}

// Replace puts a whole or shared snapshot into the world. The journal starts again from there.
func (s *Session) Replace(snapshot []byte) error { return s.loop.Replace(snapshot) }

// State is a game's world, and the assets that it has generated.
type State = journal.State

// Snapshot copies the game's state, into a buffer if that is large enough.
func (s *Session) Snapshot(buffer []byte) State { return s.loop.Capture(buffer) }

// Restore goes to a state, even from a game that has quit. The journal starts again from there.
func (s *Session) Restore(state State) error { return s.loop.Revert(state) }

// World returns a reader of the world, for use between calls.
func (s *Session) World() world.Driver { return world.Open(s.memory) }

// Reload swaps in a new game, keeping the world, and returns its report.
func (s *Session) Reload(game Plugin) (report []byte, err error) {
	_, p, err := s.start(game)
	if err != nil {
		return nil, err
	}
	report, err = s.loop.Adopt(p.Game())
	if err == nil {
		s.game.Kill()
		s.install(p)
	}
	return report, err
}

// Quit reports whether the game has asked to end.
func (s *Session) Quit() bool {
	quit, _ := s.loop.Outcome()
	return quit
}

// Activity says what the game is doing. Unlike all else here, another goroutine may ask, to notice an endless loop.
func (s *Session) Activity() contract.Activity { return s.game.Game().Activity() }

// Assets returns the game's files, with those that it has published.
func (s *Session) Assets() fs.FS { return s.game.Direct().Assets() }

// Replay returns the session, from its last barrier on, as the contents of a replay file.
func (s *Session) Replay() ([]byte, error) {
	var identity map[string]string
	if answer, err := s.Serve(contract.MethodIdentity, nil); err == nil {
		_ = json.Unmarshal(answer, &identity) // a game need not have one
	}
	replay := s.loop.Replay()
	replay.Describe(s.options.Settings, identity)
	return replay.Encode()
}

// Close stops the game, which finishes what it is writing, and returns its report.
func (s *Session) Close() (contract.Report, error) {
	defer s.game.Kill()
	return s.game.Direct().Stop(context.Background())
}

// sessionLink is the part of the [contract.Link] that a game uses.
type sessionLink struct {
	contract.Link
	session *Session
}

func (l sessionLink) Asset(_ context.Context, path string) ([]byte, error) {
	data, ok := l.session.published.Get(path)
	if !ok {
		return nil, fs.ErrNotExist
	}
	return data, nil
}

func (l sessionLink) Publish(_ context.Context, path string, data []byte) error {
	_, err := l.session.published.Put(path, data, true)
	return err
}

func (l sessionLink) Post(_ context.Context, name string, data []byte) error {
	l.session.player.Post(name, bytes.Clone(data))
	return nil
}

func (l sessionLink) Status(context.Context) (contract.Status, error) {
	return l.session.loop.Status(), nil
}
