package playtest

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/BurntSushi/toml"

	"github.com/ogkernel/ogkernel/probe-plugin/internal/failure"
	"github.com/ogkernel/ogkernel/probe-plugin/internal/launch"
	"github.com/ogkernel/ogkernel/probe-plugin/protocol"
)

// What every process has in its folder.
const (
	replayName = "run.ogreplay"
	scriptName = "commands.txt"
)

// process is one ogkernel of a playtest.
type process struct {
	name, commands string
	dir            string   // its --out
	game           []string // the kernel, and the flags that say which game it plays

	summary launch.Summary
	status  int
	log     string
	wall    time.Duration
	err     error // why there is no summary
}

func (p *process) replay() string { return filepath.Join(p.dir, replayName) }

// stage plays one process, or one for each place of the room at once. It
// returns the first, with the others as its peers, or nil if one broke down.
func (s *session) stage(ctx context.Context, name string, relaunch *Relaunch) *Run {
	places := 1
	if s.Room != nil {
		places = s.Room.Players
		relay, err := s.startRelay(ctx, name)
		if err != nil {
			s.checks.fail(failure.Failure{Message: err.Error()})
			return nil
		}
		defer relay.Stop()
	}
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	var playing sync.WaitGroup
	processes := make([]*process, places)
	for place := range places {
		p, args := s.plan(name, place, relaunch)
		processes[place] = p
		playing.Go(func() {
			p.run(ctx, args)
			if p.err != nil {
				cancel(errPeerFailed) // the others would wait for it for ever
			}
		})
	}
	playing.Wait()
	return s.gather(processes)
}

var errPeerFailed = errors.New("another peer failed")

// plan returns a process and its flags.
func (s *session) plan(stage string, place int, relaunch *Relaunch) (*process, []string) {
	p := &process{name: stage, commands: s.commandsAt(place)}
	p.game = []string{s.options.Kernel, "--config", s.options.Manifest}
	if place > 0 {
		p.name = path.Join(stage, fmt.Sprint("peer-", place))
	}
	p.dir = filepath.Join(s.options.Out, p.name)
	for _, setting := range s.Set {
		p.game = append(p.game, "--set", setting)
	}
	clock, store := cmp.Or(s.Clock, new(int64(launch.DefaultClock))), filepath.Join(p.dir, "store.json")
	if relaunch != nil {
		p.commands, clock = relaunch.Commands, cmp.Or(relaunch.Clock, clock)
		first, _ := s.plan("", place, nil)
		store = filepath.Join(first.dir, "store.json")
	}
	args := []string{
		"--headless", "--json", "--out", p.dir, "--record", p.replay(),
		"--size", cmp.Or(s.Size, launch.DefaultSize),
		"--locale", cmp.Or(s.Locale, launch.DefaultLocale),
		"--clock=" + strconv.FormatInt(*clock, 10),
		"--set", probeSetting("playtest", true),
		"--set", probeSetting("update", s.options.Update),
		"--set", probeSetting("strict", s.options.Strict),
	}
	if s.Goal != "" && s.SearchTicks == 0 && relaunch == nil {
		args = append(args, "--set", probeSetting("goal", s.Goal))
	}
	if s.From != "" { // a restore drops the replay's future, and leaves its first world
		args = append(args, "--replay", s.start(), "--setup", "snapshot:from", "--setup", "restore:from")
		if !s.sets("run.ticks") {
			args = append(args, "--ticks", strconv.Itoa(math.MaxInt32)) // else the run ends where the replay did
		}
	}
	for _, action := range s.Setup {
		args = append(args, "--setup", action)
	}
	if s.Seed != nil {
		args = append(args, "--seed", strconv.FormatUint(*s.Seed, 10))
	}
	if s.Store == "keep" {
		args = append(args, "--platform-store", store)
	}
	if s.Room != nil {
		args = append(args, s.roomFlags(stage, place)...)
	}
	return p, append(args, s.options.Args...)
}

func probeSetting[T bool | string](key string, value T) string {
	text, _ := toml.Marshal(value) // either type always encodes
	return fmt.Sprintf("plugins.probe.config.%s=%s", key, text)
}

// run plays the process to its end.
func (p *process) run(ctx context.Context, args []string) {
	began := time.Now()
	kernel, err := p.start(ctx, args)
	if err != nil {
		p.err = err
		return
	}
	p.summary, p.err = kernel.Summary()
	p.status, p.log, p.wall = kernel.Wait(), kernel.Log(), time.Since(began)
	if ctx.Err() != nil {
		p.err = fmt.Errorf("stopped after %.1f s: %w", p.wall.Seconds(), context.Cause(ctx))
	}
}

// start hands over the script in a file, which has no limit of length.
func (p *process) start(ctx context.Context, args []string) (*launch.Process, error) {
	if err := os.MkdirAll(p.dir, 0o777); err != nil {
		return nil, err
	}
	script := filepath.Join(p.dir, scriptName)
	if err := os.WriteFile(script, []byte(p.commands), 0o666); err != nil {
		return nil, err
	}
	return launch.Start(ctx, p.game[0], slices.Concat(p.game[1:], args, []string{"--commands", "@" + script})...)
}

// gather counts the checks of a stage's processes and joins their runs.
func (s *session) gather(processes []*process) *Run {
	var runs []*Run
	for _, p := range processes {
		s.finished = append(s.finished, p)
		s.checks.Passed += p.summary.Expectations.Passed
		s.checks.Unchecked += p.summary.Expectations.Unchecked
		if f, failed := p.outcome(); failed {
			s.checks.fail(f)
		}
		if p.err == nil {
			runs = append(runs, newRun(p.dir, p.summary))
		}
	}
	if len(runs) < len(processes) {
		return nil
	}
	first := runs[0]
	for i, peer := range runs[1:] {
		first.Peers = append(first.Peers, peer)
		if peer.Tick == first.Tick {
			s.agree(first.NetHash, peer.NetHash,
				fmt.Sprintf("peer %d ended on another shared hash than the first", i+1))
		}
	}
	return first
}

// outcome says what went wrong in the process, if anything did.
func (p *process) outcome() (f failure.Failure, failed bool) {
	for _, result := range p.summary.Expectations.Results {
		if result.Status == protocol.Fail {
			f.Expectations = append(f.Expectations, result)
		}
	}
	switch {
	case p.err != nil:
		f.Message = p.err.Error()
	case f.Expectations != nil:
		f.Message, f.Evidence = f.Expectations[0].String(), p.summary.Evidence
		if f.Evidence != nil {
			f.Evidence.Errors = append(f.Evidence.Errors, otherWarnings(p.summary.Warnings, f.Expectations)...)
		}
	case p.status != 0:
		f.Message = fmt.Sprintf("the run failed at tick %d:\n%s", p.summary.Tick, p.log)
	default:
		return f, false
	}
	p.describe(&f)
	return f, true
}

// otherWarnings leaves out the warnings that repeat a failed step.
func otherWarnings(warnings []string, failed []protocol.ExpectResult) []string {
	return slices.DeleteFunc(slices.Clone(warnings), func(warning string) bool {
		repeats := func(result protocol.ExpectResult) bool { return strings.HasSuffix(warning, result.Reason) }
		return slices.ContainsFunc(failed, repeats)
	})
}

// describe ties a failure to the process and its replay.
func (p *process) describe(f *failure.Failure) {
	f.Process, f.Commands, f.Tick = p.name, p.commands, p.summary.Tick
	if _, err := os.Stat(p.replay()); err == nil {
		f.Replay = p.replay()
		f.Play = slices.Concat(p.game, []string{"--headless", "--replay", p.replay()})
	}
}
