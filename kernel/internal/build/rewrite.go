package build

import (
	"context"
	"errors"
	"path/filepath"
	"slices"
	"strings"

	"github.com/ogkernel/ogkernel/internal/rewrite"
	"github.com/ogkernel/ogkernel/plugins/fault"
)

// run compiles the program to a path, with the changes of package rewrite.
func (t Target) run(ctx context.Context, listing []byte, flags []string, cache, path string) error {
	flags = append([]string{"-buildvcs=false"}, flags...)
	goList := func(args ...string) ([]byte, error) {
		return t.goTool(ctx, slices.Concat([]string{"list"}, flags, args)...)
	}
	options := rewrite.Options{Wasm: strings.HasSuffix(t.Platform, "-wasm")}
	if t.Links != nil {
		options.Coverage = t.Links.Tool
	}
	files, err := rewrite.Game(listing, goList, options)
	unchecked, _ := errors.AsType[*rewrite.TypeError](err)
	if err != nil && unchecked == nil {
		return err
	}
	if len(files) > 0 {
		if t.Links != nil {
			files[t.linkedPath()] = t.Links.source() // only the last overlay counts
		}
		flag, err := files.Flag(filepath.Join(cache, "rewritten"))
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
