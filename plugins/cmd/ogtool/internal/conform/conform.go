// Package conform holds a plugin to the contract. It first talks to the program
// alone, then plays a small game with it under the real kernel, while a second
// plugin, the driver, puts it through a run's mishaps. A plugin whose Go sources are at hand
// then plays that game again on the linked host.
package conform

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/BurntSushi/toml"

	"github.com/ogkernel/ogkernel/internal/contract"
	"github.com/ogkernel/ogkernel/plugins/cmd/ogtool/internal/kernel"
	"github.com/ogkernel/ogkernel/plugins/fault"
)

// demands says what each rule asks of a plugin.
var demands = map[string]string{
	"negotiation":  "it shakes hands and describes itself in time, validly, and answers the health check",
	"config":       "it refuses a config that it cannot read, and lives",
	"hang-up":      "it exits when its link closes",
	"start":        "it starts with its default config",
	"ticks":        "ticks run with it, to the same hash as without it",
	"restore":      "it goes on after a restore",
	"deadlines":    "each of its methods answers in time, even to nonsense, and lives",
	"restart":      "it comes back after being killed, and the run goes on",
	"shutdown":     "it stops in time, with a valid report",
	"game-repeats": "a seek, a restore and a reload each give the same hash again",
	"render-frame": "capture draws the held tick, at the size asked for, before and after a restore",
	"audio-listen": "listen hears the game's tone, at its pitch and level, after a restart",
	"audio-file":   "a WAV sink holds the tone from its first sample",
	"probe-script": "it runs a script, and fails the run for a false expectation",
	"trace-file":   "its file is a Chrome trace with the game's systems in it",
	"net-role":     "it paces the run",
}

// Subject is a plugin to check.
type Subject struct {
	Program string
	Args    []string
	Slot    string // the standard slot that it must fill; empty to go by what it claims
	// ProcessOnly leaves out the linked host.
	ProcessOnly bool
	Self        string // this program, which takes [GameArgument] and [DriverArgument]
}

// Verdict is how a plugin did by one rule.
type Verdict struct {
	Rule    string `json:"rule"` // after "linked-" on the linked host
	Demands string `json:"demands"`
	Failure string `json:"failure,omitempty"`
}

// Report is how a plugin did.
type Report struct {
	Plugin string    `json:"plugin"`
	Slot   string    `json:"slot"`
	Rules  []Verdict `json:"rules"`
	Failed int       `json:"failed"`
}

func (t *trial) judge(rule string, err error) (passed bool) {
	v := Verdict{Rule: rule, Demands: demands[rule]}
	if t.linked {
		v.Rule = "linked-" + rule
	}
	if err != nil {
		v.Failure = err.Error()
		t.Failed++
	}
	t.Rules = append(t.Rules, v)
	return err == nil
}

// trial is one subject's checking.
type trial struct {
	Subject
	Report
	dir       string // a project made for it
	described contract.Description
	source    string // the folder of its main package, if that is known
	linked    bool   // the runs are on the linked host
	plainHash string // of the stand-in game without it
}

// Check checks a plugin. An error means that it could not be checked at all.
func Check(ctx context.Context, s Subject) (_ *Report, err error) {
	t := &trial{Subject: s, Report: Report{Plugin: filepath.Base(s.Program)}}
	t.dir, err = os.MkdirTemp("", "ogkernel-conform")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(t.dir)
	if err := errors.Join(t.locate(ctx), writeAssets(filepath.Join(t.dir, "assets"))); err != nil {
		return nil, err
	}
	if t.alone(ctx) {
		t.Plugin, t.Report.Slot = t.described.Name, t.slot()
		t.inRun(ctx)
	}
	if t.Failed == 0 && t.source != "" && !s.ProcessOnly {
		t.linked = true
		t.inRun(ctx)
	}
	return &t.Report, ctx.Err()
}

