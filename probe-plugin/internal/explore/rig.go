package explore

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"

	"github.com/ogkernel/ogkernel/internal/patience"
	"github.com/ogkernel/ogkernel/probe-plugin/internal/explore/pool"
	"github.com/ogkernel/ogkernel/probe-plugin/internal/explore/search"
	"github.com/ogkernel/ogkernel/probe-plugin/internal/launch"
)

// workerPackage is linked into the game, to make its program a worker.
const workerPackage = "github.com/ogkernel/ogkernel/probe-plugin/explorer"

// hangSetting gives a system 5 s to return. The manifest's own limit is made for a person, who can wait.
func hangSetting() string { return fmt.Sprint("plugins.game.timeout=", int(5*patience.Factor)) }

// rig is a game that is ready to be searched: built, started, and with workers.
type rig struct {
	*Options
	scratch           string // a folder that goes with it
	workers, verifier *pool.Pool
}

// setUp starts the workers where a replay ends or, without one, where a playtest would begin.
func setUp(ctx context.Context, o *Options, replay string) (r *rig, err error) {
	if err := o.validate(); err != nil {
		return nil, err
	}
	o.Manifest, err = launch.Manifest(o.Manifest)
	if err != nil {
		return nil, err
	}
	o.Kernel, err = launch.Kernel(o.Kernel)
	if err != nil {
		return nil, err
	}
	r = &rig{Options: o}
	r.scratch, err = os.MkdirTemp("", "ogkernel-explore")
	if err != nil {
		return nil, err
	}
	if err := r.startWorkers(ctx, replay); err != nil {
		_ = os.RemoveAll(r.scratch) // the first error is the one to tell
		return nil, err
	}
	return r, nil
}

func (r *rig) startWorkers(ctx context.Context, replay string) error {
	if replay == "" {
		replay = filepath.Join(r.scratch, "start.ogreplay")
		flags := []string{"--headless", "--no-render", "--commands", "0:quit", "--record", replay, "--out", r.scratch}
		if _, err := launch.Run(ctx, r.Kernel, slices.Concat(r.gameFlags(), r.startFlags(), flags)...); err != nil {
			return err
		}
	}
	program, err := r.build(ctx)
	if err != nil {
		return err
	}
	command := slices.Concat([]string{program, r.Manifest, hangSetting()}, r.Start.Set, []string{
		"run.headless=true", "game.size=" + r.size(), "run.replay=" + replay, "run.out=" + r.scratch,
	})
	r.workers = pool.Start(command, r.Options.workers())
	r.verifier = pool.Start(append(slices.Clip(command), "run.verify=true"), 1)
	return nil
}

func (r *rig) build(ctx context.Context) (program string, err error) {
	args := append([]string{"build", "--tool", workerPackage, "--json"}, r.gameFlags()...)
	answer, err := launch.Run(ctx, r.Kernel, args...)
	if err != nil {
		return "", err
	}
	var built struct{ Path string }
	err = json.Unmarshal(answer, &built)
	return built.Path, err
}

// gameFlags say which game is meant.
func (r *rig) gameFlags() []string { return append([]string{"--config", r.Manifest}, r.setFlags()...) }

func (r *rig) setFlags() (flags []string) {
	for _, setting := range r.Start.Set {
		flags = append(flags, "--set", setting)
	}
	return flags
}

func (r *rig) size() string { return cmp.Or(r.Start.Size, launch.DefaultSize) }

// startFlags start a run as a playtest would.
func (r *rig) startFlags() []string {
	start := r.Start
	flags := []string{
		"--size", r.size(), "--locale", cmp.Or(start.Locale, launch.DefaultLocale),
		"--clock=" + strconv.FormatInt(*cmp.Or(start.Clock, new(int64(launch.DefaultClock))), 10),
	}
	if start.Seed != nil {
		flags = append(flags, "--seed", strconv.FormatUint(*start.Seed, 10))
	}
	for _, action := range start.Setup {
		flags = append(flags, "--setup", action)
	}
	return flags
}

// search runs a search with the rig's workers.
func (r *rig) search(ctx context.Context, config search.Config) (*search.Search, error) {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	go func() {
		select {
		case <-r.Interrupt:
			stop()
		case <-ctx.Done():
		}
	}()
	config.Workers, config.Verifier = r.workers, r.verifier
	return search.Run(ctx, config)
}

func (r *rig) close() {
	r.workers.Close()
	r.verifier.Close()
	_ = os.RemoveAll(r.scratch) // the system clears what is left
}
