package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"text/tabwriter"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"

	"github.com/ogkernel/ogkernel/internal/asset/ffmpeg"
	"github.com/ogkernel/ogkernel/internal/asset/videofile"
	"github.com/ogkernel/ogkernel/internal/atomicfile"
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

type checkReport struct {
	Assets    []*inventory.Item `json:"assets"`
	Bytes     int64             `json:"bytes"`
	Triangles int               `json:"triangles"`
	Errors    []*fault.Error    `json:"errors"`
	Warnings  []*fault.Error    `json:"warnings"`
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

// resolved is what check needs of the manifest.
type resolved struct {
	Game    struct{ Assets string }
	Plugins map[string]struct{ Build string }
}

func (c *checkCommand) check(ctx context.Context, report *checkReport) error {
	var m resolved
	if err := kernel.Run(ctx, &m, c.with("config")...).Err; err != nil {
		return err
	}
	assets := rootFS(m.Game.Assets)
	if c.Fix {
		report.addErrors(fault.List(writeSidecars(assets)))
	}
	files, err := inventory.Files(assets)
	if err != nil {
		return err
	}
	bar := progressbar.NewOptions(len(files)+1, progressbar.OptionSetWriter(os.Stderr), progressbar.OptionShowCount(), progressbar.OptionSetPredictTime(false),
		progressbar.OptionSetVisibility(term.IsTerminal(int(os.Stderr.Fd()))), progressbar.OptionSetRenderBlankState(true),
		progressbar.OptionThrottle(50*time.Millisecond), progressbar.OptionClearOnFinish(), progressbar.OptionSetDescription("loading assets"))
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
	scenes := inventory.Scenes(items)
	found, err := takeSurvey(ctx, flags, scenes, 1)
	if report.addErrors(fault.List(err)); err != nil {
		// If the game can at least start with no scene, it can still check them all.
		if found, err = takeSurvey(ctx, append(flags, "--set", `game.scene=""`), scenes, 0); err != nil && len(scenes) > 0 {
			report.Warnings = append(report.Warnings, fault.New("check-incomplete", "the scenes are unchecked, since the game does not start").Fix("put that right, and check again"))
		}
	}
	report.addErrors(found.Errors)
	names := found.Names
	if source := m.Plugins["game"].Build; source != "" {
		inSource, err := inventory.InSource(source)
		report.addErrors(fault.List(err))
		names = append(inSource, names...) // these have lines, so they come first
	}
	step()

	taken := inventory.Take(assets, items, names)
	report.addErrors(taken.Errors)
	for _, f := range found.Logged {
		if f.Code != "asset-missing" || !slices.ContainsFunc(names, func(n inventory.Name) bool { return n.Path == f.File && !n.Maybe }) {
			report.addErrors([]*fault.Error{f})
		}
	}
	report.Warnings = append(report.Warnings, taken.Warnings...)
	for _, item := range items {
		item.Broken = item.Broken || slices.ContainsFunc(report.Errors, func(f *fault.Error) bool { return f.File == item.Path })
		report.Assets = append(report.Assets, item)
		report.Bytes, report.Triangles = report.Bytes+item.Bytes, report.Triangles+item.Triangles
	}
	return nil
}

// writeSidecars measures the videos that need it.
func writeSidecars(assets rootFS) error {
	files, err := inventory.Files(assets)
	for _, file := range files {
		if !videofile.IsFile(file) {
			continue
		}
		if _, stale := videofile.LoadInfo(assets, file); stale != nil {
			info, failure := ffmpeg.Probe(assets, file)
			if failure == nil {
				failure = atomicfile.WriteFile(filepath.Join(string(assets), file+videofile.SidecarExt), videofile.Sidecar(info), 0o666)
			}
			err = errors.Join(err, failure)
		}
	}
	return err
}

// rootFS is a folder that no link leads out of, as a run sees it.
type rootFS string

func (dir rootFS) Open(name string) (fs.File, error) { return os.OpenInRoot(string(dir), name) }

// addErrors leaves out repeats: a broken first scene both stops the game and fails its own check.
func (r *checkReport) addErrors(faults []*fault.Error) {
	for _, f := range faults {
		if !slices.ContainsFunc(r.Errors, func(known *fault.Error) bool { return known.Error() == f.Error() }) {
			r.Errors = append(r.Errors, f)
		}
	}
}

func (r *checkReport) print(out io.Writer) {
	table := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	for _, item := range r.Assets {
		note := item.Detail
		if item.Broken {
			note = "BROKEN"
		} else if item.Memory > 0 {
			note += ", " + size(item.Memory) + " decoded"
		}
		fmt.Fprintf(table, "%s\t%s\t%10s\t%s\n", item.Path, item.Kind, size(item.Bytes), note)
	}
	_ = table.Flush() // like the other printing
	for _, f := range r.Warnings {
		fmt.Fprintln(out, "warning:", f)
	}
	for _, f := range r.Errors {
		fmt.Fprintln(out, "error:", f)
	}
	fmt.Fprintf(out, "%d files, %s, %d triangles, %d errors, %d warnings\n", len(r.Assets), size(r.Bytes), r.Triangles, len(r.Errors), len(r.Warnings))
}

func size(bytes int64) string {
	if bytes < 1<<20 {
		return fmt.Sprintf("%.1f KiB", float64(bytes)/(1<<10))
	}
	return fmt.Sprintf("%.1f MiB", float64(bytes)/(1<<20))
}
