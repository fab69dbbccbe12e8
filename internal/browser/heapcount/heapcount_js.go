// Package heapcount is a plugin for benchmarks to link into a page. It gives the page's scripts a function,
// allocated, which returns how many objects and bytes Go has allocated so far.
package heapcount

import (
	"context"
	"runtime"
	"syscall/js"

	"github.com/ogkernel/ogkernel/plugins"
)

// New returns the plugin.
func New() plugins.Plugin { return counter{} }

type counter struct{}

func (counter) Info() plugins.Info { return plugins.Info{Name: "heapcount", Version: plugins.Version} }

func (counter) Start(context.Context, *plugins.Kernel) error {
	js.Global().Set("allocated", js.FuncOf(func(js.Value, []js.Value) any {
		var stats runtime.MemStats
		runtime.ReadMemStats(&stats)
		return []any{stats.Mallocs, stats.TotalAlloc}
	}))
	return nil
}

func (counter) Stop(context.Context) (plugins.Report, error) { return plugins.Report{}, nil }
