package build

import (
	"context"
	"errors"
	"path/filepath"
	"slices"

	"github.com/ogkernel/ogkernel/internal/zeros"
	"github.com/ogkernel/ogkernel/plugins/fault"
)

// run compiles the program to a path, with the marks that keep the zeros that its source writes.
func (t Target) run(ctx context.Context, listing []byte, flags []string, cache, path string) error {
	flags = append([]string{"-buildvcs=false"}, flags...)
	files, err := zeros.Rewrite(listing, func(args ...string) ([]byte, error) {
		return t.goTool(ctx, slices.Concat([]string{"list"}, flags, args)...)
	})
	unchecked, _ := errors.AsType[*zeros.TypeError](err)
	if err != nil && unchecked == nil {
		return err
	}
	if len(files) > 0 {
		if t.Links != nil {
			files[t.linkedPath()] = t.Links.source() // only the last overlay counts
		}
		flag, err := files.Flag(filepath.Join(cache, "zeros"))
		if err != nil {
			return err
		}
		flags = append(flags, flag)
	}
	_, err = t.goTool(ctx, slices.Concat([]string{"build", "-o", path}, flags, []string{"."})...)
	if err == nil && unchecked != nil {
		return fault.New("build-failed", "the game compiles, but this engine cannot read it: %w", unchecked).
			Fix("use the version of Go that the engine was built with, or a newer engine")
	}
	return err
}
