package main

import (
	"context"
	"fmt"
	"os"

	"github.com/ogkernel/ogkernel/plugins/cmd/ogtool/internal/conform"
)

type conformCommand struct {
	Program     string   `arg:"" help:"The plugin: a program, or the folder of a Go main package."`
	Args        []string `arg:"" optional:"" passthrough:"" help:"Its arguments."`
	Slot        string   `enum:",game,render,audio,probe,trace,net" default:"" help:"The standard slot that it must fill. By default, the one that it claims."`
	ProcessOnly bool     `help:"Leave out the linked host, for a plugin that will only ever be a process."`
	JSON        bool     `help:"Report as JSON."`
}

func (c *conformCommand) Run(ctx context.Context) error {
	self, err := os.Executable()
	if err != nil {
		return err
	}
	report, err := conform.Check(ctx, conform.Subject{
		Program: c.Program, Args: c.Args, Slot: c.Slot, ProcessOnly: c.ProcessOnly, Self: self,
	})
	if err != nil {
		return err
	}
	if c.JSON {
		err = printJSON(report)
	} else {
		for _, r := range report.Rules {
			if r.Failure == "" {
				fmt.Printf("ok    %-20s %s\n", r.Rule, r.Demands)
			} else {
				fmt.Printf("FAIL  %-20s %s\n      %s\n", r.Rule, r.Demands, r.Failure)
			}
		}
		fmt.Printf("%s: %d passed, %d failed\n", report.Plugin, len(report.Rules)-report.Failed, report.Failed)
	}
	if err == nil && report.Failed > 0 {
		return exitStatus(1)
	}
	return err
}
