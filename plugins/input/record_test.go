package input

import (
	"bytes"
	"os"
	"reflect"
	"slices"
	"testing"
)

// Replays of rooms hold records, under the replay's version. Never change the file.
func TestFormat1Record(t *testing.T) {
	record, err := os.ReadFile("testdata/format1.record")
	if err != nil {
		t.Fatal(err)
	}
	want := []Entry{
		{Index: 2, X: 1, Y: -0.5, Pressed: true}, {Index: 3, Released: true},
		{Index: 1, OneShot: true, Data: []byte(`{"item":3}`)},
	}
	if got := slices.Collect(Entries(record)); !reflect.DeepEqual(got, want) {
		t.Errorf("it holds %+v", got)
	}
	var written []byte
	for _, e := range want {
		written = e.Append(written)
	}
	if !bytes.Equal(written, record) {
		t.Errorf("it is now written as %x", written)
	}
}
