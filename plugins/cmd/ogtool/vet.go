package main

import (
	"cmp"
	"context"
	"fmt"
	"path/filepath"

	"github.com/ogkernel/ogkernel/plugins/cmd/ogtool/internal/kernel"
	"github.com/ogkernel/ogkernel/plugins/cmd/ogtool/internal/vet"
	"github.com/ogkernel/ogkernel/plugins/fault"
)

type vetCommand struct {
	Packages []string `arg:"" optional:"" help:"Go packages, from the manifest's folder (default: the game's own)."`
	Config   string   `default:"game.toml" placeholder:"FILE" help:"The game's manifest."`
	JSON     bool     `help:"Print JSON."`
}

func (c *vetCommand) Run(ctx context.Context) error {
	dir, patterns := c.packages(ctx)
	findings, packages, err := vet.Packages(ctx, dir, patterns)
	if err != nil {
		return err
	}
	if c.JSON {
		err = printJSON(struct {
			Packages int            `json:"packages"`
			Findings []*fault.Error `json:"findings"`
		}{packages, findings})
	} else {
		for _, f := range findings {
			fmt.Println(f)
		}
		fmt.Printf("packages %d findings %d\n", packages, len(findings))
	}
	if err == nil && len(findings) > 0 {
		return exitStatus(1)
	}
	return err
}

// packages says what to look at, and from which folder. By default that is all in and under the game's folder,
// wherever the manifest says that is, and the author's other packages that the game imports.
func (c *vetCommand) packages(ctx context.Context) (dir string, patterns []string) {
	var m resolved
	kernel.Run(ctx, &m, "config", "--config", c.Config) // a library has no manifest, and can be looked at all the same
	home := filepath.Dir(c.Config)
	source := cmp.Or(m.Plugins["game"].Build, home)
	kernel.LinkSDK(ctx, source)
	if len(c.Packages) > 0 {
		return home, c.Packages
	}
	return source, append(vet.OwnImports(ctx, source), "./...")
}
