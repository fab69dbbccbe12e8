package suite

import (
	"bytes"
	"context"
	_ "embed"
	"fmt"
	"html/template"
	"os"
	"path"
	"path/filepath"
	"slices"

	"github.com/ogkernel/ogkernel/probe-plugin/client"
	"github.com/ogkernel/ogkernel/probe-plugin/internal/answers"
	"github.com/ogkernel/ogkernel/probe-plugin/internal/expect"
	"github.com/ogkernel/ogkernel/probe-plugin/internal/failure"
	"github.com/ogkernel/ogkernel/probe-plugin/internal/launch"
	"github.com/ogkernel/ogkernel/probe-plugin/internal/script"
	"github.com/ogkernel/ogkernel/probe-plugin/protocol"
)

// The film strip of a failure.
const (
	stripFrames = 8
	stripWidth  = 320 // pixels
)

//go:embed page.html
var pageSource string

var page = template.Must(template.New("page").Parse(pageSource))

// exhibit is a failure as the page shows it. Its files are relative to the page.
type exhibit struct {
	failure.Failure
	Test, Anchor string
	Steps        []exhibitStep
	Strip        []figure
	Frames       [][]figure // expected, actual and difference, for each frame that failed
	Screenshot   string
	ReplayFile   string
	Missing      []error // what could not be gathered
}

type exhibitStep struct {
	script.Step
	Failure string
}

type figure struct{ File, Caption string }

// WritePage writes index.html into a folder, with copies of all that it shows.
func (o Outcome) WritePage(ctx context.Context, dir string) error {
	var exhibits []*exhibit
	for _, r := range o.Tests {
		for i, f := range r.Checks.Failures {
			e := &exhibit{Failure: f, Test: r.Name, Anchor: fmt.Sprint(launch.Slug(r.Name), "-", i+1)}
			e.gather(ctx, dir)
			exhibits = append(exhibits, e)
		}
	}
	var html bytes.Buffer
	err := page.Execute(&html, struct {
		Outcome
		Exhibits []*exhibit
		Slug     func(string) string
		Typed    func([]string) string
	}{o, exhibits, launch.Slug, launch.Typed})
	if err != nil {
		return err
	}
	return writeFile(filepath.Join(dir, "index.html"), html.Bytes())
}

func (e *exhibit) gather(ctx context.Context, dir string) {
	keep := func(name string, data []byte, err error) string {
		file := path.Join(e.Anchor, name)
		if err == nil {
			err = writeFile(filepath.Join(dir, file), data)
		}
		if err != nil {
			e.Missing = append(e.Missing, err)
			return ""
		}
		return file
	}
	copyOf := func(source string) string {
		data, err := os.ReadFile(source)
		return keep(filepath.Base(source), data, err)
	}
	e.listSteps()
	for _, result := range e.Expectations {
		if images := result.Images; images != nil {
			e.Frames = append(e.Frames, []figure{
				{copyOf(images.Expected), "expected"},
				{copyOf(images.Actual), "actual"},
				{copyOf(images.Difference), "difference"},
			})
		}
	}
	if e.Evidence != nil && e.Evidence.Screenshot != nil {
		e.Screenshot = copyOf(*e.Evidence.Screenshot)
	}
	if e.Replay == "" {
		return
	}
	e.ReplayFile = copyOf(e.Replay)
	strip, err := e.film(ctx)
	if err != nil {
		e.Missing = append(e.Missing, fmt.Errorf("the film strip stops short: %w", err))
	}
	for _, frame := range strip {
		file := keep(fmt.Sprintf("strip-%06d.png", frame.Tick), frame.PNG, nil)
		e.Strip = append(e.Strip, figure{file, fmt.Sprint("tick ", frame.Tick)})
	}
}

// listSteps marks the steps that failed.
func (e *exhibit) listSteps() {
	steps, _ := script.Parse(e.Commands) // it has been played
	for _, step := range steps {
		form := step.Call()
		if check, checks, _ := expect.CheckOf(step); checks {
			form = check.What.String()
		}
		shown := exhibitStep{Step: step}
		for _, result := range e.Expectations {
			if result.At != nil && *result.At == step.At && result.Expect == form {
				shown.Failure = fmt.Sprintf("tick %d: %s", result.Tick, result.Reason)
			}
		}
		e.Steps = append(e.Steps, shown)
	}
}

// film plays the failure's replay, and pictures evenly spaced ticks up to the failure.
func (e *exhibit) film(ctx context.Context) (frames []protocol.Capture, err error) {
	// The command is the kernel, --config, the manifest, and more flags.
	game, err := client.Start(ctx, client.Options{Kernel: e.Play[0], Manifest: e.Play[2], Args: e.Play[3:]})
	if err != nil {
		return nil, err
	}
	defer game.Close()
	var surface protocol.Capture
	var status answers.Status
	if err := game.Do(ctx, "capture", nil, &surface); err != nil {
		return nil, err
	}
	if err := game.Call(ctx, "status", nil, &status); err != nil {
		return nil, err
	}
	if e.Evidence != nil {
		status.Last = min(status.Last, e.Evidence.Tick)
	}
	var ticks []uint64
	for i := range uint64(stripFrames) {
		ticks = append(ticks, status.First+(status.Last-min(status.First, status.Last))*i/(stripFrames-1))
	}
	size := map[string]int{"width": stripWidth, "height": max(1, stripWidth*surface.Height/surface.Width)}
	for _, tick := range slices.Compact(ticks) {
		var frame protocol.Capture
		if err := game.Do(ctx, "seek", map[string]uint64{"tick": tick}, nil); err != nil {
			return frames, err
		}
		if err := game.Do(ctx, "capture", size, &frame); err != nil {
			return frames, err
		}
		frames = append(frames, frame)
	}
	return frames, nil
}
