package main

import (
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/BurntSushi/toml"
	"github.com/alecthomas/kong"

	"github.com/ogkernel/ogkernel/configs"
	"github.com/ogkernel/ogkernel/internal/goplugin/launcher"
	"github.com/ogkernel/ogkernel/kernel/internal/cli"
)

type subcommand struct{ Program, Doc string }

func subcommands() (table map[string]subcommand) {
	if _, err := toml.DecodeFS(configs.Files, "subcommands.toml", &table); err != nil {
		panic(err)
	}
	return table
}

// external returns the program that owns the subcommand in args, if another does,
// and its arguments: the subcommand first, though --config or --json came before it.
func external(args []string) (program string, rest []string) {
	for i := 0; i < len(args); i++ {
		switch arg := args[i]; {
		case arg == "--config":
			i++
		case arg != "--json" && !strings.HasPrefix(arg, "--config="):
			return subcommands()[arg].Program, slices.Concat([]string{arg}, args[:i], args[i+1:])
		}
	}
	return "", nil
}

// delegate runs a subcommand's program in this one's place, and returns its status.
func delegate(program string, args []string) int {
	path, err := launcher.Find(program, filepath.Join(filepath.Dir(launcher.Self()), "bin")) // where a bundle has it
	if err := errors.Join(err, os.Setenv("OG_KERNEL", launcher.Self())); err != nil {
		return cli.Report(err, false)
	}
	status, err := replaceProcess(path, args)
	return max(status, cli.Report(err, false))
}

func help(options kong.HelpOptions, ctx *kong.Context) error {
	options.Compact = true
	if err := kong.DefaultHelpPrinter(options, ctx); err != nil || ctx.Selected() != nil && !ctx.Selected().Hidden {
		return err
	}
	fmt.Fprintln(ctx.Stdout, "\nCommands of other programs:")
	table := subcommands()
	for _, name := range slices.Sorted(maps.Keys(table)) {
		fmt.Fprintf(ctx.Stdout, "  %-10s %s\n", name, table[name].Doc)
	}
	return nil
}
