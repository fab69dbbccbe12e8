// Command probe-plugin lets programs drive, see and test a game. With no
// arguments it is the plugin that runs command scripts and serves the probe; with
// some it is ogkernel's subcommands test, probe and mcp.
package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"syscall"

	"github.com/alecthomas/kong"
	"github.com/ogkernel/ogkernel/plugins"
	"github.com/ogkernel/ogkernel/probe-plugin/internal/session"
)

// failure is a verdict on the game, which exits with status 1. Any other error
// is one of usage or start-up, and exits with 2.
type failure struct{ error }

func main() {
	if len(os.Args) == 1 {
		plugins.Serve(session.New())
		return
	}
	var commands struct {
		Test  testCommand  `cmd:"" help:"Run the game's playtests."`
		Probe probeCommand `cmd:"" help:"Call one member of a running game's probe; 'probe help' lists them."`
		MCP   mcpCommand   `cmd:"" name:"mcp" help:"Serve the Model Context Protocol on standard input and output."`
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	command := kong.Parse(&commands, kong.Name("ogkernel"), kong.BindTo(ctx, (*context.Context)(nil)),
		kong.Exit(func(status int) { os.Exit(2 * min(status, 1)) }))
	err := command.Run()
	stop()
	if err == nil {
		return
	}
	fmt.Fprintln(os.Stderr, err)
	if _, judged := errors.AsType[failure](err); judged {
		os.Exit(1)
	}
	os.Exit(2)
}
