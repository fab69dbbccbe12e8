package cli

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"regexp"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"

	"github.com/ogkernel/ogkernel/plugins/fault"
	"github.com/ogkernel/ogkernel/probe-plugin/internal/explore"
	"github.com/ogkernel/ogkernel/probe-plugin/internal/playfile"
	"github.com/ogkernel/ogkernel/probe-plugin/internal/suite"
	"github.com/ogkernel/ogkernel/probe-plugin/playtest"
)

// testCommand is "ogkernel test".
type testCommand struct {
	Paths      []string       `arg:"" optional:"" help:"Playtest files or folders. Default: the tests folder."`
	Config     string         `help:"The game's manifest. Default: the nearest game.toml." placeholder:"FILE"`
	Pattern    *regexp.Regexp `name:"run" help:"Play only the names or files that match." placeholder:"PATTERN"`
	Shard      suite.Shard    `help:"Play only the Ith of N parts, from 1." placeholder:"I/N"`
	Parallel   int            `short:"j" help:"How many to play at once. Default: one for each core." placeholder:"N"`
	Timeout    time.Duration  `default:"10m" help:"The wall time after which a playtest is stopped."`
	Update     bool           `help:"Write reference frames, and find new inputs for a goal that is missed."`
	SearchTime time.Duration  `default:"60s" help:"How long --update searches for each goal." placeholder:"D"`
	Strict     bool           `help:"Fail checks that need a renderer when there is none."`
	NoRender   bool           `help:"Play without a renderer."`
	Web        bool           `help:"Play in headless Chromium."`
	Verify     bool           `help:"Run every tick twice and compare."`
	Set        []string       `sep:"none" help:"Override a manifest key in every playtest." placeholder:"KEY=VALUE"`
	Out        string         `default:"out/tests" help:"Where playtests write." placeholder:"DIR"`
	JUnit      string         `name:"junit" help:"Write a JUnit XML report." placeholder:"FILE"`
	Report     string         `help:"Write a web page that shows each failure." placeholder:"DIR"`
	FromReplay string         `help:"Write a playtest from a replay, and play no other." placeholder:"FILE"`
	Goal       string         `help:"With --from-replay, a goal in place of the last facts." placeholder:"FORM"`
	JSON       bool           `help:"Print the results as one line of JSON."`
}

// Run plays the playtests and reports on them.
func (c *testCommand) Run(ctx context.Context) error {
	status := newStatusLine()
	s := suite.Suite{
		Search: explore.Options{
			Time: c.SearchTime, Start: playfile.File{Set: c.Set}, Progress: status.progress, Say: status.say,
		},
		Paths: c.Paths, Pattern: c.Pattern, Shard: c.Shard, Parallel: c.Parallel, Timeout: c.Timeout,
		Options: playtest.Options{
			Manifest: c.Config, Out: c.Out, Update: c.Update, Strict: c.Strict, Args: c.kernelFlags(),
		},
	}
	if c.FromReplay != "" {
		path, err := s.Transcribe(ctx, c.FromReplay, c.Goal)
		if _, unwritten := os.Stat(path); unwritten == nil {
			fmt.Println(path)
		}
		return err
	}
	if c.Goal != "" {
		return fault.New("usage", "--goal is for --from-replay").Fix("write the key goal in the playtest's file")
	}
	tests, err := s.Prepare(ctx)
	if err != nil {
		return err
	}
	bar := progressbar.NewOptions(len(tests),
		progressbar.OptionSetWriter(os.Stderr),
		progressbar.OptionSetVisibility(term.IsTerminal(int(os.Stderr.Fd()))),
		progressbar.OptionSetDescription("playing"), progressbar.OptionShowCount(),
		progressbar.OptionSetRenderBlankState(true), progressbar.OptionClearOnFinish())
	outcome := s.Play(ctx, tests, func(result playtest.Result) {
		_ = bar.Clear() // a terminal that cannot be drawn on fails no test
		if !c.JSON {
			fmt.Println(suite.Describe(result))
		}
		_ = bar.Add(1)
	})
	if err := c.report(ctx, outcome); err != nil {
		return err
	}
	if outcome.Failed > 0 {
		return verdict{fmt.Errorf("%d of %d playtests failed", outcome.Failed, len(tests))}
	}
	return nil
}

func (c *testCommand) kernelFlags() (flags []string) {
	if c.NoRender {
		flags = append(flags, "--no-render")
	}
	if c.Web {
		flags = append(flags, "--web")
	}
	if c.Verify {
		flags = append(flags, "--verify")
	}
	for _, setting := range c.Set {
		flags = append(flags, "--set", setting)
	}
	return flags
}

func (c *testCommand) report(ctx context.Context, outcome suite.Outcome) (err error) {
	if c.JUnit != "" {
		err = outcome.WriteJUnit(c.JUnit)
	}
	if c.Report != "" {
		err = errors.Join(err, outcome.WritePage(ctx, c.Report))
	}
	if c.JSON {
		return errors.Join(err, json.NewEncoder(os.Stdout).Encode(outcome))
	}
	fmt.Println(outcome)
	return err
}
