// Command ogtool is the authors' tool. Its commands are run as `ogkernel new`,
// `ogkernel check` and so on; each lives in a file of its own, which registers it.
package main

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"os/signal"

	"github.com/alecthomas/kong"

	"github.com/ogkernel/ogkernel/plugins"
	"github.com/ogkernel/ogkernel/plugins/fault"
)

var commands []kong.Option

// register adds a command: a pointer to a struct of kong flags, with a method
// Run(context.Context) error.
func register(name, help string, command any) {
	commands = append(commands, kong.DynamicCommand(name, help, "", command))
}

// exitStatus ends a command that has already said what is wrong. Any other error
// is printed, and the status is 2.
type exitStatus int

func (s exitStatus) Error() string { return fmt.Sprint("exit status ", int(s)) }

func main() { os.Exit(run()) }

func run() int {
	if len(os.Args) == 2 && os.Args[1] == surveyArgument {
		plugins.Serve(&surveyor{})
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	err := kong.Parse(&struct{}{}, append(commands,
		kong.Name("ogkernel"),
		kong.BindTo(ctx, (*context.Context)(nil)),
		kong.Exit(func(status int) { os.Exit(2 * min(status, 1)) }),
	)...).Run()
	if status, ok := errors.AsType[exitStatus](err); ok || err == nil {
		return int(status)
	}
	for _, f := range fault.List(err) {
		fmt.Fprintln(os.Stderr, f)
	}
	return 2
}

// kernel returns a command that runs the ogkernel which started this program.
func kernel(ctx context.Context, args ...string) *exec.Cmd {
	return exec.CommandContext(ctx, cmp.Or(os.Getenv("OG_KERNEL"), "ogkernel"), args...)
}

// askKernel runs ogkernel with --json and decodes the last line that it prints. When
// it fails, the error is its faults.
func askKernel(ctx context.Context, answer any, args ...string) error {
	var log bytes.Buffer
	cmd := kernel(ctx, append(args, "--json")...)
	cmd.Stderr = &log
	out, err := cmd.Output()
	out = bytes.TrimSpace(out)
	last := out[bytes.LastIndexByte(out, '\n')+1:]
	if err == nil {
		return json.Unmarshal(last, answer)
	}
	var failure struct{ Errors []*fault.Error }
	if json.Unmarshal(last, &failure) != nil || len(failure.Errors) == 0 {
		return fault.New("kernel-failed", "ogkernel: %w\n%s", err, bytes.TrimSpace(log.Bytes()))
	}
	var faults []error
	for _, f := range failure.Errors {
		faults = append(faults, f)
	}
	return errors.Join(faults...)
}

func printJSON(value any) error { return json.NewEncoder(os.Stdout).Encode(value) }
