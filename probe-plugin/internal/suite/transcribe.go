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

	"github.com/BurntSushi/toml"

	"github.com/ogkernel/ogkernel/internal/inspect"
	"github.com/ogkernel/ogkernel/plugins"
	"github.com/ogkernel/ogkernel/plugins/fault"
	"github.com/ogkernel/ogkernel/plugins/input"
	"github.com/ogkernel/ogkernel/probe-plugin/client"
	"github.com/ogkernel/ogkernel/probe-plugin/internal/launch"
	"github.com/ogkernel/ogkernel/probe-plugin/internal/script"
	"github.com/ogkernel/ogkernel/probe-plugin/playtest"
	"github.com/ogkernel/ogkernel/probe-plugin/protocol"
)

// recording is what a replay holds, and where it ends.
type recording struct {
	rate  int
	first uint64 // its first tick
	edits []protocol.Edit
	end   inspect.WorldDump
	facts map[string]json.RawMessage
}

// Transcribe writes a playtest that makes a replay's inputs and expects the facts
// that it ends on, and returns its path: the first of Paths, or else one in the
// tests folder. It plays the playtest once, and fails, leaving the file, if that
// does not end on the replay's hash.
func (s *Suite) Transcribe(ctx context.Context, replay string) (path string, err error) {
	if s.Manifest, err = launch.Manifest(s.Manifest); err != nil {
		return "", err
	}
	name := strings.TrimSuffix(filepath.Base(replay), filepath.Ext(replay))
	if path = filepath.Join(filepath.Dir(s.Manifest), "tests", name+".toml"); len(s.Paths) > 0 {
		path = s.Paths[0]
	}
	if _, err := os.Stat(path); !errors.Is(err, fs.ErrNotExist) {
		return "", fault.New("playtest-exists", "it is there already").At(path, 0).Fix("name a new file after the replay's")
	}
	r, err := s.read(ctx, replay)
	if err != nil {
		return "", err
	}
	var from string
	if !r.fromBoot() {
		if from, err = keepBeside(path, replay); err != nil {
			return "", err
		}
	}
	text, err := r.playtest(from)
	if err != nil {
		return "", err
	}
	if err := writeFile(path, text); err != nil {
		return "", err
	}
	written, err := playtest.Load(path)
	if err != nil {
		return path, err
	}
	if result := written[0].Play(ctx, s.Options); result.Run == nil || result.Hash != r.end.Hash {
		return path, fault.New("playtest-differs", "the playtest does not end on the replay's hash\n%s", result).At(path, 0).
			Fix("a playtest has an empty store, no window and no other players; add setup actions for what the recording had")
	}
	return path, nil
}

// keepBeside copies a replay next to a playtest, under the same name, and returns that name.
func keepBeside(playtest, replay string) (string, error) {
	path := strings.TrimSuffix(playtest, filepath.Ext(playtest)) + ".ogreplay"
	data, err := os.ReadFile(replay)
	if err != nil {
		return "", err
	}
	if other, err := os.ReadFile(path); err == nil && !bytes.Equal(other, data) {
		return "", fault.New("playtest-exists", "another replay is there already").At(path, 0).Fix("name a new file after the replay's")
	}
	return filepath.Base(path), writeFile(path, data)
}

func (s *Suite) read(ctx context.Context, replay string) (r recording, err error) {
	game, err := client.Start(ctx, client.Options{Kernel: s.Kernel, Manifest: s.Manifest, Args: append([]string{"--replay", replay}, s.Args...)})
	if err != nil {
		return r, err
	}
	defer game.Close()
	var status protocol.Status
	var state protocol.State
	if err := game.Do(ctx, "status", nil, &status); err != nil {
		return r, err
	}
	err = errors.Join(
		game.Do(ctx, "seek", map[string]uint64{"tick": status.Last}, nil),
		game.Do(ctx, "journal", nil, &r.edits), game.Do(ctx, "dump", nil, &r.end), game.Do(ctx, "state", nil, &state))
	_ = json.Unmarshal(state.Facts, &r.facts) // facts that are no object give nothing to expect
	r.rate, r.first = game.Hello.TicksPerSecond, status.First
	return r, err
}

