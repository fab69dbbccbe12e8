package game

import "github.com/ogkernel/ogkernel/plugins/game/internal/commands"

// Args are a command's arguments: All, or one at a time by String, Int and Float. Asking for one that is missing
// or malformed gives a harmless value and refuses the command, so a handler need not check each.
type Args = commands.Args

// Command adds an action for command scripts and --setup. The usage starts with its name and shows its
// arguments, as in "spawn:<count>". If run returns an error, or an argument was bad, whatever it changed
// is undone and the script's step fails.
func (g *Game) Command(usage, doc string, run func(t *Tick, args *Args) error) {
	g.declaring("command " + usage)
	g.Refuse(g.commands.Add(usage, doc, func(args *Args) error { return run(&g.tick, args) }))
}
