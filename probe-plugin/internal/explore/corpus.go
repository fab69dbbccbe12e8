package explore

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/zeebo/xxh3"

	"github.com/ogkernel/ogkernel/probe-plugin/internal/explore/route"
	"github.com/ogkernel/ogkernel/probe-plugin/internal/explore/search"
	"github.com/ogkernel/ogkernel/probe-plugin/internal/script"
	"github.com/ogkernel/ogkernel/probe-plugin/playtest"
)

// A corpus is a folder of playtests. They hold inputs and no world, so they outlast any change to the game. Each is
// named after its text, so two folders merge by copying.

// readCorpus returns the scripts of the playtests that start as this search does, in the corpus and in "tests".
func (r *rig) readCorpus() (scripts []string, err error) {
	if r.Corpus == "" {
		return nil, nil
	}
	if err := os.MkdirAll(r.Corpus, 0o777); err != nil {
		return nil, err
	}
	folders := []string{r.Corpus}
	tests := filepath.Join(filepath.Dir(r.Manifest), "tests")
	if _, err := os.Stat(tests); err == nil {
		folders = append(folders, tests)
	}
	all, err := playtest.Load(folders...)
	for _, p := range all {
		if slices.Equal(p.Setup, r.Start.Setup) && p.From == "" && p.Room == nil && p.Commands != "" {
			scripts = append(scripts, p.Commands)
		}
	}
	// A fault is then first met by the shortest way.
	slices.SortFunc(scripts, func(a, b string) int { return cmp.Or(cmp.Compare(len(a), len(b)), cmp.Compare(a, b)) })
	return slices.Compact(scripts), err
}

// addToCorpus writes the ways to the results, and to the new cells.
func (r *rig) addToCorpus(s *search.Search, results []*result) (err error) {
	if r.Corpus == "" {
		return nil
	}
	routes := s.Frontier()
	for _, result := range results {
		routes = append(routes, result.route)
	}
	for _, way := range routes {
		file := r.Start
		file.Runs = 2
		end := script.Step{At: route.Seconds(way.Ticks(), s.Survey.Rate), Action: "quit"}
		file.Steps = append(way.Steps(s.Survey.Rate), end)
		text, unwritable := file.Text()
		name := fmt.Sprintf("%016x.toml", xxh3.Hash(text))
		err = errors.Join(err, unwritable, file.Write(filepath.Join(r.Corpus, name)))
	}
	return err
}
