package cli

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"syscall"
	"time"

	"github.com/ogkernel/ogkernel/probe-plugin/internal/explore"
	"github.com/ogkernel/ogkernel/probe-plugin/internal/playfile"
)

// exploreCommand is "ogkernel explore".
type exploreCommand struct {
	Config string   `help:"The game's manifest. Default: the nearest game.toml." placeholder:"FILE"`
	Setup  []string `sep:"none" help:"An action to run before tick 0; repeatable." placeholder:"ACTION"`
	Seed   *uint64  `help:"The seed of the world, and of the search." placeholder:"S"`
	Set    []string `sep:"none" help:"Override a manifest key; repeatable." placeholder:"KEY=VALUE"`
	Size   string   `help:"The play surface. Default: 1280x720." placeholder:"WxH"`
	Out    string   `default:"out" help:"The results go into its folder explore." placeholder:"DIR"`

	Goal      string   `help:"An expectation to reach, such as state:stage==won." placeholder:"FORM"`
	Invariant []string `sep:"none" help:"An expectation to hold after every tick; repeatable." placeholder:"FORM"`
	Minimize  string   `help:"Go on lowering this fact at the goal." placeholder:"FACT"`
	Maximize  string   `help:"Go on raising this fact at the goal." placeholder:"FACT"`
	Hint      []string `sep:"none" help:"A fact whose new values are progress; repeatable." placeholder:"FACT"`

	Time      time.Duration `help:"How long to search. Default: 60s, unless there is --ticks." placeholder:"D"`
	Ticks     int           `help:"How many ticks to search. One seed then gives one result." placeholder:"N"`
	KeepGoing bool          `help:"Use the whole budget after the goal, and look for soft locks."`
	Corpus    string        `help:"A folder of playtests to start from, and to add to." placeholder:"DIR"`
	Workers   int           `short:"j" help:"Default: one for each core." placeholder:"N"`
	Memory    int           `help:"Megabytes for the states that are kept. Default: 512." placeholder:"MB"`
	JSON      bool          `help:"Print the summary as one line of JSON."`

	After string `hidden:"" help:"Only say if the goal can be reached from the end of this replay."`
}

// Run searches. An interrupt ends the search, whose results are still reported; a second ends the program.
func (c *exploreCommand) Run(ctx context.Context) (err error) {
	status := newStatusLine()
	options := explore.Options{
		Manifest: c.Config, Out: c.Out, Start: playfile.File{Seed: c.Seed, Size: c.Size, Set: c.Set, Setup: c.Setup},
		Goal: c.Goal, Invariants: c.Invariant, Hints: c.Hint, Minimize: c.Minimize, Maximize: c.Maximize,
		KeepGoing: c.KeepGoing, Corpus: c.Corpus, Time: c.Time, Ticks: c.Ticks, Workers: c.Workers, MemoryMB: c.Memory,
		Interrupt: ctx.Done(), Progress: status.progress, Say: status.say,
	}
	var summary *explore.Summary
	if c.After != "" {
		summary, err = explore.Reaches(ctx, options, c.After)
	} else {
		context.AfterFunc(ctx, func() { signal.Reset(os.Interrupt, syscall.SIGTERM) })
		summary, err = explore.Run(context.WithoutCancel(ctx), options)
	}
	status.clear()
	if err != nil {
		return err
	}
	if err := c.print(summary); err != nil || summary.Passed() {
		return err
	}
	if len(summary.Findings) == 0 {
		return verdict{errors.New("the goal was not reached")}
	}
	return verdict{errors.New("the game has faults")}
}

func (c *exploreCommand) print(summary *explore.Summary) error {
	if !c.JSON {
		fmt.Println(summary)
		return nil
	}
	encoder := json.NewEncoder(os.Stdout)
	encoder.SetEscapeHTML(false)
	return encoder.Encode(summary)
}
