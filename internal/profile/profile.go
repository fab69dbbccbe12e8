// Package profile writes the Go profiles that --pprof asks for.
package profile

import (
	"bytes"
	"errors"
	"path/filepath"
	"runtime/pprof"
	"strings"

	"github.com/ogkernel/ogkernel/internal/atomicfile"
)

// Start starts Go's CPU profiler. Stopping it writes the profile to path, and
// beside it a heap profile, with "-heap" before the extension.
func Start(path string) (stop func() error, err error) {
	var cpu, heap bytes.Buffer
	if err := pprof.StartCPUProfile(&cpu); err != nil {
		return nil, err
	}
	return func() error {
		pprof.StopCPUProfile()
		extension := filepath.Ext(path)
		return errors.Join(
			pprof.WriteHeapProfile(&heap),
			atomicfile.Put(path, cpu.Bytes()),
			atomicfile.Put(strings.TrimSuffix(path, extension)+"-heap"+extension, heap.Bytes()),
		)
	}, nil
}
