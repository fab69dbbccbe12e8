package world_test

import (
	"os"
	"testing"

	"github.com/ogkernel/ogkernel/internal/world"
)

// The file is the first release's snapshot of the sample world. Never change it.
func TestFormat1SnapshotStillOpens(t *testing.T) {
	snapshot, err := os.ReadFile("testdata/format1.ogsnapshot")
	must(t, err)
	must(t, world.Validate(snapshot))
	want, hero := sample(t, world.MinSize)
	w, _ := sample(t, world.MinSize)
	w.Despawn(hero)
	_, err = w.Load(snapshot)
	must(t, err)

	got, err := w.View().MarshalJSON()
	must(t, err)
	const contents = `{"tick":0,"resources":{"Rules":{"gravity":9.8}},"entities":[` +
		`{"id":"hero","name":"hero","components":{"Position":{"at":[0,0]},"Bag":{"open":false,"mood":"calm",` +
		`"items":[{"label":"rope","count":0,"tags":[3]}],"owner":null,"icon":""}}},` +
		`{"id":"secret","name":"secret","local":true,"components":{"og.Parent":{"entity":"hero"},"Marker":{}}}]}`
	if string(got) != contents {
		t.Errorf("it holds\n%s\nwant\n%s", got, contents)
	}
	if w.Hash() != want.Hash() {
		t.Error("its waiting event or its free handles were lost")
	}
}
