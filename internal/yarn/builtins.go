package yarn

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/ogkernel/ogkernel/plugins/fault"
)

// builtIn is a function that belongs to the language.
type builtIn struct {
	Signature
	call func(r *Runner, args []Value) (Value, error)
}

var builtIns map[string]builtIn

// The table is filled here because has_any_content evaluates expressions, which look it up.
func init() {
	builtIns = map[string]builtIn{
		"visited": ofNode(Bool, func(r *Runner, name string) Value {
			return BoolOf(r.count(visitsKey(name)) > 0)
		}),
		"visited_count": ofNode(Number, func(r *Runner, name string) Value {
			return NumberOf(r.count(visitsKey(name)))
		}),
		"has_any_content": ofNode(Bool, func(r *Runner, name string) Value { return BoolOf(r.hasContent(name)) }),

		"string":           conversion(String),
		"format_invariant": conversion(String),
		"number":           conversion(Number),
		"bool":             conversion(Bool),

		"floor":   unary(math.Floor),
		"ceil":    unary(math.Ceil),
		"round":   unary(math.RoundToEven),
		"int":     unary(math.Trunc),
		"decimal": unary(func(n float64) float64 { return n - math.Trunc(n) }),
		"inc":     unary(func(n float64) float64 { return math.Floor(n) + 1 }),
		"dec":     unary(func(n float64) float64 { return math.Ceil(n) - 1 }),
		"min":     numeric(2, func(_ *Runner, n []float64) float64 { return slices.Min(n) }),
		"max":     numeric(2, func(_ *Runner, n []float64) float64 { return slices.Max(n) }),

		"round_places":       numeric(2, roundPlaces),
		"random":             numeric(0, func(r *Runner, _ []float64) float64 { return r.between(0, 1) }),
		"random_range_float": numeric(2, func(r *Runner, n []float64) float64 { return r.between(n[0], n[1]) }),
		"random_range": numeric(2, func(r *Runner, n []float64) float64 {
			return math.Floor(r.between(n[0], n[1]+1))
		}),
		"dice": numeric(1, func(r *Runner, n []float64) float64 {
			return math.Floor(r.between(1, n[0]+1))
		}),
	}
}

func (r *Runner) between(low, high float64) float64 {
	return low + float64(float64(r.Random())*(high-low))
}

func roundPlaces(_ *Runner, n []float64) float64 {
	scale := math.Pow10(int(min(max(n[1], 0), 7)))
	return math.RoundToEven(n[0]*scale) / scale
}

func ofNode(result Kind, f func(r *Runner, name string) Value) builtIn {
	return builtIn{Signature{[]Kind{String}, result}, func(r *Runner, args []Value) (Value, error) {
		return f(r, args[0].Text), nil
	}}
}

func conversion(to Kind) builtIn {
	return builtIn{
		Signature{[]Kind{Any}, to},
		func(_ *Runner, args []Value) (Value, error) { return Convert(args[0], to) },
	}
}

func unary(f func(float64) float64) builtIn {
	return numeric(1, func(_ *Runner, n []float64) float64 { return f(n[0]) })
}

func numeric(params int, f func(r *Runner, n []float64) float64) builtIn {
	return builtIn{Signature{slices.Repeat([]Kind{Number}, params), Number},
		func(r *Runner, args []Value) (Value, error) {
			numbers := make([]float64, len(args))
			for i, arg := range args {
				numbers[i] = float64(arg.Number)
			}
			return NumberOf(float32(f(r, numbers))), nil
		}}
}

// Convert reads a value as another kind, as the language's string(), number() and bool() do.
func Convert(v Value, to Kind) (Value, error) {
	switch to {
	case Number:
		return toNumber(v)
	case Bool:
		return toBool(v)
	}
	return StringOf(v.String()), nil
}

func toNumber(v Value) (Value, error) {
	if v.Kind != String {
		return NumberOf(v.Number), nil
	}
	n, err := strconv.ParseFloat(strings.TrimSpace(v.Text), 32)
	if err != nil || math.IsNaN(n) || math.IsInf(n, 0) {
		return Value{}, fault.New("yarn-type", "%q is not a number", v.Text)
	}
	return NumberOf(float32(n)), nil
}

func toBool(v Value) (Value, error) {
	switch {
	case v.Kind != String:
		return BoolOf(v.True()), nil
	case strings.EqualFold(v.Text, "true"), strings.EqualFold(v.Text, "false"):
		return BoolOf(strings.EqualFold(v.Text, "true")), nil
	}
	return Value{}, fault.New("yarn-type", "%q is neither true nor false", v.Text)
}
