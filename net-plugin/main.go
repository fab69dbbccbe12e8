// Command net-plugin plays a game in a room: ogkernel starts it for the net
// slot. As `ogkernel relay` it is the server on which the peers meet, and as
// `ogkernel serve` a dedicated server, which also runs the game.
package main

import (
	"os"

	"github.com/alecthomas/kong"

	"github.com/ogkernel/ogkernel/net-plugin/internal/keeper"
	"github.com/ogkernel/ogkernel/net-plugin/peer"
	"github.com/ogkernel/ogkernel/plugins"
)

func main() {
	if len(os.Args) == 1 {
		plugins.Serve(plugin())
		return
	}
	var cli struct {
		Relay relayCommand `cmd:"" help:"Serve rooms for online games."`
		Serve serveCommand `cmd:"" help:"Serve rooms, and keep their worlds."`
	}
	command := kong.Parse(&cli, kong.Name("ogkernel"), relayDefaults, kong.Exit(func(status int) {
		if status != 0 {
			status = 2 // bad usage or start-up
		}
		os.Exit(status)
	}))
	command.FatalIfErrorf(command.Run())
}

func plugin() plugins.Plugin {
	if orders := os.Getenv(keeper.Variable); orders != "" {
		return keeper.New(orders)
	}
	return peer.New()
}
