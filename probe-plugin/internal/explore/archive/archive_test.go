package archive

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/ogkernel/ogkernel/probe-plugin/internal/explore/job"
	"github.com/ogkernel/ogkernel/probe-plugin/internal/explore/route"
)

func variable(name string, number int) job.Change[job.Reading] {
	return job.Change[job.Reading]{Name: name, Value: job.Reading{Number: float32(number), Digest: uint32(number + 1)}}
}

func body(name string, x float32) job.Change[job.Point] {
	return job.Change[job.Point]{Name: name, Value: job.Point{At: [3]float32{x}, Present: true}}
}

// wander has a hero walk to and fro for so many strides. A timer and a bat move anyway, and a key is found late.
func wander(a *Archive, strides int) {
	r := rand.New(rand.NewPCG(1, 2))
	state := a.Model.Start
	for i := range strides {
		stride := job.Stride{Moves: route.Route{{Ticks: 10}}, Changes: job.Changes{
			Variables: []job.Change[job.Reading]{variable("timer", i)},
			Bodies: []job.Change[job.Point]{
				body("entity:bat", r.Float32()), body("entity:hero", r.Float32()*float32(i)),
			},
		}}
		if i == strides/2 {
			stride.Variables = append(stride.Variables, variable("key", 1))
		}
		state, _ = a.Model.Learn(state, stride)
		a.Model.Contrast(&job.Contrast{
			Drift:    job.Changes{Variables: stride.Variables[:1], Bodies: stride.Bodies[:1]},
			Response: job.Changes{Bodies: []job.Change[job.Point]{body("entity:hero", 2.5)}},
		})
		a.Add(state, a.Pick(r))
	}
}

func newArchive(budget int) *Archive {
	a := &Archive{Model: NewModel(new(job.Survey), nil), Budget: budget}
	a.Better = func(a, b *State) bool { return a.Ticks < b.Ticks }
	a.Begin(a.Model.Start)
	return a
}

func TestTheCoarseViewHasTheHeroAndTheKeyAndNoTimer(t *testing.T) {
	a := newArchive(1 << 30)
	wander(a, 1000)
	coarse := a.main().view
	if len(coarse.places) != 1 || coarse.places[0].Name != "entity:hero" || coarse.places[0].Tile != 4 ||
		!slices.Equal(coarse.stage, []*Variable{a.Model.Variable("key")}) {
		t.Errorf("it is %s", coarse)
	}
}

func TestAnArchiveKeepsNearItsBudget(t *testing.T) {
	const budget = 400_000
	bounded, free := newArchive(budget), newArchive(1<<30)
	wander(bounded, 20_000)
	wander(free, 20_000)
	size, otherwise := bounded.size(bounded.States()), free.size(free.States())
	if size > 2*budget || otherwise < 8*budget {
		t.Errorf("it takes %d bytes, and %d with no budget", size, otherwise)
	}
}

func TestAStateWhoseCheckpointHasGoneIsPlayedTo(t *testing.T) {
	m := NewModel(new(job.Survey), nil)
	first := m.Follow(m.Start, job.Stride{Moves: route.Route{{Ticks: 1}}})
	second := m.Follow(first, job.Stride{Moves: route.Route{{Ticks: 2}}})
	third := m.Follow(second, job.Stride{Moves: route.Route{{Ticks: 4}}})
	older, newer := &job.Checkpoint{World: make([]byte, 1000)}, &job.Checkpoint{World: make([]byte, 1000)}
	checkpoints := Checkpoints{Budget: 2000}
	checkpoints.Keep(second.Node, older)
	if j := checkpoints.JobAt(third.Node); j.From != older || j.Lead.Ticks() != 4 {
		t.Errorf("the job is %+v", j)
	}
	checkpoints.Keep(first.Node, newer)
	if j := checkpoints.JobAt(third.Node); j.From != newer || j.Lead.Ticks() != 6 {
		t.Errorf("the job is %+v", j)
	}
}
