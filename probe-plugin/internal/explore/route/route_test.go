package route

import (
	"slices"
	"strconv"
	"testing"

	"pgregory.net/rapid"

	"github.com/ogkernel/ogkernel/probe-plugin/internal/script"
)

var someControls = []Control{"KeyA", "KeyB", "Space", Action("walk", "-1,0", 1)}

var routes = rapid.Custom(func(t *rapid.T) Route {
	return rapid.SliceOfN(rapid.Custom(func(t *rapid.T) Move {
		return Move{
			Held:  rapid.SliceOfDistinct(rapid.SampledFrom(someControls), rapid.ID).Draw(t, "held"),
			Do:    rapid.SampledFrom([]string{"", "", "click:a\\:b"}).Draw(t, "do"),
			Ticks: rapid.IntRange(1, 30).Draw(t, "ticks"),
		}
	}), 1, 30).Draw(t, "moves")
})

// heldAt returns the ticks at which a route holds a control.
func heldAt(r Route, control Control) (ticks []int) {
	for tick, move := range r.Cut(1) {
		if slices.Contains(move.Held, control) {
			ticks = append(ticks, tick)
		}
	}
	return ticks
}

// heldByScript returns the ticks before an end at which a script holds a control.
func heldByScript(steps []script.Step, control Control, rate, end int) (ticks []int) {
	release := 0
	for tick := range end {
		for _, step := range steps {
			switch {
			case int(step.Ticks(rate)) != tick:
			case step.Call() == control.Press().Call():
				release = end
			case step.Call() == control.Release().Call():
				release = tick
			case step.Action == "key_press" && Control(step.Args[0]) == control:
				length, _ := strconv.Atoi(step.Rest(1))
				release = tick + max(length, 1)
			}
		}
		if tick < release {
			ticks = append(ticks, tick)
		}
	}
	return ticks
}

func TestARoutesScriptHoldsWhatItDoes(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		r, rate := routes.Draw(t, "route"), rapid.SampledFrom([]int{7, 60, 1000}).Draw(t, "rate")
		steps, err := script.Parse(script.Format(r.Joined().Steps(rate)))
		if err != nil {
			t.Fatal(err)
		}
		for _, control := range someControls {
			got, want := heldByScript(steps, control, rate, r.Ticks()), heldAt(r, control)
			if !slices.Equal(got, want) {
				t.Fatalf("%s is held at %v, want %v\n%s", control, got, want, script.Format(steps))
			}
		}
	})
}

func TestShrinkingLeavesOnlyWhatIsNeeded(t *testing.T) {
	// The fault needs KeyA at some time, and KeyB after that.
	shows := func(r Route) bool {
		a, b := heldAt(r, "KeyA"), heldAt(r, "KeyB")
		return a != nil && b != nil && a[0] < b[len(b)-1]
	}
	judge := func(candidates []Route) (Route, int, bool) {
		index := slices.IndexFunc(candidates, shows)
		if index < 0 {
			return nil, -1, true
		}
		return candidates[index], index, true
	}
	rapid.Check(t, func(t *rapid.T) {
		shrunk := Shrink(routes.Filter(shows).Draw(t, "route"), judge)
		if !shows(shrunk) || shrunk.inputs() != 2 || shrunk.Ticks() > 9 {
			t.Fatalf("it is %v", shrunk)
		}
	})
}
