package main

import (
	"context"
	"os/signal"
	"syscall"

	"github.com/ogkernel/ogkernel/plugins/cmd/ogtool/internal/devserver"
)

// webCommand is what `ogkernel --web` runs.
type webCommand struct {
	Manifest  string   `arg:""`
	Overrides []string `arg:"" optional:"" sep:"none"`
}

func (c *webCommand) Run(ctx context.Context) error {
	ctx, stop := signal.NotifyContext(ctx, syscall.SIGTERM, syscall.SIGHUP)
	defer stop()
	return exitStatus(devserver.Run(ctx, c.Manifest, c.Overrides))
}
