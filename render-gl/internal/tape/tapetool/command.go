package tapetool

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/alecthomas/kong"

	"github.com/ogkernel/ogkernel/internal/atomicfile"
	"github.com/ogkernel/ogkernel/plugins/fault"
	"github.com/ogkernel/ogkernel/render-gl/internal/tape"
)

type commandLine struct {
	JSON    bool `help:"Print JSON."`
	Summary struct {
		File string `arg:"" help:"A .rhitape file."`
	} `cmd:"" help:"List a tape's passes, draws and resources. Needs no GPU."`
	Inspect inspectFlags `cmd:"" help:"Replay a tape up to a draw, and show its pipeline, bindings and pixels."`
}

type inspectFlags struct {
	File     string `arg:"" help:"A .rhitape file."`
	Work     *int   `placeholder:"N" help:"The draw, from 0. Default: the last."`
	PNG      string `placeholder:"OUT" help:"Write the picture there."`
	Resource string `placeholder:"ID" help:"Read back a buffer, texture or view: before the frame, or after --work."`
	Mip      int    `help:"The resource's mip level."`
	Layer    int    `help:"The resource's layer or cube face."`
	Offset   int    `help:"Where to start in a buffer, in bytes."`
	Size     *int   `placeholder:"N" help:"How many bytes of it. Default: the rest."`
	Raw      string `placeholder:"OUT" help:"Write the bytes that were read back there."`
	Pixel    []int  `placeholder:"X,Y" help:"List the draws that changed this pixel."`
}

// report is a result that can also be put in words.
type report interface{ print(io.Writer) }

// Main runs `ogkernel tape` with the arguments after "tape", and returns its exit
// status: 1 for a tape that cannot be read or played, 2 for bad usage.
func Main(args []string, stdout, stderr io.Writer, gpu GPU) int {
	var line commandLine
	helped := false
	parser := kong.Must(&line, kong.Name("ogkernel tape"), kong.Description("Look inside a recorded frame."),
		kong.Writers(stdout, stderr), kong.Exit(func(int) { helped = true }))
	parsed, err := parser.Parse(args)
	if helped {
		return 0
	}
	if pixel := line.Inspect.Pixel; err == nil && pixel != nil && len(pixel) != 2 {
		err = errors.New("--pixel takes X,Y")
	}
	if err != nil {
		fmt.Fprintln(stderr, fault.New("usage", "%w", err).Fix("see ogkernel tape --help"))
		return 2
	}
	var result report
	if parsed.Selected().Name == "summary" {
		result, err = load(line.Summary.File)
	} else {
		result, err = line.Inspect.run(gpu)
	}
	out := json.NewEncoder(stdout)
	out.SetEscapeHTML(false)
	switch {
	case err != nil:
		return fail(err, line, out, stderr)
	case !line.JSON:
		result.print(stdout)
	case out.Encode(result) != nil:
		return 1
	}
	return 0
}

func fail(err error, line commandLine, out *json.Encoder, stderr io.Writer) int {
	f := fault.List(err)[0]
	if f.File == "" {
		f.File = line.Summary.File + line.Inspect.File // one is empty
	}
	fmt.Fprintln(stderr, f)
	if line.JSON {
		coded, ok := errors.AsType[*tape.Error](err)
		if !ok {
			coded = &tape.Error{Code: tape.Code(f.Code), Hint: f.Hint, Detail: tape.Detail{Cause: f.Message}}
		}
		_ = out.Encode(map[string]*tape.Error{"error": coded}) // the status says it anyway
	}
	if f.Code == "tape-unreadable" {
		return 2
	}
	return 1
}

func load(path string) (*Summary, error) {
	if info, err := os.Stat(path); err == nil && info.Size() > tape.MaxBytes {
		return nil, tape.Invalid.At("decode", "the file is past the limit of %d MiB", tape.MaxBytes>>20)
	}
	file, err := os.ReadFile(path)
	if err != nil {
		return nil, fault.New("tape-unreadable", "%w", err).Fix(`record one with --commands "1:tape:frame.rhitape"`)
	}
	return summarize(path, file)
}

func (f *inspectFlags) run(gpu GPU) (*Inspection, error) {
	summary, err := load(f.File)
	if err != nil {
		return nil, err
	}
	q := Query{Work: f.Work, Resource: f.Resource, Mip: f.Mip, Layer: f.Layer, Offset: f.Offset, Size: f.Size}
	if f.Pixel != nil {
		q.Pixel = (*[2]int)(f.Pixel)
	}
	found, err := summary.inspect(gpu, q)
	if err != nil {
		return nil, err
	}
	if f.PNG != "" {
		picture, err := encodePNG(found.contents())
		if err != nil {
			return nil, err
		}
		if err := write(f.PNG, picture); err != nil {
			return nil, err
		}
	}
	if f.Raw != "" {
		err = write(f.Raw, found.contents().Bytes)
	}
	return found, err
}

func write(path string, data []byte) error {
	if err := atomicfile.WriteFile(path, data, 0o644); err != nil {
		return fault.New("tape-output", "%w", err).At(path, 0).
			Fix("name a file in a folder that exists and can be written")
	}
	return nil
}
