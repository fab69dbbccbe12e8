package main

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"

	"github.com/ogkernel/ogkernel/plugins/cmd/ogtool/internal/bundle"
)

func init() {
	register("bundle", "Pack the game, with its plugins and assets, for players.", &bundleCommand{})
}

type bundleCommand struct {
	Config   string   `default:"game.toml" placeholder:"FILE" help:"The manifest."`
	Set      []string `sep:"none" placeholder:"KEY=VALUE" help:"Override a manifest key; repeatable."`
	Platform string   `placeholder:"OS-ARCH" help:"linux-amd64, linux-arm64, windows-amd64 or darwin-arm64 (default: this machine's)."`
	Out      string   `default:"dist" placeholder:"DIR" help:"Where the folder and the archive go."`
	JSON     bool     `help:"Report as JSON."`
}

func (c *bundleCommand) Run(ctx context.Context) error {
	self, err := os.Executable()
	if err != nil {
		return err
	}
	if c.Platform == "" {
		c.Platform = runtime.GOOS + "-" + runtime.GOARCH
	}
	flags := []string{"--config", c.Config, "--platform", c.Platform}
	for _, set := range c.Set {
		flags = append(flags, "--set", set)
	}
	job := bundle.Job{Out: c.Out, Engine: filepath.Dir(self), Progress: os.Stderr, Build: func(slot string) (string, error) {
		var built struct{ Path string }
		err := askKernel(ctx, &built, append([]string{"build", slot}, flags...)...)
		return built.Path, err
	}}
	if err := askKernel(ctx, &job.Manifest, append([]string{"config"}, flags...)...); err != nil {
		return err
	}
	made, err := job.Run(ctx)
	if err != nil {
		return err
	}
	if c.JSON {
		return printJSON(made)
	}
	fmt.Printf("folder:  %s\narchive: %s\nplayers run %s\n", made.Folder, made.Archive, filepath.Base(made.Executable))
	if len(made.Needs) > 0 {
		fmt.Printf("they must have installed: %s\n", strings.Join(made.Needs, ", "))
	}
	return nil
}
