package savefile_test

import (
	"bytes"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/ogkernel/ogkernel/internal/world"
	"github.com/ogkernel/ogkernel/plugins/fault"
	"github.com/ogkernel/ogkernel/plugins/game/internal/savefile"
)

func sample(t testing.TB) (*savefile.Save, []byte) {
	w := world.New()
	if err := w.Format(make([]byte, world.MinSize)); err != nil {
		t.Fatal(err)
	}
	hero := w.Spawn(w.Named("hero"))
	save := &savefile.Save{
		About:    savefile.About{Version: 2, Game: "sample"},
		Snapshot: w.Snapshot(nil),
		Tunables: savefile.Tunables{
			FromFiles: map[string]savefile.EntitySet{"Hero.jump": savefile.EntitySet{}.With(hero)},
		},
		Assets: map[string][]byte{"@a.png": []byte("first"), "@b.png": []byte("second")},
	}
	file, err := savefile.Encode(save)
	if err != nil {
		t.Fatal(err)
	}
	return save, file
}

func TestDamageAnywhereIsRefusedOrHarmless(t *testing.T) {
	want, file := sample(t)
	for i := range file {
		if _, err := savefile.Decode(file[:i], 1<<20); fault.Code(err) != "save-corrupt" {
			t.Fatalf("cut at byte %d: %v", i, err)
		}
		flipped := bytes.Clone(file)
		flipped[i] ^= 1 << (i % 8)
		got, err := savefile.Decode(flipped, 1<<20)
		if err == nil && !cmp.Equal(got, want) || err != nil && fault.Code(err) == "" {
			t.Fatalf("a bit of byte %d gave %v: %s", i, err, cmp.Diff(want, got))
		}
	}
	if _, err := savefile.Decode(file, len(want.Snapshot)-1); fault.Code(err) != "world-full" {
		t.Errorf("a save larger than the world: %v", err)
	}
}

func FuzzDecode(f *testing.F) {
	_, file := sample(f)
	f.Add(file)
	f.Add([]byte("ogkernel save 1\n\x1f\x8b"))
	f.Fuzz(func(t *testing.T, file []byte) {
		if _, _, err := savefile.Preview(file); err != nil && fault.Code(err) == "" {
			t.Fatalf("an error without a code: %v", err)
		}
		save, err := savefile.Decode(slices.Clip(file), 1<<20)
		if (save == nil) == (fault.Code(err) == "") {
			t.Fatalf("got %v and %v", save, err)
		}
	})
}
