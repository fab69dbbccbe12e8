// Command probe-plugin lets programs drive, see and test a game. With no
// arguments it is the plugin that runs command scripts and serves the probe; with
// some it is ogkernel's subcommands test, explore, probe and mcp.
package main

import (
	"os"

	"github.com/ogkernel/ogkernel/plugins"
	"github.com/ogkernel/ogkernel/probe-plugin/internal/cli"
	"github.com/ogkernel/ogkernel/probe-plugin/internal/running"
	"github.com/ogkernel/ogkernel/probe-plugin/probe"
)

func main() {
	if len(os.Args) > 1 {
		os.Exit(cli.Run(os.Args[1:]))
	}
	// A plugin is launched in the manifest's folder while the game is still being built. Without this
	// note, the tools that wait for the game only wait less long.
	_ = running.AnnounceStart(".")
	plugins.Serve(probe.New())
}
