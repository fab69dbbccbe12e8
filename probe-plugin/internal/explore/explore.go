// Package explore is "ogkernel explore": it has a game played by a search, and hands over what that finds as playtests.
//
// The work is done in this order. A rig builds the game with package worker linked in, and starts a pool of those.
// Package search gives them jobs, and keeps what they reach in package archive. Each result's route is shrunk, written
// as a playtest, and confirmed in an ordinary run. Package report shows it all.
package explore

import (
	"cmp"
	"context"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/ogkernel/ogkernel/probe-plugin/internal/explore/job"
	"github.com/ogkernel/ogkernel/probe-plugin/internal/explore/search"
)

// Run searches a game, and writes the playtests and the report.
func Run(ctx context.Context, o Options) (*Summary, error) {
	r, err := setUp(ctx, &o, "")
	if err != nil {
		return nil, err
	}
	defer r.close()
	config := o.config()
	config.Suspect = func(fault *job.Fault) { o.say(fmt.Sprintf("%s? %s", fault.Kind, r.message(fault))) }
	config.Corpus, err = r.readCorpus()
	if err != nil {
		return nil, err
	}
	s, err := r.search(ctx, config)
	if err != nil {
		return nil, err
	}
	progress := s.Progress()
	results := r.prove(ctx, s)
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	out := &output{rig: r, search: s, dir: filepath.Join(cmp.Or(o.Out, "out"), "explore")}
	summary, err := out.write(ctx, progress, results)
	if err != nil {
		return nil, err
	}
	return summary, r.addToCorpus(s, results)
}

// Reaches reports whether a search reaches the goal from the end of a replay. It writes nothing.
func Reaches(ctx context.Context, o Options, replay string) (*Summary, error) {
	r, err := setUp(ctx, &o, replay)
	if err != nil {
		return nil, err
	}
	defer r.close()
	s, err := r.search(ctx, o.config())
	if err != nil {
		return nil, err
	}
	summary := newSummary(s.Progress())
	summary.Goal = &Goal{Form: o.Goal, Reached: s.Goal != nil}
	return summary, ctx.Err()
}

// message returns a fault's message, with the game's files named from its folder.
func (r *rig) message(fault *job.Fault) string { return r.relative(fault.Message) }

func (r *rig) relative(text string) string {
	return strings.ReplaceAll(text, filepath.ToSlash(filepath.Dir(r.Manifest))+"/", "")
}

func newSummary(progress search.Progress) *Summary {
	return &Summary{Ticks: progress.Ticks, Cells: progress.Cells, Findings: []Finding{}}
}
