package asset_test

import (
	"errors"
	"io/fs"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"testing/fstest"

	"github.com/ogkernel/ogkernel/plugins/asset"
	"github.com/ogkernel/ogkernel/plugins/fault"
)

func TestOnePathOneID(t *testing.T) {
	id := asset.IDOf("art/hero.png")
	if asset.IDOf(`.\art\x\..\hero.png`) != id || asset.IDOf("art/Hero.png") == id || asset.IDOf("") != 0 {
		t.Error("ids do not follow cleaned paths")
	}
}

func TestPathsStayInside(t *testing.T) {
	if got, err := asset.Resolve("maps/a.tmx", `..\art\é x.png`); got != "art/é x.png" || err != nil {
		t.Errorf("got %q, %v", got, err)
	}
	for _, ref := range []string{"../../x.png", "/x.png", `C:\art\x.png`} {
		_, resolving := asset.Resolve("maps/a.tmx", ref)
		_, reading := asset.Read(fstest.MapFS{}, ref)
		if fault.Code(resolving) != "asset-outside" || fault.Code(reading) != "asset-outside" {
			t.Errorf("%s: got %v and %v", ref, resolving, reading)
		}
	}
}

func TestMissingFileSuggestsItsNeighbour(t *testing.T) {
	_, err := asset.Read(fstest.MapFS{"art/hero.PNG": {}}, "art/hero.png")
	if !errors.Is(err, fs.ErrNotExist) || !strings.HasPrefix(err.Error(), "art/hero.png: asset-missing") ||
		!strings.Contains(err.Error(), "hero.PNG") {
		t.Errorf("got %v", err)
	}
}

func TestBrokenThenFixedThenHalfWritten(t *testing.T) {
	good := encodePNG(t, 3, 2)
	files := fstest.MapFS{"a.png": {Data: []byte("not yet")}}
	store := asset.NewStore(files)
	id := store.Register("a.png")
	for _, step := range []struct {
		data    []byte
		status  asset.Status
		picture bool
	}{{[]byte("not yet"), asset.Failed, false}, {good, asset.Loaded, true}, {good[:len(good)/2], asset.Failed, true}} {
		files["a.png"].Data = step.data
		store.Invalidate("a.png")
		if status, _ := store.Status(id); status != asset.Unloaded {
			t.Errorf("before loading, the status is %v", status)
		}
		picture, err := asset.Images.Get(store, id)
		status, why := store.Status(id)
		if status != step.status || (picture != nil) != step.picture || !errors.Is(why, err) {
			t.Errorf("got %v (%v), picture %t; want %v, %t", status, why, picture != nil, step.status, step.picture)
		}
	}
}

func TestLoadsOnceUntilADependencyChanges(t *testing.T) {
	var loads atomic.Int32
	pointed := asset.NewLoader(func(fsys fs.FS, name string) ([]byte, error) {
		loads.Add(1)
		target, _ := asset.Read(fsys, name)
		return asset.Read(fsys, string(target))
	})
	files := fstest.MapFS{"link": {Data: []byte("target")}}
	store := asset.NewStore(files)
	id := store.Register("link")
	var group sync.WaitGroup
	for range 8 {
		group.Go(func() { _, _ = pointed.Get(store, id) })
	}
	group.Wait()
	if changed := store.Invalidate("other"); changed != nil || store.Version() != 0 || loads.Load() != 1 {
		t.Errorf("%d loads, and %v changed", loads.Load(), changed)
	}
	files["target"] = &fstest.MapFile{Data: []byte("here")}
	if changed := store.Invalidate("target"); !slices.Equal(changed, []asset.ID{id}) || store.Version() != 1 {
		t.Errorf("%v changed", changed)
	}
	if got, err := pointed.Get(store, id); string(got) != "here" || err != nil {
		t.Errorf("got %q, %v", got, err)
	}
	if n := testing.AllocsPerRun(10, func() { _, _ = pointed.Get(store, id) }); n != 0 {
		t.Errorf("a cached Get allocates %v times", n)
	}
}
