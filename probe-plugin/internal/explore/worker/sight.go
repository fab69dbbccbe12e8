package worker

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"

	"github.com/zeebo/xxh3"

	"github.com/ogkernel/ogkernel/probe-plugin/internal/explore/job"
)

// maxFactItems is how many items of a list among the facts are variables of their own.
const maxFactItems = 8

// sight is what a worker saw in one look at the game.
type sight struct {
	job.Scene
	variables map[string]job.Reading
	bodies    map[string]job.Point

	paused  bool
	gated   bool // a menu has the input
	widgets []widget
	texts   []string // in the UI
	nanFact string   // the path of a fact that is NaN
}

// since returns what has changed from an earlier sight.
func (s *sight) since(earlier *sight) job.Changes {
	return job.Changes{Variables: changes(earlier.variables, s.variables), Bodies: changes(earlier.bodies, s.bodies)}
}

// apart is since, but says how far each body is from where it was in the other.
func (s *sight) apart(other *sight) job.Changes {
	differences := s.since(other)
	for i := range differences.Bodies {
		body := &differences.Bodies[i]
		was := other.bodies[body.Name]
		body.Value.Present = body.Value.Present && was.Present
		for axis := range was.At {
			body.Value.At[axis] -= was.At[axis]
		}
	}
	return differences
}

func changes[V comparable](before, after map[string]V) (list []job.Change[V]) {
	var zero V
	for name, value := range after {
		if before[name] != value {
			list = append(list, job.Change[V]{Name: name, Value: value})
		}
	}
	for name, value := range before {
		if _, stays := after[name]; !stays && value != zero {
			list = append(list, job.Change[V]{Name: name})
		}
	}
	slices.SortFunc(list, func(a, b job.Change[V]) int { return cmp.Compare(a.Name, b.Name) })
	return list
}

// tally adds up the parts of a variable, in order.
type tally struct {
	sum    float64
	digest uint64
}

func (t *tally) number(x float64) {
	if math.Abs(x) <= math.MaxFloat32 { // and so not NaN
		t.sum += x
		t.mix(math.Float64bits(x + 0)) // adding turns -0 into 0
	} else {
		t.mix(math.MaxUint64)
	}
}

func (t *tally) mix(bits uint64) { t.digest = job.Mix(t.digest, bits) }

func (t *tally) reading() job.Reading {
	return job.Reading{Number: float32(t.sum), Digest: uint32(t.digest>>32) | 1}
}

func readingOf(x float64) job.Reading {
	var t tally
	t.number(x)
	return t.reading()
}

// pointAt keeps a NaN out, which would differ from itself.
func pointAt(at [3]float32) job.Point {
	if sum := float64(at[0] + at[1] + at[2]); math.IsNaN(sum) {
		return job.Point{}
	}
	return job.Point{At: at, Present: true}
}

// readFacts adds each fact as a variable.
func (s *sight) readFacts(facts json.RawMessage) {
	var decoded any
	if json.Unmarshal(facts, &decoded) == nil && decoded != nil { // a game need have none
		s.readFact("", decoded)
	}
}

func (s *sight) readFact(path string, value any) {
	below := func(key string) string {
		if path == "" {
			return key
		}
		return path + "." + key
	}
	var t tally
	switch value := value.(type) {
	case map[string]any:
		for _, key := range slices.Sorted(maps.Keys(value)) {
			s.readFact(below(key), value[key])
		}
		s.readFactBody(path, value)
		return
	case []any:
		for i, item := range value[:min(len(value), maxFactItems)] {
			s.readFact(below(strconv.Itoa(i)), item)
		}
		t = tally{sum: float64(len(value))}
		t.mix(xxh3.HashString(fmt.Sprint(value)))
	case float64:
		t.number(value)
		s.Lost = s.Lost || meansLost(lastWord(path), value)
	case bool:
		if value {
			t.sum = 1
		}
		t.mix(uint64(t.sum))
		s.Lost = s.Lost || meansLost(lastWord(path), t.sum)
	default:
		text := fmt.Sprint(value)
		if text == "NaN" {
			s.nanFact = cmp.Or(s.nanFact, path)
		}
		s.Lost = s.Lost || slices.Contains(lostWords, lastWord(text))
		t.mix(xxh3.HashString(text))
	}
	s.variables[job.FactPrefix+path] = t.reading()
}

func (s *sight) readFactBody(path string, object map[string]any) {
	x, hasX := object["x"].(float64)
	y, hasY := object["y"].(float64)
	z, hasZ := object["z"].(float64)
	if hasX && (hasY || hasZ) {
		s.bodies[job.FactPrefix+path] = pointAt([3]float32{float32(x), float32(y), float32(z)})
	}
}
