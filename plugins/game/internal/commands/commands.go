// Package commands holds the actions that a game offers to scripts, and reads their arguments.
package commands

import (
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/ogkernel/ogkernel/internal/inspect"
	"github.com/ogkernel/ogkernel/plugins/fault"
)

// Table holds a game's commands. The zero value is empty.
type Table struct {
	// Usages describes them, in the order declared.
	Usages []inspect.Usage

	handlers []func(args *Args) error
}

var validName = regexp.MustCompile(`^[a-z_][a-z0-9_]*$`)

// Add adds a command, whose usage starts with its name.
func (t *Table) Add(usage, doc string, run func(args *Args) error) error {
	name := usage
	if end := strings.IndexAny(usage, ":["); end >= 0 {
		name = usage[:end]
	}
	if !validName.MatchString(name) {
		return fault.New("game-command", "%q cannot name a command", name).Fix("use lower-case letters, digits and _")
	}
	if slices.Contains(t.names(), name) {
		return fault.New("game-duplicate", "there are two commands called %q", name).Fix("rename one")
	}
	t.Usages = append(t.Usages, inspect.Usage{Name: name, Usage: usage, Doc: doc})
	t.handlers = append(t.handlers, run)
	return nil
}

func (t *Table) names() (names []string) {
	for _, u := range t.Usages {
		names = append(names, u.Name)
	}
	return names
}

// Run carries out a command.
func (t *Table) Run(call inspect.Command) error {
	names := t.names()
	i := slices.Index(names, call.Name)
	if i < 0 {
		return fault.New(inspect.CodeUnknownCommand, "the game has no command %q", call.Name).
			Fix("%s", fault.Suggest(call.Name, names))
	}
	args := &Args{All: call.Args, required: requiredBy(t.Usages[i].Usage)}
	err := t.handlers[i](args)
	if args.problem != "" {
		return fault.New(inspect.CodeCommandArgs, "%s: %s", call.Name, args.problem).Fix("write %s", t.Usages[i].Usage)
	}
	if err != nil {
		return fault.New(inspect.CodeCommandFailed, "%s: %w", call.Name, err)
	}
	return nil
}

// requiredBy returns how many arguments a usage has before its first bracket. With no bracket, none is optional.
func requiredBy(usage string) int {
	before, _, found := strings.Cut(usage, "[")
	if !found {
		return math.MaxInt
	}
	return strings.Count(strings.TrimSuffix(before, ":"), ":")
}

// Args are a command's arguments. Asking for one that is missing or malformed gives a harmless value and
// refuses the command, so a handler need not check each.
type Args struct {
	All      []string
	required int
	problem  string
}

func (a *Args) complain(i int, want string) {
	if a.problem == "" {
		a.problem = "argument " + strconv.Itoa(i+1) + " must be " + want
	}
}

// String returns argument i, counting from 0. One that the usage puts in brackets may be left out, and is then "".
func (a *Args) String(i int) string {
	if i < len(a.All) {
		return a.All[i]
	}
	if i < a.required {
		a.complain(i, "given")
	}
	return ""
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
