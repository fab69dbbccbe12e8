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

	"github.com/ogkernel/ogkernel/trace-plugin/internal/chrome"
)

type input struct {
	File *os.File `arg:"" help:"A Chrome trace, as --trace writes."`
	JSON bool     `help:"Print JSON."`
}

func check(out io.Writer, in input) (status int) {
	verdict := chrome.Load(in.File).Check()
	if in.JSON {
		printJSON(out, verdict)
	} else {
		printErrors(out, in, verdict)
		fmt.Fprintf(out, "%d spans on %d threads, %d dropped, %d errors\n",
			verdict.Spans, len(verdict.Threads), verdict.Dropped, len(verdict.Errors))
	}
	return min(len(verdict.Errors), 1)
}

func summarise(out io.Writer, in input, top int) (status int) {
	trace := chrome.Load(in.File)
	verdict, sum := trace.Check(), trace.Summary()
	printErrors(os.Stderr, in, verdict)
	if verdict.Spans == 0 && len(verdict.Errors) > 0 {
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
			fmt.Fprintf(table, "%.2f\t%.2f\t%d\t%.3f\t%.3f\t%.3f\t  %s\n",
				s.SelfMs, s.TotalMs, s.Count, s.MeanMs, s.P95Ms, s.MaxMs, plain(s.Name))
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
