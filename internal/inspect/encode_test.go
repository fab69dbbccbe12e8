package inspect

import (
	"math"
	"testing"
)

type (
	metres float32
	body   struct {
		Height metres `json:"height"`
		Mass   float64
	}
	// Stats is embedded under a name of its own.
	Stats struct{ Luck float64 }
	hero  struct {
		body
		Stats  `json:"stats"`
		Name   string  `json:"name,omitempty"`
		Secret float64 `json:"-"`
		Next   *hero   `json:"next,omitempty"`
		hidden int
	}
)

func TestFloatsThatAreNotFiniteLeaveTheirNeighboursAlone(t *testing.T) {
	nan := math.NaN()
	for want, value := range map[string]any{
		`"NaN"`:                        nan,
		`{"coins":3,"speed":"NaN"}`:    map[string]any{"coins": 3, "speed": float32(nan)},
		`{"7":[1.5,"+Inf","-Inf"]}`:    map[int][3]float64{7: {1.5, math.Inf(1), math.Inf(-1)}},
		`[{"height":"NaN","Mass":70}]`: []*body{{metres(nan), 70}},
		`{"height":2,"Mass":"NaN","stats":{"Luck":1},` +
			`"next":{"height":0,"Mass":0,"stats":{"Luck":"NaN"},"name":"b"}}`: &hero{
			body: body{2, nan}, Stats: Stats{1}, Secret: nan, Next: &hero{Name: "b", Stats: Stats{nan}}, hidden: 1,
		},
	} {
		if got, err := Encode(value); string(got) != want || err != nil {
			t.Errorf("got %s, %v; want %s", got, err, want)
		}
	}
}

func TestACycleIsStillAnError(t *testing.T) {
	loop := new(hero)
	loop.Next = loop
	if got, err := Encode(loop); err == nil {
		t.Errorf("got %s", got)
	}
	loop.Mass = math.NaN()
	if got, err := Encode(loop); err == nil {
		t.Errorf("with a NaN: got %s", got)
	}
}
