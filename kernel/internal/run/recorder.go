package run

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"

	"github.com/ogkernel/ogkernel/internal/atomicfile"
	"github.com/ogkernel/ogkernel/internal/contract"
	"github.com/ogkernel/ogkernel/kernel/internal/host"
	"github.com/ogkernel/ogkernel/kernel/internal/journal"
	"github.com/ogkernel/ogkernel/kernel/internal/manifest"
	"github.com/ogkernel/ogkernel/kernel/internal/pump"
	"github.com/ogkernel/ogkernel/plugins/fault"
)

// recorder reads and writes a run's replay files.
type recorder struct {
	run     *Run
	playing *journal.Replay  // nil unless the run plays one
	archive *journal.Archive // nil unless it is recorded
	crashed atomic.Bool      // the game has, and its replay has been kept
}

func (c *recorder) open() error { return errors.Join(c.openReplay(), c.openArchive()) }

func (c *recorder) close() { c.archive.Close() }

// openReplay reads the replay to play, whose header then overrules the manifest.
func (c *recorder) openReplay() error {
	m, log := c.run.manifest, c.run.log
	if m.Run.Replay == "" {
		return nil
	}
	replay, err := journal.ReadFile(m.Run.Replay)
	if err != nil {
		return err
	}
	if name := m.Settings(0).Game; replay.Game != name {
		log.Warnf("the replay is of the game %q, and this is %q", replay.Game, name)
	}
	if replay.Engine != contract.Version {
		log.Warnf("the replay is from ogkernel %s, so hashes that differ will not stop it", replay.Engine)
	}
	m.Game.Seed, m.Game.TickRate = replay.Seed, replay.TickRate
	m.Game.Size = manifest.Size{Width: replay.Width, Height: replay.Height}
	c.playing = replay
	return nil
}

// openArchive also says at the start, rather than after an hour's play, that the replay has nowhere to go.
func (c *recorder) openArchive() (err error) {
	path := c.run.manifest.Run.Record
	if path == "" {
		return nil
	}
	_ = os.MkdirAll(filepath.Dir(path), 0o777) // the next call says why not
	c.archive, err = journal.NewArchive(filepath.Dir(path))
	if err != nil {
		return unwritable(path, err)
	}
	return nil
}

func unwritable(path string, err error) error {
	return fault.New("replay-write", "cannot write the replay: %w", err).
		At(path, 0).Fix("name a place where there is room, and that you may write to")
}

// compareIdentity warns when a replay was made by something else than what plays it.
func (c *recorder) compareIdentity(ctx context.Context) {
	if c.playing == nil {
		return
	}
	now := c.run.games.identity(context.WithoutCancel(ctx))
	changed := slices.DeleteFunc(slices.Sorted(maps.Keys(now)), func(key string) bool {
		return c.playing.Identity[key] == now[key]
	})
	if len(changed) > 0 {
		c.run.log.Warnf("the replay was recorded with other %s, so it may differ", strings.Join(changed, ", "))
	}
}

func (c *recorder) encode(ctx context.Context, replay journal.Replay) ([]byte, error) {
	replay.Describe(c.run.settings, c.run.games.identity(ctx))
	return replay.Encode()
}

// soFar returns the run up to its present tick, as the contents of a replay file.
func (c *recorder) soFar(ctx context.Context) ([]byte, error) {
	replay, err := pump.Ask(ctx, c.run.pump, func() (journal.Replay, error) { return c.run.loop.Replay(), nil })
	if err != nil {
		return nil, err
	}
	return c.encode(ctx, replay)
}

// record writes the replay that the manifest asks for.
func (c *recorder) record(ctx context.Context) error {
	path := c.run.manifest.Run.Record
	if path == "" {
		return nil
	}
	file, err := c.soFar(ctx)
	if err != nil {
		return unwritable(path, err)
	}
	return c.write(path, file)
}

// saveCrash gives the replay of a failure to the host, or else writes it and says how to play it.
func (c *recorder) saveCrash(ctx context.Context, repeat journal.Journal) {
	c.crashed.Store(true)
	m, log := c.run.manifest, c.run.log
	path := filepath.Join(m.Run.Out, fmt.Sprintf("crash-%06d.ogreplay", repeat.Last))
	file, err := c.encode(ctx, journal.Replay{Journal: repeat})
	if keeper, ok := c.run.host.(host.CrashKeeper); ok && err == nil && keeper.KeepCrash(filepath.Base(path), file) {
		return
	}
	if err == nil {
		err = c.write(path, file)
	}
	if err != nil {
		log.Errorf("%v", err)
		return
	}
	command := "ogkernel --config " + quote(m.Path)
	if m.Run.Headless {
		command += " --headless"
	}
	log.Errorf("the game failed; to see it happen again: %s --replay %s", command, quote(path))
}

// offerFailure gives a host that keeps crashes the run so far, when another plugin than the game has failed.
func (c *recorder) offerFailure(ctx context.Context) {
	keeper, ok := c.run.host.(host.CrashKeeper)
	if !ok {
		return
	}
	if file, err := c.soFar(ctx); err == nil && !c.crashed.Load() {
		keeper.KeepCrash("crash.ogreplay", file)
	}
}

func (c *recorder) write(path string, file []byte) error {
	if err := atomicfile.Put(path, file); err != nil {
		return unwritable(path, err)
	}
	c.run.summary.addOutput(path)
	return nil
}

func quote(path string) string {
	if strings.ContainsAny(path, " '()&;") {
		return `"` + path + `"`
	}
	return path
}
