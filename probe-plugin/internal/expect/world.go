package expect

import (
	"context"
	"slices"
	"strconv"
	"strings"
)

func parseEntity(text string) (form, bool) {
	id, rest, _ := strings.Cut(text, ":")
	if id == "" {
		return nil, false
	}
	bounds, within := strings.CutPrefix(rest, "within:")
	if !within {
		c, ok := parseComparison(rest)
		return entityField{id, c}, ok
	}
	switch n := numbers(bounds); len(n) {
	case 4:
		return onScreen{id, Box{n[0], n[1], n[2], n[3]}}, n[2] >= 0 && n[3] >= 0
	case 6:
		return inWorld{id, [3]float64(n[:3]), [3]float64(n[3:])}, true
	}
	return nil, false
}

type entityField struct {
	id string
	comparison
}

func (f entityField) check(ctx context.Context, s Subject) (any, error) {
	dump, err := s.Entity(ctx, f.id)
	if err != nil {
		return nil, err
	}
	return f.against(encode(dump.Components))
}

type onScreen struct {
	id    string
	limit Box
}

func (f onScreen) expected() any { return f.limit }

func (f onScreen) check(ctx context.Context, s Subject) (any, error) {
	const slack = 0.5 // pixels
	box, err := s.VisibleBox(ctx, f.id)
	if err != nil {
		return nil, err
	}
	inside := box.X >= f.limit.X-slack && box.X+box.Width <= f.limit.X+f.limit.Width+slack &&
		box.Y >= f.limit.Y-slack && box.Y+box.Height <= f.limit.Y+f.limit.Height+slack
	return box, unless(inside, "%s shows at %s, expected within %s", f.id, encode(box), encode(f.limit))
}

type inWorld struct {
	id        string
	low, high [3]float64
}

func (f inWorld) expected() any { return object{"min": f.low, "max": f.high} }

func (f inWorld) check(ctx context.Context, s Subject) (any, error) {
	at, err := s.Position(ctx, f.id)
	if err != nil {
		return nil, err
	}
	inside := true
	for i := range at {
		// Positions are float32, so 0.1 is on a bound of 0.1 only as a float32.
		inside = inside && float32(at[i]) >= float32(f.low[i]) && float32(at[i]) <= float32(f.high[i])
		at[i] = round4(at[i])
	}
	return at, unless(inside, "%s is at %v, expected within %v to %v", f.id, at, f.low, f.high)
}

type event struct {
	name  string
	count int // negative for "at least one"
}

func parseEvent(text string) (form, bool) {
	name, count, exact := strings.Cut(text, ":")
	if !exact {
		return event{name, -1}, name != ""
	}
	n, err := strconv.Atoi(count)
	return event{name, n}, name != "" && err == nil && n >= 0
}

func (f event) expected() any {
	if f.count < 0 {
		return object{"atLeast": 1}
	}
	return f.count
}

func (f event) check(ctx context.Context, s Subject) (any, error) {
	n, err := s.EventCount(ctx, f.name)
	switch {
	case err != nil:
		return nil, err
	case f.count < 0:
		return n, unless(n > 0, "%s never happened", f.name)
	}
	return n, unless(n == f.count, "%s happened %d times, expected %d", f.name, n, f.count)
}

type fact struct{ comparison }

func parseState(text string) (form, bool) {
	c, ok := parseComparison(text)
	return fact{c}, ok
}

func (f fact) check(ctx context.Context, s Subject) (any, error) {
	facts, err := s.Facts(ctx)
	if err != nil {
		return nil, err
	}
	return f.against(facts)
}

type timing struct{ comparison }

func parseTimings(text string) (form, bool) {
	c, ok := parseComparison(text)
	return timing{c}, ok
}

func (f timing) check(ctx context.Context, s Subject) (any, error) {
	head, _, _ := strings.Cut(f.path, ".")
	drawn := slices.Contains([]string{"triangles", "render", "passes", "gpuPasses"}, head)
	timings, err := s.Timings(ctx, drawn)
	if err != nil {
		return nil, err
	}
	return f.against(encode(timings))
}
