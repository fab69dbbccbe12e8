package suite

import (
	"bytes"
	"context"
	_ "embed"
	"fmt"
	"html/template"
	"math"
	"os"
	"path"
	"path/filepath"

	"github.com/ogkernel/ogkernel/internal/atomicfile"
	"github.com/ogkernel/ogkernel/probe-plugin/client"
	"github.com/ogkernel/ogkernel/probe-plugin/internal/expect"
	"github.com/ogkernel/ogkernel/probe-plugin/internal/failure"
	"github.com/ogkernel/ogkernel/probe-plugin/internal/film"
	"github.com/ogkernel/ogkernel/probe-plugin/internal/launch"
	"github.com/ogkernel/ogkernel/probe-plugin/internal/page"
	"github.com/ogkernel/ogkernel/probe-plugin/internal/script"
	"github.com/ogkernel/ogkernel/probe-plugin/protocol"
)

//go:embed page.html
var pageSource string

var pageTemplate = template.Must(template.New("page").Parse(pageSource))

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
	err := pageTemplate.Execute(&html, struct {
		Outcome
		Exhibits []*exhibit
		Style    template.CSS
		Slug     func(string) string
		Typed    func([]string) string
	}{o, exhibits, page.Style(), launch.Slug, launch.Typed})
	if err != nil {
		return err
	}
	return atomicfile.Put(filepath.Join(dir, "index.html"), html.Bytes())
}

func (e *exhibit) gather(ctx context.Context, dir string) {
	keep := func(name string, data []byte, err error) string {
		file := path.Join(e.Anchor, name)
		if err == nil {
			err = atomicfile.Put(filepath.Join(dir, file), data)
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

// film pictures the failure's replay, up to the failure.
func (e *exhibit) film(ctx context.Context) ([]protocol.Capture, error) {
	last := uint64(math.MaxUint64)
	if e.Evidence != nil {
		last = e.Evidence.Tick
	}
	// The command is the kernel, --config, the manifest, and more flags.
	return film.Strip(ctx, client.Options{Kernel: e.Play[0], Manifest: e.Play[2], Args: e.Play[3:]}, last)
}
