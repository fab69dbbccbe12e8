package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/ogkernel/ogkernel/kernel/internal/manifest"
	"github.com/ogkernel/ogkernel/plugins/fault"
)

// flags are shorthands for manifest keys.
type flags struct {
	Config string   `default:"game.toml" placeholder:"FILE" help:"The manifest."`
	Set    []string `sep:"none" placeholder:"KEY=VALUE" help:"Override any manifest key; repeatable."`

	Headless bool    `help:"No window or audio device; unpaced unless --realtime."`
	Realtime bool    `help:"Keep to the tick rate even when headless."`
	NoRender bool    `help:"No renderer: the same run, with frame checks unchecked."`
	Paused   bool    `help:"Start held at tick 0."`
	Ticks    *uint64 `placeholder:"N" help:"Stop at tick N."`
	Seed     *uint64 `placeholder:"S" help:"The world's seed."`
	Size     string  `placeholder:"WxH" help:"The play surface (default 1280x720)."`
	Profile  string  `placeholder:"NAME" help:"A kind of run: ci, server or terminal."`

	Setup    []string `group:"Driving" sep:"none" placeholder:"ACTION" help:"A script action to run before tick 0; repeatable."`
	Commands *string  `group:"Driving" placeholder:"SCRIPT" help:"A command script: \"t:action[:args];...\"."`
	Out      string   `group:"Driving" placeholder:"DIR" help:"Where scripts write (default out)."`
	Port     *uint16  `group:"Driving" placeholder:"P" help:"Serve the probe on a loopback port; 0 picks one."`
	Inspect  bool     `group:"Driving" help:"Serve the inspector, and print its address."`
	Watch    bool     `group:"Driving" help:"Reload code, scenes and assets when they change."`

	Audio         string `group:"Outside" placeholder:"SINK" help:"null, device or FILE.wav."`
	PlatformStore string `group:"Outside" placeholder:"FILE" help:"Where saves and settings are kept."`
	Clock         *int64 `group:"Outside" placeholder:"UTC_MS" help:"A clock that starts there and moves with the ticks."`
	Locale        string `group:"Outside" placeholder:"TAG" help:"The language."`
	Room          string `group:"Outside" placeholder:"URL" help:"Join a room: ws://HOST:P/NAME."`

	Record      string   `group:"Evidence" placeholder:"FILE" help:"Write a replay."`
	Replay      string   `group:"Evidence" placeholder:"FILE" help:"Play a replay."`
	Verify      bool     `group:"Evidence" help:"Run every tick twice and compare."`
	Trace       string   `group:"Evidence" placeholder:"FILE" help:"Write a Chrome trace."`
	TraceAppend bool     `group:"Evidence" help:"Continue the trace file."`
	Pprof       []string `group:"Evidence" placeholder:"SLOT" help:"Write a slot's, or the kernel's, Go profile into --out."`
	JSON        bool     `group:"Evidence" help:"Report as JSON."`
	LogLevel    string   `group:"Evidence" placeholder:"L" help:"trace, debug, info, warn, error or off."`
}

// overrides collects manifest keys. Paths on the command line are from the working folder.
type overrides []manifest.Override

func (o *overrides) set(flag, key, value string) {
	*o = append(*o, manifest.Override{Flag: flag, Key: key, Value: value})
}

func (o *overrides) when(on bool, flag, key string) {
	if on {
		o.set(flag, key, "true")
	}
}

func (o *overrides) text(flag, key, value string) {
	if value != "" {
		o.set(flag, key, manifest.Quote(value))
	}
}

func (o *overrides) path(flag, key, value string) {
	if value != "" {
		absolute, _ := filepath.Abs(value)
		o.text(flag, key, absolute)
	}
}

func (o *overrides) list(flag, key string, values []string) {
	if values != nil {
		o.set(flag, key, manifest.Quote(values))
	}
}

func number[N uint64 | int64 | uint16](o *overrides, flag, key string, value *N) {
	if value != nil {
		o.set(flag, key, fmt.Sprint(*value))
	}
}

func (f *flags) overrides() (o overrides, _ error) {
	o.when(f.Headless, "--headless", "run.headless")
	o.when(f.Realtime || f.Port != nil || f.Inspect, "--realtime", "run.realtime")
	o.when(f.Paused, "--paused", "run.paused")
	number(&o, "--ticks", "run.ticks", f.Ticks)
	number(&o, "--seed", "game.seed", f.Seed)
	o.text("--size", "game.size", f.Size)
	o.text("--profile", "run.profile", f.Profile)

	o.list("--setup", "plugins.probe.config.setup", f.Setup)
	if f.Commands != nil {
		o.set("--commands", "plugins.probe.config.commands", manifest.Quote(*f.Commands))
		o.when(true, "--commands", "run.scripted")
	}
	o.path("--out", "run.out", f.Out)
	number(&o, "--port", "plugins.probe.config.port", f.Port)
	o.when(f.Inspect, "--inspect", "plugins.probe.config.inspect")
	o.when(f.Port != nil || f.Inspect, "--port", "plugins.trace.enabled") // it serves the profiler
	o.when(f.Watch, "--watch", "run.watch")

	if f.Audio == "null" || f.Audio == "device" {
		o.text("--audio", "plugins.audio.config.sink", f.Audio)
	} else {
		o.path("--audio", "plugins.audio.config.sink", f.Audio)
		o.when(f.Audio != "", "--audio", "plugins.audio.required")
	}
	o.path("--platform-store", "run.store", f.PlatformStore)
	number(&o, "--clock", "run.clock", f.Clock)
	o.text("--locale", "run.locale", f.Locale)
	o.text("--room", "plugins.net.config.room", f.Room)

	o.path("--record", "run.record", f.Record)
	o.path("--replay", "run.replay", f.Replay)
	o.when(f.Verify, "--verify", "run.verify")
	o.path("--trace", "plugins.trace.config.file", f.Trace)
	o.when(f.Trace != "", "--trace", "plugins.trace.required")
	o.when(f.TraceAppend, "--trace-append", "plugins.trace.config.append")
	o.list("--pprof", "run.pprof", f.Pprof)
	o.when(f.JSON, "--json", "run.json")
	o.text("--log-level", "run.log_level", f.LogLevel)

	for _, pair := range f.Set {
		key, value, ok := strings.Cut(pair, "=")
		if !ok {
			return nil, fault.New("usage", "--set %s has no value", pair).Fix("write --set KEY=VALUE, such as --set game.seed=7")
		}
		o.set("--set "+key, key, value)
	}
	if f.NoRender || os.Getenv("OG_RENDERER") == "none" {
		o.set("--no-render", "plugins.render.enabled", "false")
	}
	return o, nil
}

func (f *flags) load(platform string) (*manifest.Manifest, error) {
	o, err := f.overrides()
	if err != nil {
		return nil, err
	}
	m, err := manifest.Load(f.Config, platform, o)
	if err == nil && m.Game.Build == "publish" && m.Plugins["trace"].Config == nil {
		m.Plugins["trace"].Enabled = false // a player's probe has no profiler
	}
	return m, err
}
