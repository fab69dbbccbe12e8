package vet

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/analysis/checker"
	"golang.org/x/tools/go/packages"

	"github.com/ogkernel/ogkernel/configs"
	"github.com/ogkernel/ogkernel/internal/golist"
	"github.com/ogkernel/ogkernel/internal/rewrite"
	"github.com/ogkernel/ogkernel/plugins/fault"
)

// Packages runs the analyzer on the packages that patterns match in a folder, and
// returns its findings in the order of their places, and how many it looked at.
func Packages(ctx context.Context, dir string, patterns []string) (findings []*fault.Error, count int, err error) {
	loaded, err := load(ctx, dir, patterns)
	if err != nil {
		return nil, 0, err
	}
	graph, err := checker.Analyze([]*analysis.Analyzer{Analyzer}, loaded, nil)
	if err != nil {
		return nil, 0, err
	}
	findings = []*fault.Error{}
	for _, action := range graph.Roots {
		err = errors.Join(err, action.Err)
		for _, d := range action.Diagnostics {
			at := action.Package.Fset.Position(d.Pos)
			findings = append(findings, fault.New(d.Category, "%s", d.Message).At(relative(at.Filename), at.Line).
				Fix("%s", d.SuggestedFixes[0].Message))
		}
	}
	slices.SortStableFunc(findings, func(a, b *fault.Error) int {
		return cmp.Or(cmp.Compare(a.File, b.File), a.Line-b.Line)
	})
	return findings, len(loaded), err
}

// OwnImports lists the package in a folder, and the author's others that it imports, directly or not. If that
// cannot be told, it lists none, and [Packages] will say why.
func OwnImports(ctx context.Context, dir string) (paths []string) {
	list := exec.CommandContext(ctx, "go", "list", "-e", "-deps", golist.Fields, ".")
	list.Dir = dir
	listing, _ := list.Output()
	all, _ := golist.Decode(listing)
	for _, p := range all {
		if rewrite.IsOwn(p) && len(p.GoFiles)+len(p.CgoFiles) > 0 {
			paths = append(paths, p.ImportPath)
		}
	}
	return paths
}

func load(ctx context.Context, dir string, patterns []string) ([]*packages.Package, error) {
	// With the flags that games are built with, the go command has every import in its cache already.
	flags := []string{"-gcflags=all=" + configs.Deterministic}
	loaded, err := packages.Load(&packages.Config{Context: ctx, Dir: dir, Mode: packages.LoadSyntax, BuildFlags: flags},
		patterns...)
	if err != nil {
		return nil, fault.New("vet-load", "%w", err).Fix("run this in the game's folder, with Go installed")
	}
	if len(loaded) == 0 {
		return nil, fault.New("vet-load", "no Go package matches %s", strings.Join(patterns, " ")).
			Fix("run this in the game's folder")
	}
	for _, p := range loaded {
		if len(p.Errors) > 0 {
			err = errors.Join(err, fault.New("vet-load", "%w", p.Errors[0]).
				Fix("run this in the game's folder, once the game builds"))
		}
		// Facts pass only between the game's own packages, so the rest need not be parsed.
		maps.DeleteFunc(p.Imports, func(_ string, imported *packages.Package) bool {
			return !slices.Contains(loaded, imported)
		})
	}
	return loaded, err
}

// relative shortens the path of a file under the working folder.
func relative(file string) string {
	here, _ := os.Getwd() // without it, Rel fails
	if short, err := filepath.Rel(here, file); err == nil && filepath.IsLocal(short) {
		return short
	}
	return file
}
