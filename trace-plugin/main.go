// Command trace-plugin streams a run's spans to a Chrome trace and serves the
// profiler. It is also `ogkernel trace`, which checks and sums up such files.
package main

import (
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"os"
	"slices"
	"strconv"
	"strings"
	"text/tabwriter"
	"unicode"

	"github.com/alecthomas/kong"

	"github.com/ogkernel/ogkernel/plugins"
	"github.com/ogkernel/ogkernel/trace-plugin/internal/chrome"
)

type input struct {
	File *os.File `arg:"" help:"A Chrome trace, as --trace writes."`
	JSON bool     `help:"Print JSON."`
}

func main() {
	if len(os.Args) == 1 {
		plugins.Serve(newTracer())
	}
	var cli struct {
		Trace struct {
			Check   input `cmd:"" help:"Check that a trace is well formed, that its spans nest, and that their starts were recorded."`
			Summary struct {
				input
				Top int `default:"12" help:"How many names to print for each thread."`
			} `cmd:"" help:"Print where the time went."`
		} `cmd:"" help:"Read a Chrome trace."`
	}
	command := kong.Parse(&cli, kong.Name("ogkernel"), kong.Exit(func(status int) { os.Exit(2 * min(status, 1)) })).Command()
	if strings.HasPrefix(command, "trace check") {
		os.Exit(check(os.Stdout, cli.Trace.Check))
	}
	os.Exit(summarise(os.Stdout, cli.Trace.Summary.input, cli.Trace.Summary.Top))
}

func check(out io.Writer, in input) (status int) {
	verdict := chrome.Load(in.File).Check()
	if in.JSON {
		printJSON(out, verdict)
	} else {
		printErrors(out, in, verdict)
		fmt.Fprintf(out, "%d spans on %d threads, %d dropped, %d errors\n", verdict.Spans, len(verdict.Threads), verdict.Dropped, len(verdict.Errors))
	}
	return min(len(verdict.Errors), 1)
}

func summarise(out io.Writer, in input, top int) (status int) {
	trace := chrome.Load(in.File)
	verdict, sum := trace.Check(), trace.Summary()
	if printErrors(os.Stderr, in, verdict); verdict.Spans == 0 && len(verdict.Errors) > 0 {
		return 1
	}
	if in.JSON {
		printJSON(out, sum)
		return 0
	}
	fmt.Fprintf(out, "%.1f ms, %d spans, %d dropped\n", sum.Ms, verdict.Spans, sum.Dropped)
	for _, mark := range slices.Sorted(maps.Keys(sum.Marks)) {
		fmt.Fprintf(out, "%s: marked %d times\n", plain(mark), sum.Marks[mark])
	}
	for _, thread := range sum.Threads {
		fmt.Fprintf(out, "\n%s: busy for %.1f ms\n", plain(thread.Name), thread.BusyMs)
		table := tabwriter.NewWriter(out, 10, 0, 2, ' ', tabwriter.AlignRight)
		fmt.Fprintln(table, "self ms\ttotal ms\tcount\tmean\tp95\tmax\t")
		shown := thread.Spans[:min(max(top, 0), len(thread.Spans))]
		for _, s := range shown {
			fmt.Fprintf(table, "%.2f\t%.2f\t%d\t%.3f\t%.3f\t%.3f\t  %s\n", s.SelfMs, s.TotalMs, s.Count, s.MeanMs, s.P95Ms, s.MaxMs, plain(s.Name))
		}
		_ = table.Flush() // like the other printing
		if rest := len(thread.Spans) - len(shown); rest > 0 {
			fmt.Fprintf(out, "  and %d more\n", rest)
		}
	}
	return 0
}

func printErrors(out io.Writer, in input, verdict chrome.Verdict) {
	for _, problem := range verdict.Errors {
		fmt.Fprintf(out, "%s: trace-invalid: %s\n", in.File.Name(), plain(problem))
	}
}

func printJSON(out io.Writer, value any) {
	_ = json.NewEncoder(out).Encode(value) // like the other printing
}

// plain keeps a name from a file from steering the terminal.
func plain(text string) string {
	if strings.ContainsFunc(text, unicode.IsControl) {
		return strconv.Quote(text)
	}
	return text
}
