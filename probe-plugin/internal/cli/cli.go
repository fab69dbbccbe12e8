// Package cli is the subcommands of ogkernel that probe-plugin provides.
package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"syscall"

	"github.com/alecthomas/kong"
)

type commands struct {
	Test    testCommand    `cmd:"" help:"Run the game's playtests."`
	Explore exploreCommand `cmd:"" help:"Play the game by itself, and write what it finds as playtests."`
	Probe   probeCommand   `cmd:"" help:"Call one member of a running game's probe; 'probe help' lists them."`
	MCP     mcpCommand     `cmd:"" name:"mcp" help:"Serve the Model Context Protocol on standard input and output."`
}

// verdict is an error that judges the game, and exits with status 1. Any other error
// is one of usage or start-up, and exits with 2.
type verdict struct{ error }

// Run runs a subcommand, and returns the exit status. It exits by itself after printing help.
func Run(args []string) int {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	parser := kong.Must(new(commands), kong.Name("ogkernel"), kong.BindTo(ctx, (*context.Context)(nil)))
	command, err := parser.Parse(args)
	if err != nil {
		parser.Errorf("%s", err)
		return 2
	}
	err = command.Run()
	if err == nil {
		return 0
	}
	fmt.Fprintln(os.Stderr, err)
	if _, judged := errors.AsType[verdict](err); judged {
		return 1
	}
	return 2
}
