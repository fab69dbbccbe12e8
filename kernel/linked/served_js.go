package linked

import (
	"context"
	"errors"
	"os"
	"syscall/js"
	"time"

	"github.com/hashicorp/go-hclog"

	"github.com/ogkernel/ogkernel/internal/browser"
	"github.com/ogkernel/ogkernel/internal/contract"
	"github.com/ogkernel/ogkernel/internal/endpoint"
	"github.com/ogkernel/ogkernel/internal/remote"
	"github.com/ogkernel/ogkernel/internal/span"
	"github.com/ogkernel/ogkernel/kernel/internal/cli"
	"github.com/ogkernel/ogkernel/kernel/internal/host"
	"github.com/ogkernel/ogkernel/kernel/internal/manifest"
	"github.com/ogkernel/ogkernel/kernel/internal/run"
	"github.com/ogkernel/ogkernel/plugins/fault"
)

// LinkServedPage is [Link] for `ogkernel --web`. The page's server lends it the project's files, through
// package os, and runs the plugins that are not linked.
func LinkServedPage(program Program) {
	wanted := readPageRun()
	m, err := manifest.Load(wanted.Path, manifest.WebPlatform, overridesOf(wanted.Overrides))
	if err == nil {
		err = impersonate(m, program.MainSlot)
	}
	if err != nil {
		exit(err, false)
	}
	endpoint.Host = func(first contract.Plugin) {
		h := &servedHost{pageHost: newPageHost(program, m, first, nil)}
		r := run.New(m, h, h.log, os.Stdout)
		if wanted.Handover != nil {
			if err := r.TakeOver(wanted.Handover); err != nil {
				exit(err, m.Run.JSON)
			}
		}
		ctx, interrupt := context.WithCancel(context.Background())
		go func() {
			defer interrupt()
			_, _ = browser.Await(server().Get("interrupted")) // it never fails
		}()
		exit(cli.Summarise(ctx, r, m.Run.JSON), m.Run.JSON)
	}
}

// server is the page's connection to the tool that serves it.
func server() js.Value { return browser.Page.Get("server") }

// servedHost is the host of a game in a page that has a server.
type servedHost struct {
	pageHost
	reloader host.Reloader // nil unless the run is watched
}

func (h *servedHost) Launcher(slot *manifest.Slot, spans span.Recorder) host.Launcher {
	if h.maker(slot.Name) == nil {
		return processLauncher{h, slot}
	}
	return rebuilder{h.pageHost.Launcher(slot, spans), h}
}

func (h *servedHost) Watch(ctx context.Context, to host.Reloader) {
	h.reloader = to
	go func() {
		for ctx.Err() == nil {
			var change struct {
				Code   bool
				Assets []string
			}
			next, err := browser.Await(server().Call("nextChange"))
			if err != nil || browser.Decode(next, &change) != nil {
				return
			}
			if change.Assets != nil {
				to.ReloadAssets(ctx, change.Assets, time.Now())
			}
			if change.Code {
				to.ReloadCode(ctx, time.Now())
			}
		}
	}()
}

// rebuilder launches a linked plugin. New code for that is a new program, and so a new page.
type rebuilder struct {
	host.Launcher
	host *servedHost
}

// Rebuild returns only if it fails.
func (r rebuilder) Rebuild(ctx context.Context) error {
	if r.host.reloader == nil {
		return fault.New(contract.CodeRefused, "a page takes new code only when it is watched").Fix("add --watch")
	}
	if _, err := browser.Await(server().Call("build")); err != nil {
		return err
	}
	world, err := r.host.reloader.Handover(ctx)
	if err != nil {
		return err
	}
	_, err = browser.Await(server().Call("restart", browser.Array(world)))
	return err
}

// processLauncher has the server launch a slot's programs.
type processLauncher struct {
	host *servedHost
	slot *manifest.Slot
}

func (processLauncher) Rebuild(context.Context) error { return nil }

func (l processLauncher) Launch(ctx context.Context, program host.Program) (host.Plugin, error) {
	opened, err := browser.Await(server().Call("openPluginSocket"))
	if err != nil {
		return nil, err
	}
	log := func(level hclog.Level, line string) { l.host.log.Add(l.slot.Name, level, line) }
	plugin, err := remote.Dial(ctx, socket{opened}, l.slot.Name, program.Command, log)
	if err != nil {
		return nil, l.host.manifest.Blame(err, l.slot, "command")
	}
	return process{plugin}, nil
}

type process struct{ *remote.Plugin }

func (p process) Origin() host.Origin {
	return host.Origin{Command: p.Launched.Path, PID: p.Launched.PID, Protocol: p.Launched.Protocol}
}

// socket is a [remote.Socket] of the page's.
type socket struct{ script js.Value }

func (s socket) Send(message []byte) error {
	s.script.Call("send", browser.Array(message))
	return nil
}

func (s socket) Receive() ([]byte, error) {
	message, err := browser.Await(s.script.Call("receive"))
	if err != nil || message.IsNull() {
		return nil, errors.New("the page's server hung up")
	}
	return browser.Bytes(message), nil
}

func (s socket) Close() { s.script.Call("close") }
