package main

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"

	"github.com/ogkernel/ogkernel/internal/asset/ffmpeg"
	"github.com/ogkernel/ogkernel/internal/asset/videofile"
	"github.com/ogkernel/ogkernel/internal/atomicfile"
	"github.com/ogkernel/ogkernel/internal/folder"
	"github.com/ogkernel/ogkernel/plugins/cmd/ogtool/internal/inventory"
	"github.com/ogkernel/ogkernel/plugins/cmd/ogtool/internal/kernel"
	"github.com/ogkernel/ogkernel/plugins/fault"
)

type checkCommand struct {
	manifestFlags
	Trace string `placeholder:"FILE" help:"Write a Chrome trace of the loading of each asset, the build and the first tick."`
	Fix   bool   `help:"Write the sidecar of each video that lacks a good one."`
	JSON  bool   `help:"Print JSON."`
}

func (c *checkCommand) Run(ctx context.Context) error {
	report := checkReport{Assets: []*inventory.Item{}, Errors: []*fault.Error{}, Warnings: []*fault.Error{}}
	if err := c.check(ctx, &report); err != nil {
		report.addErrors(fault.List(err))
	}
	if !c.JSON {
		report.print(os.Stdout)
	} else if err := printJSON(report); err != nil {
		return err
	}
	if len(report.Errors) > 0 {
		return exitStatus(2)
	}
	return nil
}

func (c *checkCommand) check(ctx context.Context, report *checkReport) error {
	var m resolved
	if err := kernel.Run(ctx, &m, c.with("config")...).Err; err != nil {
		return err
	}
	assets := folder.Open(m.Game.Assets)
	if c.Fix {
		report.addErrors(fault.List(writeSidecars(m.Game.Assets)))
	}
	files := inventory.Files(assets)
	bar := newProgressBar(len(files) + 1)
	step := func() { _ = bar.Add(1) } // a terminal that fails loses only the bar
	items := inventory.Load(assets, files, step)

	flags := c.with()
	if c.Trace != "" {
		if err := beginTrace(c.Trace, items); err != nil {
			return err
		}
		flags = append(flags, "--trace", c.Trace, "--trace-append")
	}
	bar.Describe("building and starting the game")
	found := surveyGame(ctx, flags, inventory.Scenes(items), report)
	names := found.Names
	if source := m.Plugins["game"].Build; source != "" {
		names = append(inventory.InSource(source), names...) // these have lines, so they come first
	}
	step()

	taken := inventory.Take(assets, items, names)
	report.addErrors(taken.Errors)
	for _, f := range found.Logged {
		named := func(n inventory.Name) bool { return n.Path == f.File && !n.Maybe }
		reported := f.Code == "asset-missing" && slices.ContainsFunc(names, named)
		if !reported {
			report.addErrors([]*fault.Error{f})
		}
	}
	report.Warnings = append(report.Warnings, taken.Warnings...)
	report.addAssets(items)
	return nil
}

func newProgressBar(steps int) *progressbar.ProgressBar {
	return progressbar.NewOptions(steps,
		progressbar.OptionSetDescription("loading assets"),
		progressbar.OptionSetWriter(os.Stderr),
		progressbar.OptionSetVisibility(term.IsTerminal(int(os.Stderr.Fd()))),
		progressbar.OptionShowCount(),
		progressbar.OptionSetPredictTime(false),
		progressbar.OptionSetRenderBlankState(true),
		progressbar.OptionThrottle(50*time.Millisecond),
		progressbar.OptionClearOnFinish())
}

// surveyGame runs the game for a tick, and reports what is wrong with it and its scenes.
func surveyGame(ctx context.Context, flags, scenes []string, report *checkReport) survey {
	found, err := takeSurvey(ctx, flags, scenes, 1)
	if err != nil {
		report.addErrors(fault.List(err))
		// If the game can at least start with no scene, it can still check them all.
		found, err = takeSurvey(ctx, append(flags, "--set", `game.scene=""`), scenes, 0)
	}
	if err != nil && len(scenes) > 0 {
		incomplete := fault.New("check-incomplete", "the scenes are unchecked, since the game does not start").
			Fix("put that right, and check again")
		report.Warnings = append(report.Warnings, incomplete)
	}
	report.addErrors(found.Errors)
	return found
}

// writeSidecars measures the videos that need it.
func writeSidecars(dir string) (err error) {
	assets := folder.Open(dir)
	for _, file := range inventory.Files(assets) {
		if !videofile.IsFile(file) {
			continue
		}
		if _, stale := ffmpeg.Verify(assets, file); stale != nil {
			info, failure := ffmpeg.Probe(assets, file)
			if failure == nil {
				path := filepath.Join(dir, file+videofile.SidecarExt)
				failure = atomicfile.WriteFile(path, videofile.Sidecar(info), 0o666)
			}
			err = errors.Join(err, failure)
		}
	}
	return err
}
