package run

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/ogkernel/ogkernel/internal/atomicfile"
	"github.com/ogkernel/ogkernel/internal/host"
	"github.com/ogkernel/ogkernel/internal/wire"
	"github.com/ogkernel/ogkernel/kernel/internal/journal"
	"github.com/ogkernel/ogkernel/kernel/internal/manifest"
	"github.com/ogkernel/ogkernel/plugins"
	"github.com/ogkernel/ogkernel/plugins/fault"
)

// openReplay reads the replay to play, whose header then overrules the manifest.
func (r *Run) openReplay() error {
	m := r.manifest
	if m.Run.Replay == "" {
		return nil
	}
	file, err := os.ReadFile(m.Run.Replay)
	if err != nil {
		return fault.New("replay-missing", "cannot read the replay: %w", errors.Unwrap(err)).At(m.Run.Replay, 0).Fix("name a file that --record wrote")
	}
	if r.replay, err = journal.Decode(m.Run.Replay, file); err != nil {
		return err
	}
	if r.replay.Game != wire.Text(m.Game.Name) {
		r.log.Warnf("the replay is of the game %q, and this is %q", r.replay.Game, m.Game.Name)
	}
	if r.replay.Engine != plugins.Version {
		r.log.Warnf("the replay is from ogkernel %s, so hashes that differ will not stop it", r.replay.Engine)
	}
	m.Game.Seed, m.Game.TickRate, m.Game.Size = r.replay.Seed, r.replay.TickRate, manifest.Size{Width: r.replay.Width, Height: r.replay.Height}
	return nil
}

// identity asks a game's process what two runs must share to stay in step.
func (r *Run) identity(ctx context.Context, p *host.Process) (identity map[string]string) {
	if answer, err := call(ctx, r.slots[0], p.Serve, &wire.CallRequest{Method: plugins.MethodIdentity}); err == nil {
		_ = json.Unmarshal(answer.Data, &identity) // a game need not have one
	}
	return identity
}

// compareIdentity warns when a replay was made by something else than what plays it.
func (r *Run) compareIdentity(ctx context.Context) {
	if r.replay == nil {
		return
	}
	now := r.identity(ctx, r.games.current.Load().Process)
	changed := slices.DeleteFunc(slices.Sorted(maps.Keys(now)), func(key string) bool { return r.replay.Identity[key] == now[key] })
	if len(changed) > 0 {
		r.log.Warnf("the replay was recorded with other %s, so it may differ", strings.Join(changed, ", "))
	}
}

func (r *Run) encode(ctx context.Context, replay journal.Replay) []byte {
	s := r.settings
	replay.Header = journal.Header{
		Engine: s.EngineVersion, Game: s.Game, Identity: r.identity(ctx, r.games.current.Load().Process),
		Seed: s.Seed, TickRate: int(s.TickRate), Width: s.Width, Height: s.Height, Hash: replay.Hash,
	}
	return replay.Encode()
}

func (r *Run) encodeReplay(ctx context.Context) ([]byte, error) {
	replay, err := r.loop.Journal(ctx)
	if err != nil {
		return nil, err
	}
	return r.encode(ctx, replay), nil
}

// canRecord says at the start, rather than after an hour's play, that the replay has nowhere to go.
func (r *Run) canRecord() error {
	path := r.manifest.Run.Record
	if path == "" {
		return nil
	}
	_ = os.MkdirAll(filepath.Dir(path), 0o777) // the next call says why not
	trial, err := os.CreateTemp(filepath.Dir(path), ".replay")
	if err != nil {
		return unwritable(path, err)
	}
	return errors.Join(trial.Close(), os.Remove(trial.Name()))
}

func unwritable(path string, err error) error {
	return fault.New("replay-write", "cannot write the replay: %w", err).At(path, 0).Fix("name a place where there is room, and that you may write to")
}

// record writes the replay that the manifest asks for.
func (r *Run) record(ctx context.Context) error {
	if r.manifest.Run.Record == "" {
		return nil
	}
	file, err := r.encodeReplay(ctx)
	if err != nil {
		return err
	}
	return r.writeReplay(r.manifest.Run.Record, file)
}

func (r *Run) saveCrash(repeat journal.Journal) {
	path := filepath.Join(r.manifest.Run.Out, fmt.Sprintf("crash-%06d.ogreplay", repeat.Last))
	if err := r.writeReplay(path, r.encode(context.Background(), journal.Replay{Journal: repeat})); err != nil {
		r.log.Errorf("%v", err)
		return
	}
	command := "ogkernel --config " + quote(r.manifest.Path)
	if r.manifest.Run.Headless {
		command += " --headless"
	}
	r.log.Errorf("the game failed; to see it happen again: %s --replay %s", command, quote(path))
}

func (r *Run) writeReplay(path string, file []byte) error {
	if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o777), atomicfile.WriteFile(path, file, 0o666)); err != nil {
		return unwritable(path, err)
	}
	r.summary.addOutput(path)
	return nil
}

func quote(path string) string {
	if strings.ContainsAny(path, " '()&;") {
		return `"` + path + `"`
	}
	return path
}
