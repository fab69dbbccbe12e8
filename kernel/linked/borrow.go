package linked

import (
	"os"

	"github.com/ogkernel/ogkernel/internal/contract"
	"github.com/ogkernel/ogkernel/internal/endpoint"
	"github.com/ogkernel/ogkernel/internal/span"
	"github.com/ogkernel/ogkernel/kernel/internal/cli"
	"github.com/ogkernel/ogkernel/kernel/internal/journal"
	"github.com/ogkernel/ogkernel/kernel/internal/manifest"
)

// Borrow has a game's main function hand the game to a tool, with the options of a [Session] for it; call it from
// an init function. The program's arguments are as for [Link]. The key run.replay says where the session starts.
func Borrow(tool func(game Plugin, options Options) error) {
	options, err := sessionOptions(os.Args[1:])
	if err != nil {
		os.Exit(cli.Report(err, false))
	}
	endpoint.Host = func(game contract.Plugin) { os.Exit(cli.Report(tool(game, options), false)) }
}

func sessionOptions(args []string) (Options, error) {
	m, err := load(args)
	if err != nil {
		return Options{}, err
	}
	options := Options{
		Settings:    m.Settings(span.Now()),
		Memory:      m.Game.MemoryMB << 20,
		SystemLimit: m.Deadlines(m.Plugins[manifest.GameSlot]).System,
	}
	options.Settings.Replay = false // the game plays on from its end
	if m.Run.Replay != "" {
		options.After, err = journal.ReadFile(m.Run.Replay)
		if err != nil {
			return options, err
		}
	}
	return options, impersonate(m, manifest.GameSlot)
}
