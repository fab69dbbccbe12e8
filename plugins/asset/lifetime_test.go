package asset_test

import (
	"fmt"
	"io/fs"
	"testing"
	"testing/fstest"

	"github.com/ogkernel/ogkernel/plugins/asset"
)

// heavy claims 15 MiB without taking them.
type heavy struct{ text string }

func (*heavy) MemorySize() int { return 15 << 20 }

// gallery is 30 heavy files, and counts how often they are loaded.
type gallery struct {
	files  fstest.MapFS
	store  *asset.Store
	loader *asset.Loader[*heavy]
	loads  int
}

func newGallery() *gallery {
	g := &gallery{files: fstest.MapFS{}}
	for i := range 30 {
		g.files[fmt.Sprint(i)] = &fstest.MapFile{Data: fmt.Append(nil, "file ", i)}
	}
	g.store = asset.NewStore(g.files)
	g.loader = asset.NewLoader(func(fsys fs.FS, path string) (*heavy, error) {
		g.loads++
		data, err := asset.Read(fsys, path)
		return &heavy{string(data)}, err
	})
	return g
}

func (g *gallery) show(frames int, files ...int) {
	for range frames {
		for _, i := range files {
			_, _ = g.loader.Load(g.store, fmt.Sprint(i))
		}
		g.store.Sweep()
	}
}

func (g *gallery) held() (files []int) {
	for i := range 30 {
		if g.store.Holds(asset.IDOf(fmt.Sprint(i))) {
			files = append(files, i)
		}
	}
	return files
}

func TestIdleAssetsKeepToTheBudgetAndComeBack(t *testing.T) {
	g := newGallery()
	for i := range 30 {
		g.show(15, i)
	}
	// 128 MiB is eight of them, besides the one in use.
	if got := fmt.Sprint(g.held()); got != "[21 22 23 24 25 26 27 28 29]" {
		t.Errorf("holds %s", got)
	}
	if status, _ := g.store.Status(asset.IDOf("3")); status != asset.Loaded {
		t.Errorf("a freed asset is %v, which a game could notice", status)
	}
	if changed := g.store.Invalidate("4"); len(changed) != 1 {
		t.Error("a freed asset's change went unreported")
	}
	if back, err := g.loader.Load(g.store, "3"); err != nil || back.text != "file 3" {
		t.Errorf("came back as %v, %v", back, err)
	}
	g.show(4100, 29)
	if got := fmt.Sprint(g.held()); got != "[29]" {
		t.Errorf("a minute later it holds %s", got)
	}
}

func TestAssetsInUseStayWhateverTheyWeigh(t *testing.T) {
	g := newGallery()
	g.show(100, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11)
	if g.loads != 12 {
		t.Errorf("%d loads of 12 files", g.loads)
	}
}

func TestTheLastGoodValueOfABrokenFileIsNeverFreed(t *testing.T) {
	g := newGallery()
	g.show(1, 0)
	delete(g.files, "0")
	g.store.Invalidate("0")
	g.show(1, 0)
	g.show(4100, 1)
	if last, err := g.loader.Load(g.store, "0"); err == nil || last.text != "file 0" {
		t.Errorf("got %v, %v", last, err)
	}
}

func TestAnAssetIsWeighedThroughItsPointers(t *testing.T) {
	type node struct {
		parts map[string][]float32
		next  *node
	}
	for _, floats := range []int{1000, 1 << 18} {
		loader := asset.NewLoader(func(fs.FS, string) (*node, error) {
			ring := &node{next: &node{parts: map[string][]float32{"a": make([]float32, floats)}}}
			ring.next.next = ring
			return ring, nil
		})
		store := asset.NewStore(fstest.MapFS{})
		_, _ = loader.Load(store, "ring")
		for range 4100 {
			store.Sweep()
		}
		if held, small := store.Holds(asset.IDOf("ring")), 4*floats < 1<<20; held != small {
			t.Errorf("%d floats: held is %v", floats, held)
		}
	}
}
