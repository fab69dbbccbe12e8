package suite

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/ogkernel/ogkernel/internal/atomicfile"
	"github.com/ogkernel/ogkernel/internal/contract"
	"github.com/ogkernel/ogkernel/internal/inspect"
	"github.com/ogkernel/ogkernel/plugins/fault"
	"github.com/ogkernel/ogkernel/probe-plugin/client"
	"github.com/ogkernel/ogkernel/probe-plugin/internal/answers"
	"github.com/ogkernel/ogkernel/probe-plugin/internal/expect"
	"github.com/ogkernel/ogkernel/probe-plugin/internal/launch"
	"github.com/ogkernel/ogkernel/probe-plugin/internal/playfile"
	"github.com/ogkernel/ogkernel/probe-plugin/internal/script"
	"github.com/ogkernel/ogkernel/probe-plugin/playtest"
	"github.com/ogkernel/ogkernel/probe-plugin/protocol"
)

// replay is what a replay file holds, and where it ends.
type replay struct {
	playfile.Recording
	path  string
	end   inspect.WorldDump
	facts map[string]json.RawMessage
}

// Transcribe writes a playtest that makes a replay's inputs, and returns its path: the first of Paths,
// or else one in the tests folder. The playtest has the goal or, if that is empty, expects the facts
// that the replay ends on. It fails, leaving the file, if no playtest ends on the replay's hash.
func (s *Suite) Transcribe(ctx context.Context, replayPath, goal string) (path string, err error) {
	if goal != "" {
		if _, err := expect.Parse(goal); err != nil {
			return "", err
		}
	}
	path, err = s.newFile(replayPath)
	if err != nil {
		return "", err
	}
	r, err := s.read(ctx, replayPath)
	if err != nil {
		return "", err
	}
	file, err := s.faithful(ctx, r, path)
	if err != nil || goal == "" {
		return path, err
	}
	file.Goal = goal
	result, err := s.writeAndPlay(ctx, file, path)
	if err == nil && result.Status != protocol.Pass {
		err = fault.New("playtest-differs", "the replay does not reach the goal\n%s", result).At(path, 0).
			Fix("correct the goal, or record a run that reaches it")
	}
	return path, err
}

// newFile returns the path of the playtest to write.
func (s *Suite) newFile(replayPath string) (path string, err error) {
	s.Manifest, err = launch.Manifest(s.Manifest)
	if err != nil {
		return "", err
	}
	path = filepath.Join(filepath.Dir(s.Manifest), "tests", withExtension(filepath.Base(replayPath), ".toml"))
	if len(s.Paths) > 0 {
		path = s.Paths[0]
	}
	if _, err := os.Stat(path); !errors.Is(err, fs.ErrNotExist) {
		return "", alreadyThere(path)
	}
	return path, nil
}

func withExtension(path, extension string) string {
	return strings.TrimSuffix(path, filepath.Ext(path)) + extension
}

func alreadyThere(path string) error {
	return fault.New("playtest-exists", "another file is there already").At(path, 0).
		Fix("name a new file after the replay's")
}

// faithful leaves at a path the most readable playtest that ends on the replay's hash, with the checks of
// its end, and returns it without them. It starts a new world if that will do, and else the replay's first.
func (s *Suite) faithful(ctx context.Context, r replay, path string) (playfile.File, error) {
	if header, booted := r.boot(); booted {
		file, differs, err := s.trySpellings(ctx, r, header, path)
		if err != nil || differs == nil {
			return file, err
		}
	}
	from, err := keepBeside(path, r.path)
	if err != nil {
		return playfile.File{}, err
	}
	// A replay's first world has had the edits of its tick.
	r.Edits = slices.DeleteFunc(slices.Clone(r.Edits), func(e answers.Edit) bool { return e.Tick <= r.First })
	file, differs, err := s.trySpellings(ctx, r, playfile.File{From: from}, path)
	if err != nil || differs == nil {
		return file, err
	}
	return file, fault.New("playtest-differs", "the playtest does not end on the replay's hash\n%s", differs).
		At(path, 0).Fix("a playtest has no other players, and no answers from outside; record the run alone")
}

