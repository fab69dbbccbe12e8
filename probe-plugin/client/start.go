package client

import (
	"cmp"
	"context"
	"fmt"
	"path/filepath"

	"github.com/ogkernel/ogkernel/probe-plugin/internal/launch"
	"github.com/ogkernel/ogkernel/probe-plugin/internal/running"
)

// Options says how to start a game. The zero value starts the game of the
// working folder headless and paused, so that only the test moves time.
type Options struct {
	Manifest string   // default: the nearest game.toml in or above the working folder
	Kernel   string   // default: $OG_KERNEL, else ogkernel on the PATH
	Setup    []string // actions run before tick 0, as --setup
	Out      string   // where screenshots go; default "out"
	Running  bool     // let ticks run at their own pace
	Window   bool     // show the game
	Args     []string // further flags of ogkernel, such as "--seed", "7"
}

// Start runs a game and connects to it. The context bounds only the start; the
// game runs until Close.
func Start(ctx context.Context, o Options) (*Client, error) {
	kernel, err := launch.Kernel(o.Kernel)
	if err != nil {
		return nil, err
	}
	manifest, err := launch.Manifest(o.Manifest)
	if err != nil {
		return nil, err
	}
	args := []string{"--config", manifest, "--port", "0", "--paused", "--out", cmp.Or(o.Out, "out")}
	if !o.Window {
		args = append(args, "--headless")
	}
	for _, action := range o.Setup {
		args = append(args, "--setup", action)
	}
	process, err := launch.Start(context.WithoutCancel(ctx), kernel, append(args, o.Args...)...)
	if err != nil {
		return nil, err
	}
	c, err := adopt(ctx, process)
	if err != nil {
		process.Stop()
		return nil, err
	}
	if o.Running { // only now, so that the fence is at the first tick
		if err := c.Call(ctx, "resume", nil, nil); err != nil {
			c.Close()
			return nil, err
		}
	}
	return c, nil
}

func adopt(ctx context.Context, process *launch.Process) (*Client, error) {
	url, err := process.Announced(ctx, "probe: ")
	if err != nil {
		return nil, err
	}
	c, err := Attach(ctx, url)
	if err != nil {
		return nil, err
	}
	c.process = process
	return c, nil
}

// Find attaches to the newest running game of the project with a manifest or,
// when that is empty, of the project in or above the working folder.
func Find(ctx context.Context, manifest string) (*Client, error) {
	manifest, err := launch.Manifest(manifest)
	if err != nil {
		return nil, err
	}
	notes, err := running.Find(filepath.Dir(manifest))
	if err != nil {
		return nil, err
	}
	for _, note := range notes {
		if note.URL == "" {
			continue
		}
		if c, err := Attach(ctx, note.URL); err == nil || ctx.Err() != nil {
			return c, err
		}
	}
	message := fmt.Sprintf("no game of %s is serving the probe; start one with --port 0, or give its URL", manifest)
	return nil, &Error{Code: ConnectionFailed, Message: message}
}
