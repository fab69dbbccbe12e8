// Command trace-plugin streams a run's spans to a Chrome trace and serves the
// profiler. It is also `ogkernel trace`, which checks and sums up such files.
package main

import (
	"os"
	"strings"

	"github.com/alecthomas/kong"

	"github.com/ogkernel/ogkernel/plugins"
	"github.com/ogkernel/ogkernel/trace-plugin/tracer"
)

func main() {
	if len(os.Args) == 1 {
		plugins.Serve(tracer.New())
		return
	}
	var cli struct {
		Trace struct {
			Check   input `cmd:"" help:"Check that a trace is well formed, and that its spans are whole and nest."`
			Summary struct {
				input
				Top int `default:"12" help:"How many names to print for each thread."`
			} `cmd:"" help:"Print where the time went."`
		} `cmd:"" help:"Read a Chrome trace."`
	}
	exit := func(status int) {
		if status != 0 {
			status = 2 // bad usage
		}
		os.Exit(status)
	}
	command := kong.Parse(&cli, kong.Name("ogkernel"), kong.Exit(exit)).Command()
	if strings.HasPrefix(command, "trace check") {
		os.Exit(check(os.Stdout, cli.Trace.Check))
	}
	os.Exit(summarise(os.Stdout, cli.Trace.Summary.input, cli.Trace.Summary.Top))
}
