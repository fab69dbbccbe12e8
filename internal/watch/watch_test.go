package watch

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"
)

func TestFilesBehindLinksAreWatched(t *testing.T) {
	dir := t.TempDir()
	at := func(name string) string { return filepath.Join(dir, name) }
	err := errors.Join(
		os.MkdirAll(at("real/.shared"), 0o777),
		os.MkdirAll(at("real/v2"), 0o777),
		os.WriteFile(at("real/.shared/a.png"), nil, 0o666),
		os.WriteFile(at("real/v2/a.png"), nil, 0o666),
		os.Symlink("real", at("assets")),
		os.Symlink(".shared", at("real/art")),
		os.Symlink("art/a.png", at("real/hero.png")),
		os.Symlink(".", at("real/v2/loop")),
	)
	if err != nil {
		t.Fatal(err)
	}
	w, err := New(at("assets"))
	if err != nil {
		t.Fatal(err)
	}
	defer w.Close()
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	expect := func(failure error, want ...string) {
		t.Helper()
		if failure != nil {
			t.Fatal(failure)
		}
		for len(want) > 0 {
			change, ok := w.Next(ctx)
			if !ok {
				t.Fatalf("no change to %v was reported", want)
			}
			for _, path := range change.Paths {
				if name, inside := w.Inside(path); inside {
					want = slices.DeleteFunc(want, func(wanted string) bool { return wanted == name })
				}
			}
		}
	}
	expect(os.WriteFile(at("real/b.png"), nil, 0o666), "b.png")
	expect(os.WriteFile(at("real/.shared/a.png"), []byte{1}, 0o666), "art/a.png", "hero.png")
	expect(errors.Join(os.Remove(at("real/art")), os.Symlink("v2", at("real/art"))), "art/a.png", "hero.png")
	expect(os.WriteFile(at("real/v2/a.png"), []byte{2}, 0o666), "art/a.png", "hero.png", "v2/a.png")
}
