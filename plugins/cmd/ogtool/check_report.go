package main

import (
	"fmt"
	"io"
	"slices"
	"text/tabwriter"

	"github.com/ogkernel/ogkernel/plugins/cmd/ogtool/internal/inventory"
	"github.com/ogkernel/ogkernel/plugins/fault"
)

type checkReport struct {
	Assets    []*inventory.Item `json:"assets"`
	Bytes     int64             `json:"bytes"`
	Triangles int               `json:"triangles"`
	Errors    []*fault.Error    `json:"errors"`
	Warnings  []*fault.Error    `json:"warnings"`
}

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
	fmt.Fprintf(out, "%d files, %s, %d triangles, %d errors, %d warnings\n",
		len(r.Assets), size(r.Bytes), r.Triangles, len(r.Errors), len(r.Warnings))
}

func size(bytes int64) string {
	if bytes < 1<<20 {
		return fmt.Sprintf("%.1f KiB", float64(bytes)/(1<<10))
	}
	return fmt.Sprintf("%.1f MiB", float64(bytes)/(1<<20))
}

// addAssets lists the files, once every error is in.
func (r *checkReport) addAssets(items []*inventory.Item) {
	for _, item := range items {
		if slices.ContainsFunc(r.Errors, func(f *fault.Error) bool { return f.File == item.Path }) {
			item.Broken = true
		}
		r.Assets = append(r.Assets, item)
		r.Bytes += item.Bytes
		r.Triangles += item.Triangles
	}
}
