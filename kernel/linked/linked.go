// Package linked is the host whose plugins are packages of its own program, called directly. It has no gRPC
// and starts no process, so it also runs where there are none, as in WebAssembly.
//
// `ogkernel --linked` builds a game with a file that calls [Link]. A [Session] is the loop and a game alone,
// for tests and searches. Only the engine's own tools use either, so neither is promised to stay as it is.
package linked

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"runtime"
	"strings"
	"sync/atomic"

	"github.com/ogkernel/ogkernel/internal/contract"
	"github.com/ogkernel/ogkernel/internal/endpoint"
	"github.com/ogkernel/ogkernel/internal/span"
	"github.com/ogkernel/ogkernel/kernel/internal/cli"
	"github.com/ogkernel/ogkernel/kernel/internal/host"
	"github.com/ogkernel/ogkernel/kernel/internal/inprocess"
	"github.com/ogkernel/ogkernel/kernel/internal/logs"
	"github.com/ogkernel/ogkernel/kernel/internal/manifest"
	"github.com/ogkernel/ogkernel/plugins/fault"
)

// Plugin is plugins.Plugin.
type Plugin = contract.Plugin

// Program is what has been linked together.
type Program struct {
	// Main is the program's main function, which serves the plugin of MainSlot: usually the game.
	Main     func()
	MainSlot string
	// Others makes the plugins of the other slots.
	Others map[string]func() Plugin
}

// Link makes a program its own host; call it from an init function. When the main function serves its plugin,
// the program plays the manifest that its first argument names. Further arguments are KEY=VALUE, as for --set.
func Link(program Program) {
	m, err := load(os.Args[1:])
	if err == nil {
		err = impersonate(m, program.MainSlot)
	}
	if err != nil {
		os.Exit(cli.Report(err, false))
	}
	endpoint.Host = func(first contract.Plugin) {
		log := logs.New(os.Stderr, m.Run.LogLevel)
		h := &linkedHost{program: program, manifest: m, log: log}
		h.first.Store(&first)
		os.Exit(cli.Report(cli.Play(cli.Interruptible(), m, h, log), m.Run.JSON))
	}
}

func load(args []string) (*manifest.Manifest, error) {
	if len(args) == 0 {
		return nil, fault.New("usage", "no manifest is named").Fix("run %s MANIFEST [KEY=VALUE]...", os.Args[0])
	}
	return manifest.Load(args[0], runtime.GOOS+"-"+runtime.GOARCH, overridesOf(args[1:]))
}

func overridesOf(pairs []string) (overrides []manifest.Override) {
	for _, pair := range pairs {
		key, value, _ := strings.Cut(pair, "=")
		overrides = append(overrides, manifest.Override{Flag: key, Key: key, Value: value})
	}
	return overrides
}

// impersonate gives the plugins what processes of their own would have: the manifest's folder, and their slots'
// environments and arguments.
func impersonate(m *manifest.Manifest, mainSlot string) error {
	return errors.Join(os.Chdir(m.Dir), adoptSlots(m, mainSlot))
}

// adoptSlots sets every slot's environment, which here they share, and for the main function its slot's arguments.
func adoptSlots(m *manifest.Manifest, mainSlot string) error {
	var faults []error
	os.Args = os.Args[:1]
	for _, slot := range m.Slots() {
		for name, value := range slot.Env {
			faults = append(faults, os.Setenv(name, value))
		}
		if slot.Name == mainSlot {
			os.Args = append(os.Args, slot.Args...)
		}
	}
	return errors.Join(faults...)
}

// linkedHost is the [host.Host] of a linked program.
type linkedHost struct {
	program  Program
	manifest *manifest.Manifest
	log      *logs.Log
	assets   fs.FS                           // nil for the folder that the manifest names
	first    atomic.Pointer[contract.Plugin] // what the main function has served, until it is launched
}

func (h *linkedHost) Launcher(slot *manifest.Slot, _ span.Recorder) host.Launcher {
	return launcher{h, slot}
}

func (h *linkedHost) Watch(context.Context, host.Reloader) {
	h.log.Warnf("a linked program cannot change while it runs, so nothing is watched")
}

// maker returns what makes a slot's plugin, or nil if that was not linked.
func (h *linkedHost) maker(slot string) func() Plugin {
	if slot != h.program.MainSlot {
		return h.program.Others[slot]
	}
	return func() Plugin {
		if first := h.first.Swap(nil); first != nil {
			return *first
		}
		return endpoint.Capture(h.program.Main)
	}
}

// stuck ends the program for a system that will not return, since nothing can end one goroutine.
func (h *linkedHost) stuck(system string, reason error) {
	who := contract.Culprit(system)
	cli.Report(fault.New(contract.CodeGameFailed, "%s failed (plugin game): %w", who, reason), h.manifest.Run.JSON)
	os.Exit(1)
}

// launcher makes the plugins of one slot.
type launcher struct {
	host *linkedHost
	slot *manifest.Slot
}

func (l launcher) Rebuild(context.Context) error { return nil }

func (l launcher) Launch(_ context.Context, program host.Program) (host.Plugin, error) {
	h := l.host
	makePlugin := h.maker(l.slot.Name)
	if makePlugin == nil || program.Command != "" && program.Command != l.slot.Command {
		return nil, h.manifest.Blame(manifest.Unlinkable(program.Command), l.slot, "command")
	}
	options := endpoint.Options{Log: h.log.For(l.slot.Name), Files: h.assets}
	return inprocess.New(makePlugin(), options, h.stuck), nil
}
