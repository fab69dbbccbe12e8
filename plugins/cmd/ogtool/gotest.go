package main

import (
	"context"
	"errors"
	"os"
	"os/exec"
	"slices"

	"github.com/ogkernel/ogkernel/configs"
	"github.com/ogkernel/ogkernel/internal/rewrite"
	"github.com/ogkernel/ogkernel/plugins/cmd/ogtool/internal/kernel"
)

type goTestCommand struct {
	Args []string `arg:"" optional:"" help:"The arguments of go test."`
}

// Run is go test with what the kernel adds to a game's build: the flags for floats, and the marks for zeros.
func (c *goTestCommand) Run(ctx context.Context) error {
	kernel.LinkSDK(ctx, ".")
	flags := []string{"-gcflags=all=" + configs.Deterministic}
	goList := func(args ...string) ([]byte, error) {
		cmd := exec.CommandContext(ctx, "go", slices.Concat([]string{"list"}, flags, args)...)
		cmd.Stderr = os.Stderr
		return cmd.Output()
	}
	listing, err := goList("-e", "-deps", "-test", "-json="+rewrite.ListFields, "./...")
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
	cmd := exec.CommandContext(ctx, "go", slices.Concat([]string{"test", overlay}, flags, c.Args)...)
	cmd.Stdin = os.Stdin
	cmd.Stdout = os.Stdout
	cmd.Stderr = os.Stderr
	err = cmd.Run()
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		return exitStatus(exit.ExitCode())
	}
	return err
}
