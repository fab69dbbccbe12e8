package main

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/alecthomas/kong"

	"github.com/ogkernel/ogkernel/kernel/internal/manifest"
	"github.com/ogkernel/ogkernel/plugins/fault"
)

// flags are shorthands for manifest keys, and the kernel knows no more of them than their tags.
// A flag sets its key, and turns on those that it implies. A path is taken from the working
// folder, unless it is one of the words that the tag lists.
type flags struct {
	Config string   `default:"game.toml" placeholder:"FILE" help:"The manifest."`
	Set    []string `sep:"none" placeholder:"KEY=VALUE" help:"Override any manifest key; repeatable."`

	Headless bool    `key:"run.headless" help:"No window or audio device; unpaced unless --realtime."`
	Realtime bool    `key:"run.realtime" help:"Keep to the tick rate even when headless."`
	NoRender bool    `help:"No renderer: the same run, with frame checks unchecked."`
	Paused   bool    `key:"run.paused" help:"Start held at tick 0."`
	Ticks    *uint64 `key:"run.ticks" placeholder:"N" help:"Stop at tick N."`
	Seed     *uint64 `key:"game.seed" placeholder:"S" help:"The world's seed."`
	Size     string  `key:"game.size" placeholder:"WxH" help:"The play surface (default 1280x720)."`
	Linked   bool    `key:"run.linked" help:"Build the plugins into the game's program, and run that."`
	Web      bool    `key:"run.web" help:"Play in a browser; with --headless, in Chromium."`
	Profile  string  `key:"run.profile" placeholder:"NAME" help:"A kind of run: ci, server or terminal."`

	Setup    []string `group:"Driving" key:"plugins.probe.config.setup" sep:"none" placeholder:"ACTION" help:"A script action to run before tick 0; repeatable."`
	Commands *string  `group:"Driving" key:"plugins.probe.config.commands" implies:"run.scripted" placeholder:"SCRIPT" help:"A command script: \"t:action[:args];...\"."`
	Out      string   `group:"Driving" key:"run.out" path:"" placeholder:"DIR" help:"Where scripts write (default out)."`
	Port     *uint16  `group:"Driving" key:"plugins.probe.config.port" implies:"run.realtime plugins.trace.enabled" placeholder:"P" help:"Serve the probe on a loopback port; 0 picks one."`
	Inspect  bool     `group:"Driving" key:"plugins.probe.config.inspect" implies:"run.realtime run.linger plugins.trace.enabled" help:"Serve the inspector, and print its address."`
	Edit     bool     `group:"Driving" key:"plugins.probe.config.edit" implies:"run.headless run.realtime run.paused run.watch run.linger plugins.trace.enabled" help:"Serve the editor, and print its address."`
	Watch    bool     `group:"Driving" key:"run.watch" help:"Reload code, scenes and assets when they change."`

	Audio         string `group:"Outside" key:"plugins.audio.config.sink" path:"null device" implies:"plugins.audio.required" placeholder:"SINK" help:"null, device or FILE.wav."`
	PlatformStore string `group:"Outside" key:"run.store" path:"" placeholder:"FILE" help:"Where saves and settings are kept."`
	Clock         *int64 `group:"Outside" key:"run.clock" placeholder:"UTC_MS" help:"A clock that starts there and moves with the ticks."`
	Locale        string `group:"Outside" key:"run.locale" placeholder:"TAG" help:"The language."`
	Room          string `group:"Outside" key:"plugins.net.config.room" placeholder:"URL" help:"Join a room: ws://HOST:P/NAME."`

	Record      string   `group:"Evidence" key:"run.record" path:"" placeholder:"FILE" help:"Write a replay."`
	Replay      string   `group:"Evidence" key:"run.replay" path:"" placeholder:"FILE" help:"Play a replay."`
	Verify      bool     `group:"Evidence" key:"run.verify" help:"Run every tick twice and compare."`
	Trace       string   `group:"Evidence" key:"plugins.trace.config.file" path:"" implies:"plugins.trace.required" placeholder:"FILE" help:"Write a Chrome trace."`
	TraceAppend bool     `group:"Evidence" key:"plugins.trace.config.append" help:"Continue the trace file."`
	Pprof       []string `group:"Evidence" key:"run.pprof" placeholder:"SLOT" help:"Write a slot's, or the kernel's, Go profile into --out."`
	JSON        bool     `group:"Evidence" key:"run.json" help:"Report as JSON."`
	LogLevel    string   `group:"Evidence" key:"run.log_level" placeholder:"L" help:"trace, debug, info, warn, error or off."`

	overrides []manifest.Override
}

// collect turns the parsed flags into overrides.
func (f *flags) collect(parsed *kong.Context) error {
	set := func(flag, key, value string) {
		f.overrides = append(f.overrides, manifest.Override{Flag: flag, Key: key, Value: value})
	}
	for _, flag := range parsed.Model.Flags {
		if !flag.Tag.Has("key") || flag.Target.IsZero() {
			continue
		}
		value, implied := flag.Target.Interface(), strings.Fields(flag.Tag.Get("implies"))
		if text, _ := value.(string); slices.Contains(strings.Fields(flag.Tag.Get("path")), text) {
			implied = nil // a word names no file that must be written
		} else if flag.Tag.Has("path") {
			value, _ = filepath.Abs(text)
		}
		set("--"+flag.Name, flag.Tag.Get("key"), manifest.Quote(value))
		for _, key := range implied {
			set("--"+flag.Name, key, "true")
		}
	}
	for _, pair := range f.Set {
		key, value, ok := strings.Cut(pair, "=")
		if !ok {
			return fault.New("usage", "--set %s has no value", pair).
				Fix("write --set KEY=VALUE, such as --set game.seed=7")
		}
		set("--set "+key, key, value)
	}
	if f.NoRender || os.Getenv("OG_RENDERER") == "none" {
		set("--no-render", "plugins.render.enabled", "false")
	}
	return nil
}

func (f *flags) load(platform string) (*manifest.Manifest, error) {
	m, err := manifest.Load(f.Config, platform, f.overrides)
	if err == nil && m.Run.Web {
		return manifest.Load(f.Config, manifest.WebPlatform, f.overrides)
	}
	return m, err
}

// pairs returns the overrides as KEY=VALUE, for another program.
func (f *flags) pairs() (pairs []string) {
	for _, o := range f.overrides {
		pairs = append(pairs, o.Key+"="+o.Value)
	}
	return pairs
}
