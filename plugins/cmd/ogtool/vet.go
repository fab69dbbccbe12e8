package main

import (
	"context"
	"fmt"
	"path/filepath"

	"github.com/ogkernel/ogkernel/plugins/cmd/ogtool/internal/kernel"
	"github.com/ogkernel/ogkernel/plugins/cmd/ogtool/internal/vet"
	"github.com/ogkernel/ogkernel/plugins/fault"
)

type vetCommand struct {
	Packages []string `arg:"" optional:"" default:"./..." help:"Go packages, from the manifest's folder."`
	Config   string   `default:"game.toml" placeholder:"FILE" help:"The game's manifest."`
	JSON     bool     `help:"Print JSON."`
}

func (c *vetCommand) Run(ctx context.Context) error {
	// Building links the SDK, wherever the game's module is. If it fails, so will the loading, with the reason.
	kernel.Run(ctx, &struct{}{}, "build", "--config", c.Config)
	kernel.LinkSDK(ctx, filepath.Dir(c.Config))
	findings, packages, err := vet.Packages(ctx, filepath.Dir(c.Config), c.Packages)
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
