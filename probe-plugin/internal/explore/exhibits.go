package explore

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"time"

	"github.com/ogkernel/ogkernel/internal/atomicfile"
	"github.com/ogkernel/ogkernel/probe-plugin/client"
	"github.com/ogkernel/ogkernel/probe-plugin/internal/explore/job"
	"github.com/ogkernel/ogkernel/probe-plugin/internal/explore/report"
	"github.com/ogkernel/ogkernel/probe-plugin/internal/explore/search"
	"github.com/ogkernel/ogkernel/probe-plugin/internal/film"
	"github.com/ogkernel/ogkernel/probe-plugin/internal/script"
)

// maxMaps is how many areas the report has a map of.
const maxMaps = 12

// writeReport gathers what the report shows, and writes it.
func (o *output) writeReport(ctx context.Context, progress search.Progress, results []*result) error {
	r := report.Report{
		Game: filepath.Base(filepath.Dir(o.Manifest)), Goal: o.Goal,
		Ticks: progress.Ticks, Cells: progress.Cells, Elapsed: progress.Elapsed.Round(100 * time.Millisecond),
		Events: o.search.UnsentEvents(), Widgets: o.search.UnusedWidgets(), Blocks: len(o.search.Survey.Blocks),
	}
	for _, result := range results {
		exhibit, err := o.exhibit(ctx, result)
		if err != nil {
			return err
		}
		r.Exhibits = append(r.Exhibits, exhibit)
	}
	areas := slices.DeleteFunc(slices.Clone(o.search.Areas()), func(a *search.Area) bool { return len(a.Visits) == 0 })
	for _, area := range areas[:min(len(areas), maxMaps)] {
		r.Maps = append(r.Maps, o.mapOf(ctx, area, r.Exhibits))
	}
	var unrun []job.Block
	unrun, r.BlocksRun = o.search.UnrunCode()
	for _, block := range unrun {
		r.Code = append(r.Code, report.Quote(block, o.relative(filepath.ToSlash(block.File))))
	}
	return r.Write(o.dir)
}

func (o *output) exhibit(ctx context.Context, r *result) (report.Exhibit, error) {
	e := report.Exhibit{Name: r.file.Name, Message: o.Goal, IsGoal: r.isGoal(), Steps: r.file.Steps}
	if !r.isGoal() {
		e.Message = o.message(r.Fault)
	}
	e.Way = o.search.Trace(r.route)
	if r.replay == nil {
		e.NoStrip = "the run left no replay"
		return e, nil
	}
	e.Replay = e.Name + ".ogreplay"
	replaying := o.clientOptions("--replay", o.path(e.Replay))
	frames, err := film.Strip(ctx, replaying, o.lastToShow(r))
	if err != nil {
		e.NoStrip = err.Error()
	}
	for _, frame := range frames {
		name := fmt.Sprintf("%s-%06d.png", e.Name, frame.Tick)
		e.Strip = append(e.Strip, report.Frame{File: name, Tick: frame.Tick})
		if err := atomicfile.Put(o.path(name), frame.PNG); err != nil {
			return e, err
		}
	}
	return e, nil
}

// lastToShow returns the tick at which a result's film strip ends.
func (o *output) lastToShow(r *result) uint64 {
	last := r.route.Ticks()
	switch {
	case r.isGoal():
	case r.Kind == job.Escape: // the rest is empty space
		final := r.route[len(r.route)-1].Ticks
		last -= final - min(final, 4*o.search.Survey.Rate)
	case r.Kind == job.Panic || r.Kind == job.Hang:
		last = max(last-1, 0)
	}
	return uint64(last)
}

func (o *output) clientOptions(args ...string) client.Options {
	return client.Options{Kernel: o.Kernel, Manifest: o.Manifest, Out: o.scratch, Args: append(o.setFlags(), args...)}
}

func (o *output) mapOf(ctx context.Context, area *search.Area, exhibits []report.Exhibit) *report.Map {
	m := report.NewMap(area, o.search.Hero(), o.search.Bounds(area), exhibits)
	for _, landmark := range area.Landmarks {
		isOwn := landmark.Kind != "" && landmark.Body != o.search.Hero().Name
		if isOwn && !o.search.Reached(area, landmark) {
			m.Unreached = append(m.Unreached, landmark)
		}
	}
	const settle = 45 // ticks, for a transition to end
	entering := o.clientOptions(o.startFlags()...)
	entering.Args = append(entering.Args, "--commands", script.Format(area.Entry.Steps(o.search.Survey.Rate)))
	m.Picture, _ = film.Overview(ctx, entering, area.Entry.Ticks()+settle, m.View()) // a map is of use without one
	return m
}
