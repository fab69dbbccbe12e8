package agent

import (
	"cmp"
	"context"
	"time"

	"github.com/ogkernel/ogkernel/probe-plugin/internal/explore"
	"github.com/ogkernel/ogkernel/probe-plugin/internal/playfile"
)

const exploreDoc = `Have the engine play the game by itself, in fresh copies of it. It looks for panics, endless loops,
NaNs, broken invariants, nondeterminism and escapes from the level, and for a way to a goal. Each result is a short
playtest file: copy it into the tests folder to keep it.`

type exploreArgs struct {
	Goal       string   `json:"goal,omitempty" jsonschema:"a condition to reach, such as state:stage==won"`
	Invariants []string `json:"invariants,omitempty" jsonschema:"conditions that must hold after every tick"`
	Setup      []string `json:"setup,omitempty" jsonschema:"actions to run before tick 0"`
	Seconds    float64  `json:"seconds,omitempty" jsonschema:"how long to search; default 20"`
	KeepGoing  bool     `json:"keepGoing,omitempty" jsonschema:"go on after the goal, and look for soft locks"`
	Seed       *uint64  `json:"seed,omitempty"`
}

func (a *agent) explore(ctx context.Context, in exploreArgs) (answer, error) {
	summary, err := explore.Run(ctx, explore.Options{
		Manifest: a.manifest, Start: playfile.File{Seed: in.Seed, Setup: in.Setup},
		Goal: in.Goal, Invariants: in.Invariants, KeepGoing: in.KeepGoing,
		Time: time.Duration(cmp.Or(in.Seconds, 20) * float64(time.Second)),
	})
	if err != nil {
		return answer{}, err
	}
	return answer{text: summary.String()}, nil
}
