package game

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/ogkernel/ogkernel/internal/inspect"
	"github.com/ogkernel/ogkernel/plugins/fault"
)

type command struct {
	name, usage, doc string
	run              func(t *Tick, args *Args) error
}

var commandName = regexp.MustCompile(`^[a-z_][a-z0-9_]*$`)

// Command adds an action for command scripts and --setup. The usage starts with its name and shows its
// arguments, as in "spawn:<count>". If run returns an error, or an argument was bad, whatever it changed
// is undone and the script's step fails.
func (g *Game) Command(usage, doc string, run func(t *Tick, args *Args) error) {
	name := usage
	if end := strings.IndexAny(usage, ":["); end >= 0 {
		name = usage[:end]
	}
	g.declaring("command " + name)
	if !commandName.MatchString(name) {
		g.Refuse(fault.New("game-command", "%q cannot name a command", name).Fix("use lower-case letters, digits and _"))
	}
	if slices.ContainsFunc(g.commands, func(c command) bool { return c.name == name }) {
		g.duplicate("command", name)
	}
	g.commands = append(g.commands, command{name, usage, doc, run})
}

func (g *Game) runCommand(t *Tick, call inspect.Command) (struct{}, error) {
	var names []string
	for _, c := range g.commands {
		if names = append(names, c.name); c.name != call.Name {
			continue
		}
		args := &Args{All: call.Args}
		err := c.run(t, args)
		if args.problem != "" {
			return struct{}{}, fault.New(inspect.CodeCommandArgs, "%s: %s", c.name, args.problem).Fix("write %s", c.usage)
		}
		if err != nil {
			return struct{}{}, fault.New(inspect.CodeCommandFailed, "%s: %w", c.name, err)
		}
		return struct{}{}, nil
	}
	return struct{}{}, fault.New(inspect.CodeUnknownCommand, "the game has no command %q", call.Name).
		Fix("%s", fault.Suggest(call.Name, names))
}

// Args are a command's arguments. Asking for one that is missing or malformed gives a harmless value and
// refuses the command, so a handler need not check each.
type Args struct {
	All     []string
	problem string
}

func (a *Args) complain(i int, want string) {
	if a.problem == "" {
		a.problem = "argument " + strconv.Itoa(i+1) + " must be " + want
	}
}

// String returns argument i, counting from 0.
func (a *Args) String(i int) string {
	if i >= len(a.All) {
		a.complain(i, "given")
		return ""
	}
	return a.All[i]
}

// Int returns argument i as a whole number from lo to hi.
func (a *Args) Int(i, lo, hi int) int {
	n, err := strconv.Atoi(a.String(i))
	if err != nil || n < lo || n > hi {
		a.complain(i, "a whole number from "+strconv.Itoa(lo)+" to "+strconv.Itoa(hi))
		return lo
	}
	return n
}

// Float returns argument i as a number from lo to hi.
func (a *Args) Float(i int, lo, hi float32) float32 {
	x, err := strconv.ParseFloat(a.String(i), 32)
	if err != nil || !(float32(x) >= lo && float32(x) <= hi) {
		a.complain(i, fmt.Sprintf("a number from %v to %v", lo, hi))
		return lo
	}
	return float32(x)
}