// locate makes the program, and any files among its arguments, findable from anywhere.
func (t *trial) locate(ctx context.Context) (err error) {
	for i, arg := range t.Args {
		if _, err := os.Stat(arg); err == nil {
			t.Args[i], _ = filepath.Abs(arg)
		}
	}
	absolute, _ := filepath.Abs(t.Program)
	if isPackage(absolute) {
		var built struct{ Path string }
		if err := t.play(ctx, map[string]table{"game": {"build": absolute}}, &built, "build").Err; err != nil {
			return err
		}
		t.Program, t.source = built.Path, absolute
		return nil
	}
	for _, place := range []string{absolute, filepath.Join(filepath.Dir(t.Self), t.Program), t.Program} {
		if path, err := exec.LookPath(place); err == nil {
			t.Program, t.source = path, t.engineSource(path)
			return nil
		}
	}
	return fault.New("plugin-missing", "there is no program %q", t.Program).
		Fix("name an executable, or the folder of a Go main package")
}

func isPackage(dir string) bool {
	entries, _ := os.ReadDir(dir)
	return slices.ContainsFunc(entries, func(e os.DirEntry) bool { return filepath.Ext(e.Name()) == ".go" })
}

// engineSource returns the SDK's folder for one of the engine's own programs, and "" for any other.
func (t *trial) engineSource(program string) string {
	bin := filepath.Dir(t.Self)
	source := filepath.Join(filepath.Dir(bin), strings.TrimSuffix(filepath.Base(program), ".exe"))
	if filepath.Dir(program) != bin || !isPackage(source) {
		return ""
	}
	return source
}

// slot returns the standard slot that the subject must fill, or a third party's.
func (t *trial) slot() string {
	d := t.described
	switch {
	case t.Subject.Slot != "":
		return t.Subject.Slot
	case d.Plays(contract.Simulate):
		return "game"
	case d.Plays(contract.Pace):
		return "net"
	case d.Serves("capture"):
		return "render"
	case d.Serves("listen") || t.takes("sink"):
		return "audio"
	case t.takes("commands") && d.Plays(contract.Control):
		return "probe"
	case t.takes("file") && d.Plays(contract.Observe):
		return "trace"
	}
	return "subject"
}

func (t *trial) takes(key string) bool {
	return slices.ContainsFunc(t.described.Config, func(k contract.ConfigKey) bool { return k.Name == key })
}

// table is a manifest's table.
type table map[string]any

// standIns holds the packages by which a linked program gets this program's parts.
const standIns = "github.com/ogkernel/ogkernel/plugins/cmd/ogtool/standin/"

// part returns the slot for one of this program's parts: its package's name, and its argument.
func (t *trial) part(name, argument string) table {
	return table{"command": t.Self, "args": []string{argument}, "link": standIns + name}
}

// slots returns a manifest's slots: the stand-in game, the subject with a config, and no others.
func (t *trial) slots(config table) map[string]table {
	slots := map[string]table{
		"game": t.part("game", GameArgument), "render": {"enabled": false}, "audio": {"enabled": false},
	}
	slots[t.Report.Slot] = table{"command": t.Program, "args": t.Args, "config": config}
	if t.linked {
		slots[t.Report.Slot] = table{"build": t.source, "args": t.Args, "config": config}
	}
	return slots
}

// play runs ogkernel on a manifest with some slots, and decodes its last line.
func (t *trial) play(ctx context.Context, slots map[string]table, answer any, args ...string) kernel.Exit {
	manifest := filepath.Join(t.dir, "game.toml")
	game, run := table{"name": "conform", "size": "320x180"}, table{"linked": t.linked}
	text, err := toml.Marshal(table{"game": game, "run": run, "plugins": slots})
	if err := errors.Join(err, os.WriteFile(manifest, text, 0o666)); err != nil {
		return kernel.Exit{Status: -1, Log: err.Error(), Err: err}
	}
	return kernel.Run(ctx, answer,
		append(args, "--config", manifest, "--headless", "--log-level=warn", "--out", t.dir)...)
}

func wantStatus(want int, exit kernel.Exit) error {
	if exit.Status != want {
		return fmt.Errorf("the run ended with status %d, not %d:\n%s", exit.Status, want, exit.Log)
	}
	return nil
}
