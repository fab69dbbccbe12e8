// Command ogtool is the authors' tool. Its commands are run as `ogkernel new`,
// `ogkernel check` and so on.
package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/signal"

	"github.com/alecthomas/kong"

	"github.com/ogkernel/ogkernel/plugins/cmd/ogtool/internal/conform"
	"github.com/ogkernel/ogkernel/plugins/fault"
)

type commands struct {
	New     newCommand     `cmd:"" help:"Make a small game to start from, or with --plugin a plugin."`
	Check   checkCommand   `cmd:"" help:"Check the manifest, the scenes, and every asset that the game names."`
	Vet     vetCommand     `cmd:"" help:"Find what would make a game's runs differ: wall time, global state, map order."`
	Gotest  goTestCommand  `cmd:"" passthrough:"" help:"Run go test on code that is compiled as the game is."`
	Conform conformCommand `cmd:"" help:"Hold a plugin to the contract, for each role that it claims."`
	Bundle  bundleCommand  `cmd:"" help:"Pack the game, with its plugins and assets, for players."`
	Web     webCommand     `cmd:"" hidden:""`
}

// pluginModes are the plugins that this program serves, by its only argument, in the runs that its commands start.
var pluginModes = map[string]func(){
	surveyArgument:         serveSurvey,
	conform.GameArgument:   conform.ServeGame,
	conform.DriverArgument: conform.ServeDriver,
}

// manifestFlags say which game a command is about.
type manifestFlags struct {
	Config string   `default:"game.toml" placeholder:"FILE" help:"The game's manifest."`
	Set    []string `sep:"none" placeholder:"KEY=VALUE" help:"Override a manifest key; repeatable."`
}

// with returns the kernel's arguments for that game, after some others.
func (f manifestFlags) with(args ...string) []string {
	args = append(args, "--config", f.Config)
	for _, pair := range f.Set {
		args = append(args, "--set", pair)
	}
	return args
}

// resolved is what check and vet need of the manifest.
type resolved struct {
	Game    struct{ Assets string }
	Plugins map[string]struct{ Build string }
}

// exitStatus ends a command that has already said what is wrong. Any other error
// is printed, and the status is 2.
type exitStatus int

func (s exitStatus) Error() string { return fmt.Sprint("exit status ", int(s)) }

func main() {
	if len(os.Args) == 2 && pluginModes[os.Args[1]] != nil {
		pluginModes[os.Args[1]]()
		return
	}
	os.Exit(run())
}

func run() int {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	err := kong.Parse(&commands{},
		kong.Name("ogkernel"),
		kong.BindTo(ctx, (*context.Context)(nil)),
		kong.Exit(func(status int) {
			if status != 0 {
				status = 2 // bad usage
			}
			os.Exit(status)
		}),
	).Run()
	if status, ok := errors.AsType[exitStatus](err); ok || err == nil {
		return int(status)
	}
	for _, f := range fault.List(err) {
		fmt.Fprintln(os.Stderr, f)
	}
	return 2
}

func printJSON(value any) error { return json.NewEncoder(os.Stdout).Encode(value) }
