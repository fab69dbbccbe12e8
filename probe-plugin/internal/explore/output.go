package explore

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"

	"github.com/ogkernel/ogkernel/internal/atomicfile"
	"github.com/ogkernel/ogkernel/probe-plugin/internal/explore/job"
	"github.com/ogkernel/ogkernel/probe-plugin/internal/explore/search"
)

// output is the folder of a search's results.
type output struct {
	*rig
	search *search.Search
	dir    string
}

// earlierOutput matches the files that a search writes, and no file of the user's.
var earlierOutput = regexp.MustCompile(
	`^(goal|(panic|hang|nan|invariant|nondeterminism|escape|stuck)-\d+)(\.toml|\.ogreplay|-\d{6}\.png)$`)

func (o *output) write(ctx context.Context, progress search.Progress, results []*result) (*Summary, error) {
	if err := o.clear(); err != nil {
		return nil, err
	}
	summary := newSummary(progress)
	summary.Report = filepath.Join(o.dir, "index.html")
	if o.Goal != "" {
		summary.Goal = &Goal{Form: o.Goal, Note: o.search.Survey.GoalNote}
	}
	counts := map[job.Kind]int{}
	for _, r := range results {
		r.file.Name = "goal"
		if !r.isGoal() {
			counts[r.Kind]++
			r.file.Name = fmt.Sprint(r.Kind, "-", counts[r.Kind])
		}
		proof, err := o.writeProof(r)
		if err != nil {
			return nil, err
		}
		if r.isGoal() {
			summary.Goal = o.reached(proof, progress)
		} else {
			summary.Findings = append(summary.Findings, Finding{r.Kind, o.message(r.Fault), proof})
		}
	}
	text, err := json.MarshalIndent(summary, "", "  ")
	if err != nil {
		return nil, err
	}
	return summary, errors.Join(atomicfile.Put(o.path("report.json"), text), o.writeReport(ctx, progress, results))
}

func (o *output) path(name string) string { return filepath.Join(o.dir, name) }

// clear removes an earlier search's results, which would look like this one's.
func (o *output) clear() (err error) {
	entries, _ := os.ReadDir(o.dir) // none, when it is not there yet
	for _, entry := range entries {
		if earlierOutput.MatchString(entry.Name()) {
			err = errors.Join(err, os.Remove(o.path(entry.Name())))
		}
	}
	return err
}

func (o *output) writeProof(r *result) (Proof, error) {
	proof := Proof{Playtest: o.path(r.file.Name + ".toml"), Steps: len(r.file.Steps), Tick: r.route.Ticks()}
	file := r.file
	file.Name = "" // so that it takes whatever name its file is given among the game's tests
	if err := file.Write(proof.Playtest); err != nil || r.replay == nil {
		return proof, err
	}
	proof.Replay = o.path(r.file.Name + ".ogreplay")
	return proof, atomicfile.Put(proof.Replay, r.replay)
}

func (o *output) reached(proof Proof, progress search.Progress) *Goal {
	goal := &Goal{Form: o.Goal, Reached: true, Proof: proof, After: progress.TicksToGoal}
	if o.objective() != nil {
		goal.Best = new(o.search.Best())
	}
	return goal
}