// trySpellings plays the replay's inputs in ever more literal steps. If none ends on its hash, it leaves
// the plain spelling at the path, and returns how that came out.
func (s *Suite) trySpellings(
	ctx context.Context, r replay, file playfile.File, path string,
) (playfile.File, *playtest.Result, error) {
	plain := r.Steps()
	var differs playtest.Result
	tried := map[string]bool{}
	for _, steps := range [][]script.Step{
		playfile.FoldKeys(r.WithoutNoise().Steps(), r.Rate), playfile.FoldKeys(plain, r.Rate), plain, r.RawSteps(),
	} {
		text := script.Format(steps)
		if tried[text] {
			continue
		}
		tried[text] = true
		file.Steps = steps
		result, err := s.writeAndPlay(ctx, r.withChecks(file), path)
		if err != nil || result.Status == protocol.Pass && result.Hash == r.end.Hash {
			return file, nil, err
		}
		differs = result
	}
	file.Steps = plain
	return file, &differs, r.withChecks(file).Write(path)
}

func (s *Suite) writeAndPlay(ctx context.Context, file playfile.File, path string) (playtest.Result, error) {
	if err := file.Write(path); err != nil {
		return playtest.Result{}, err
	}
	written, err := playtest.Load(path)
	if err != nil {
		return playtest.Result{}, err
	}
	return written[0].Play(ctx, s.Options), ctx.Err()
}

// keepBeside copies a replay next to a playtest, under the same name, and returns that name.
func keepBeside(playtest, replay string) (string, error) {
	path := withExtension(playtest, ".ogreplay")
	data, err := os.ReadFile(replay)
	if err != nil {
		return "", err
	}
	if other, err := os.ReadFile(path); err == nil && !bytes.Equal(other, data) {
		return "", alreadyThere(path)
	}
	return filepath.Base(path), atomicfile.Put(path, data)
}

func (s *Suite) read(ctx context.Context, path string) (replay, error) {
	args := append([]string{"--replay", path}, s.Args...)
	game, err := client.Start(ctx, client.Options{Kernel: s.Kernel, Manifest: s.Manifest, Args: args})
	if err != nil {
		return replay{}, err
	}
	defer game.Close()
	var status answers.Status
	if err := game.Do(ctx, "status", nil, &status); err != nil {
		return replay{}, err
	}
	r := replay{path: path, Recording: playfile.Recording{Rate: game.Hello.TicksPerSecond, First: status.First}}
	var state protocol.State
	err = errors.Join(
		game.Do(ctx, "seek", map[string]uint64{"tick": status.Last}, nil),
		game.Do(ctx, "journal", nil, &r.Edits),
		game.Do(ctx, "dump", nil, &r.end),
		game.Do(ctx, "state", nil, &state),
	)
	_ = json.Unmarshal(state.Facts, &r.facts) // facts that are no object give nothing to expect
	return r, err
}

// boot returns the settings that the replay's world was made with. It reports false for a replay that
// begins with the snapshot of a reload, a loaded save or a room.
func (r replay) boot() (playfile.File, bool) {
	if len(r.Edits) == 0 || r.Edits[0].Name != contract.EditBoot {
		return playfile.File{}, false
	}
	var boot struct {
		Seed          uint64
		Width, Height int
		Locale        string
		Parts         map[string]struct{ UnixMs *int64 }
	}
	_ = json.Unmarshal(r.Edits[0].Data, &boot) // other modules' parts have other shapes
	return playfile.File{
		Seed:   &boot.Seed,
		Size:   fmt.Sprintf("%dx%d", boot.Width, boot.Height),
		Locale: boot.Locale,
		Clock:  boot.Parts["og.Clock"].UnixMs,
	}, boot.Seed <= math.MaxInt64 // TOML has no larger number
}

// withChecks returns a playtest that ends where the replay does, and expects its facts there.
func (r replay) withChecks(file playfile.File) playfile.File {
	var last []script.Step
	for _, name := range slices.Sorted(maps.Keys(r.facts)) {
		last = append(last, playfile.Call("expect", fmt.Sprintf("state:%s==%s", name, r.facts[name])))
	}
	last = append(last, script.Step{Action: "quit"})
	for i := range last {
		last[i].At = r.Seconds(r.end.Tick)
	}
	file.Steps = slices.Concat(file.Steps, last)
	if len(r.facts) == 0 {
		file.Runs = 2 // so that it checks something
	}
	return file
}
