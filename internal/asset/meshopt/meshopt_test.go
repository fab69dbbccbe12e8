package meshopt_test

import (
	"encoding/binary"
	"encoding/json"
	"os"
	"slices"
	"testing"

	"github.com/ogkernel/ogkernel/internal/asset/meshopt"
)

// fixture is a compressed view, and what the format's reference decoder makes of it.
type fixture struct {
	meshopt.View
	Packed, Plain []byte
}

func fixtures(t testing.TB) (all []fixture) {
	t.Helper()
	text, err := os.ReadFile("testdata/views.json")
	if err == nil {
		err = json.Unmarshal(text, &all)
	}
	if err != nil || len(all) < 12 {
		t.Fatalf("%d fixtures, %v", len(all), err)
	}
	return all
}

// withinOne compares elements of four integers, which the specification lets a filter round either way.
func withinOne(got, want []byte, stride int) bool {
	for i := 0; i < len(want); i += stride / 4 {
		difference := int16(int8(got[i] - want[i]))
		if stride == 8 {
			difference = int16(binary.LittleEndian.Uint16(got[i:]) - binary.LittleEndian.Uint16(want[i:]))
		}
		if difference < -1 || difference > 1 {
			return false
		}
	}
	return true
}

func TestViewsAreThoseOfTheReferenceDecoder(t *testing.T) {
	for i, f := range fixtures(t) {
		got, err := meshopt.Decode(f.Packed, f.View)
		exact := f.Filter == "NONE" || f.Filter == "EXPONENTIAL"
		if err != nil || exact && !slices.Equal(got, f.Plain) || !exact && !withinOne(got, f.Plain, f.Stride) {
			t.Errorf("view %d, %+v, differs: %v", i, f.View, err)
		}
	}
}

func TestAWrongLengthIsRefused(t *testing.T) {
	for _, f := range fixtures(t) {
		huge := f.View
		huge.Count = 3 << 40
		_, short := meshopt.Decode(f.Packed[:len(f.Packed)/2], f.View)
		_, many := meshopt.Decode(f.Packed, huge)
		if short == nil || many == nil {
			t.Errorf("%+v: cut in half, %v; with a huge count, %v", f.View, short, many)
		}
	}
}

func FuzzDecode(f *testing.F) {
	for _, v := range fixtures(f) {
		f.Add(v.Packed, v.Count, v.Stride, v.Mode, v.Filter)
	}
	f.Fuzz(func(t *testing.T, data []byte, count, stride int, mode, filter string) {
		out, err := meshopt.Decode(data, meshopt.View{Count: count, Stride: stride, Mode: mode, Filter: filter})
		if err == nil && len(out) != count*stride {
			t.Errorf("%d bytes for %d of %d", len(out), count, stride)
		}
	})
}
