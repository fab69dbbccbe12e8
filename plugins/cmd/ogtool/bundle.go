package main

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"

	"github.com/ogkernel/ogkernel/plugins/cmd/ogtool/internal/bundle"
	"github.com/ogkernel/ogkernel/plugins/cmd/ogtool/internal/kernel"
)

type bundleCommand struct {
	manifestFlags
	Platform string `placeholder:"OS-ARCH" help:"web, linux-amd64, linux-arm64, windows-amd64, darwin-arm64 or darwin-amd64 (default: this machine's)."`
	Out      string `default:"dist" placeholder:"DIR" help:"Where the folder and the archive go."`
	Probe    bool   `help:"Include the probe, which a player can switch on with --port."`
	JSON     bool   `help:"Report as JSON."`
}

func (c *bundleCommand) Run(ctx context.Context) error {
	self, err := os.Executable()
	if err != nil {
		return err
	}
	if c.Platform == "" {
		c.Platform = runtime.GOOS + "-" + runtime.GOARCH
	}
	if c.Platform == bundle.WebPlatform { // a page has no way in for either
		c.Set = append(c.Set, "run.web=false", "plugins.probe.enabled=false", "plugins.trace.enabled=false")
	}
	build := func(slot string, extras bundle.Extras) (string, error) {
		args := c.with("build", slot, "--platform", c.Platform, "--tag="+extras.Tag)
		for _, guest := range extras.Guests {
			args = append(args, "--guest", guest)
		}
		var built struct{ Path string }
		err := kernel.RunWith(ctx, extras.Env, &built, args...).Err
		return built.Path, err
	}
	job := bundle.Job{Out: c.Out, Engine: filepath.Dir(self), Progress: os.Stderr, Build: build, Probe: c.Probe}
	if err := kernel.Run(ctx, &job.Manifest, c.with("config", "--platform", c.Platform)...).Err; err != nil {
		return err
	}
	made, err := job.Run(ctx)
	if err != nil {
		return err
	}
	if c.JSON {
		return printJSON(made)
	}
	fmt.Printf("folder:  %s\narchive: %s\n", made.Folder, made.Archive)
	if c.Platform == bundle.WebPlatform {
		fmt.Println("put the folder on any web server, or upload the archive to itch.io")
		return nil
	}
	program := filepath.Base(made.Executable)
	if strings.HasPrefix(c.Platform, "darwin") {
		program += ".app"
	}
	fmt.Println("players run", program)
	if len(made.Needs) > 0 {
		fmt.Printf("they must have installed: %s\n", strings.Join(made.Needs, ", "))
	}
	return nil
}
