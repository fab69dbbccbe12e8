package main

import (
	"context"
	"errors"
	"os"
	"os/exec"

	"github.com/ogkernel/ogkernel/configs"
	"github.com/ogkernel/ogkernel/internal/goflags"
	"github.com/ogkernel/ogkernel/internal/golist"
	"github.com/ogkernel/ogkernel/internal/rewrite"
	"github.com/ogkernel/ogkernel/plugins/cmd/ogtool/internal/kernel"
)

type goTestCommand struct {
	Args []string `arg:"" optional:"" help:"The arguments of go test."`
}

// Run is go test with what the kernel adds to a game's build: the flags for floats, and the marks for zeros.
func (c *goTestCommand) Run(ctx context.Context) error {
	kernel.LinkSDK(ctx, ".")
	goList := func(args ...string) ([]byte, error) {
		cmd := exec.CommandContext(ctx, "go", "list", "-gcflags=all="+configs.Deterministic)
		cmd.Args = append(cmd.Args, args...)
		cmd.Stderr = os.Stderr
		return cmd.Output()
	}
	listing, err := goList("-e", "-deps", "-test", golist.Fields, "./...")
	if err != nil {
		return err
	}
	files, err := rewrite.Game(listing, goList, rewrite.Options{})
	if err != nil {
		return err
	}
	dir, err := os.MkdirTemp("", "ogkernel-gotest")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	overlay, err := files.Flag(dir)
	if err != nil {
		return err
	}
	userFlags, _ := exec.CommandContext(ctx, "go", "env", "GOFLAGS").Output() // go list has just worked
	cmd := exec.CommandContext(ctx, "go", "test", overlay)
	cmd.Args = append(cmd.Args, goflags.Merge(string(userFlags), c.Args, configs.Deterministic, "")...)
	cmd.Stdin = os.Stdin
	cmd.Stdout = os.Stdout
	cmd.Stderr = os.Stderr
	err = cmd.Run()
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		return exitStatus(exit.ExitCode())
	}
	return err
}
