package draco_test

import (
	"encoding/json"
	"errors"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/ogkernel/ogkernel/internal/asset/draco"
)

const roomy = 1 << 24

func read(t testing.TB, name string) []byte {
	t.Helper()
	data, err := os.ReadFile(name)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func fixtures(t testing.TB) []string {
	t.Helper()
	names, _ := filepath.Glob("testdata/*.drc")
	if len(names) < 7 {
		t.Fatalf("there are only %d fixtures", len(names))
	}
	return names
}

// Beside each fixture is what the format's reference decoder makes of it, down to the order of the points.
func TestMeshesAreThoseOfTheReferenceDecoder(t *testing.T) {
	for _, name := range fixtures(t) {
		var want struct {
			Indices    []uint32
			Attributes map[int][]float32
		}
		if err := json.Unmarshal(read(t, strings.TrimSuffix(name, "drc")+"json"), &want); err != nil {
			t.Fatal(err)
		}
		got, err := draco.Decode(read(t, name), roomy)
		if err != nil {
			t.Errorf("%s: %v", name, err)
			continue
		}
		if !slices.Equal(got.Indices, want.Indices) {
			t.Errorf("%s has other indices", name)
		}
		near := func(a, b float32) bool { return math.Abs(float64(a-b)) < 1e-5 }
		for id, values := range want.Attributes {
			if !slices.EqualFunc(got.Attributes[id].Values, values, near) {
				t.Errorf("%s has other values in attribute %d", name, id)
			}
		}
	}
}

func TestAMeshPastTheLimitIsRefused(t *testing.T) {
	if _, err := draco.Decode(read(t, "testdata/closed-best.drc"), 100); !errors.Is(err, draco.ErrTooLarge) {
		t.Errorf("got %v", err)
	}
}

func TestNoChangedByteBreaksTheDecoder(t *testing.T) {
	for _, name := range []string{"closed-best", "holes-usual", "sequential"} {
		data := read(t, "testdata/"+name+".drc")
		for i := range data {
			changed := slices.Clone(data)
			changed[i] ^= 1 << (i % 8)
			decodesOrIsRefused(t, changed)
			if _, err := draco.Decode(data[:i], roomy); err == nil {
				t.Fatalf("%s decodes when cut to %d bytes", name, i)
			}
		}
	}
}

func FuzzDecode(f *testing.F) {
	for _, name := range fixtures(f) {
		f.Add(read(f, name))
	}
	f.Fuzz(decodesOrIsRefused)
}

func decodesOrIsRefused(t *testing.T, data []byte) {
	mesh, err := draco.Decode(data, 1<<16)
	if err != nil {
		return
	}
	if len(mesh.Indices) > 0 && int(slices.Max(mesh.Indices)) >= mesh.Points {
		t.Fatal("an index is past the points")
	}
	for _, a := range mesh.Attributes {
		if len(a.Values) != a.Width*mesh.Points {
			t.Fatalf("%d values for %d points", len(a.Values), mesh.Points)
		}
	}
}
