package ui

import (
	"fmt"
	"testing"

	"github.com/ogkernel/ogkernel/plugins/world"
)

// longList has rows that each have a text of their own, and a field, which looks itself up in the last tick's tree.
func longList(tb testing.TB, rows int) *rig {
	names := make([]string, rows)
	for i := range names {
		names[i] = fmt.Sprint("The item in row ", i)
	}
	var note world.Text
	r := newRigWithMemory(tb, 32<<20, "", func(f *Frame) {
		f.Dialog("bag", "Bag", func() {
			f.Size(300, 400).List("rows", func() {
				for _, name := range names {
					f.Button(name, name)
					f.Field("note", "Note", &note)
				}
			})
		})
	})
	r.tick()
	return r
}

// Shaping allocates, so a tick that does not has shaped nothing.
func TestALongListIsShapedOnce(t *testing.T) {
	r := longList(t, 1500)
	if n := testing.AllocsPerRun(2, func() { r.tick() }); n != 0 {
		t.Errorf("a tick allocates %v times", n)
	}
}

func TestTextsThatComeAndGoAreForgotten(t *testing.T) {
	count := 0
	r := newRig(t, "", func(f *Frame) { f.Labelf("%d", count) })
	for count = range 2 * spareSizes {
		r.tick()
	}
	if n := len(r.frame.layout.texts.sizes); n > spareSizes+8 {
		t.Errorf("it keeps %d sizes for one label", n)
	}
}

func BenchmarkListRows(b *testing.B) {
	for _, rows := range []int{500, 5000} {
		b.Run(fmt.Sprint(rows), func(b *testing.B) {
			r := longList(b, rows)
			for b.Loop() {
				r.tick()
			}
			b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*rows), "ns/row")
		})
	}
}