// fromBoot reports whether the replay begins with its run, and not with the snapshot
// of a reload, a loaded save or a room.
func (r recording) fromBoot() bool { return len(r.edits) > 0 && r.edits[0].Name == plugins.EditBoot }

// playtest returns the text of the file, which starts from a replay if one is named.
func (r recording) playtest(from string) ([]byte, error) {
	header := struct {
		Version int     `toml:"version"`
		From    string  `toml:"from,omitempty"`
		Seed    *uint64 `toml:"seed"`
		Size    string  `toml:"size,omitempty"`
		Locale  string  `toml:"locale,omitempty"`
		Clock   *int64  `toml:"clock"`
		Runs    int     `toml:"runs,omitzero"`
	}{Version: 1, From: from}
	if from == "" {
		var boot struct {
			Seed          uint64
			Width, Height int
			Locale        string
			Parts         map[string]struct{ UnixMs *int64 }
		}
		_ = json.Unmarshal(r.edits[0].Data, &boot) // other modules' parts have other shapes
		header.Seed, header.Size = &boot.Seed, fmt.Sprintf("%dx%d", boot.Width, boot.Height)
		header.Locale, header.Clock = boot.Locale, boot.Parts["og.Clock"].UnixMs
	}
	if len(r.facts) == 0 {
		header.Runs = 2 // so that it checks something
	}
	var text bytes.Buffer
	if err := toml.NewEncoder(&text).Encode(header); err != nil {
		return nil, err
	}
	commands := script.Format(r.steps())
	if strings.Contains(commands, "'''") || strings.ContainsFunc(commands, func(c rune) bool { return c < ' ' && c != '\n' || c == 0x7f }) {
		err := toml.NewEncoder(&text).Encode(map[string]string{"commands": commands})
		return text.Bytes(), err
	}
	return fmt.Appendf(text.Bytes(), "commands = '''\n%s'''\n", commands), nil
}

func (r recording) steps() (steps []script.Step) {
	add := func(tick uint64, action string, args ...string) {
		const precision = 1e4 // enough to tell the ticks apart at any rate
		at := math.Round(float64(tick-r.first)/float64(r.rate)*precision) / precision
		steps = append(steps, script.Step{At: at, Action: action, Args: args})
	}
	for _, edit := range r.edits {
		// A replay's first world has had the edits of its tick.
		if action, args := stepOf(edit); action != "" && (r.fromBoot() || edit.Tick > r.first) {
			add(edit.Tick, action, args...)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(r.facts)) {
		add(r.end.Tick, "expect", strings.Split(fmt.Sprintf("state:%s==%s", name, r.facts[name]), ":")...)
	}
	add(r.end.Tick, "quit")
	return steps
}

// stepOf returns the action that makes an edit, or "" for an edit that the game
// asks for by itself and so will again.
func stepOf(edit protocol.Edit) (action string, args []string) {
	var (
		event   input.Event
		command inspect.Command
		set     inspect.Assignment
	)
	is := func(name string, into any) bool { return edit.Name == name && json.Unmarshal(edit.Data, into) == nil }
	switch {
	case is(plugins.EditInput, &event) && event == input.Event{Kind: input.KindKey, Key: event.Key, Action: event.Action} && event.Action != input.Press:
		return "key_" + string(event.Action), []string{event.Key.String()}
	case is(inspect.EditCommand, &command):
		return command.Name, command.Args
	case is(inspect.EditSet, &set):
		return "set", []string{set.Path + "=" + set.Value}
	case slices.Contains(outsideEdits, edit.Name):
		return "apply_edit", append([]string{edit.Name}, strings.Split(string(edit.Data), ":")...)
	}
	return "", nil
}

// outsideEdits come from a player, a tool or the system.
var outsideEdits = []string{
	plugins.EditInput, inspect.EditAction, inspect.EditPatch, inspect.EditSpawn, inspect.EditDespawn,
	inspect.EditTeleport, inspect.EditFrame, inspect.EditSeed, "og.Clock",
}
