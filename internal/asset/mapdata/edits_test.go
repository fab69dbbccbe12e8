package mapdata_test

import (
	"image"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/ogkernel/ogkernel/internal/asset/mapdata"
	"github.com/ogkernel/ogkernel/plugins/scene"
)

// However the list changes between turns, the index says what a search from the list's end does.
func TestTheIndexFollowsItsList(t *testing.T) {
	coordinate := rapid.SampledFrom([]int32{-17, 0, 1, 1000})
	edit := rapid.Custom(func(t *rapid.T) scene.TileEdit {
		return scene.TileEdit{
			Layer: rapid.Int32Range(0, 1).Draw(t, "layer"),
			X:     coordinate.Draw(t, "x"),
			Y:     coordinate.Draw(t, "y"),
			Tile:  rapid.Uint32Range(0, 9).Draw(t, "tile"),
		}
	})
	rapid.Check(t, func(t *rapid.T) {
		var m mapdata.Map
		layer := &mapdata.Layer{}
		m.AddLayer(layer)
		layer.Set(1, 1, 7)
		var list []scene.TileEdit
		for turn := range uint64(8) {
			kept := rapid.IntRange(0, len(list)).Draw(t, "kept")
			list = append(list[:kept], rapid.SliceOfN(edit, 0, 6).Draw(t, "more")...)
			index := m.Edits(1, turn+1, list)
			x, y := coordinate.Draw(t, "x"), coordinate.Draw(t, "y")
			want := layer.At(int(x), int(y))
			for _, e := range list {
				if e.Layer == 0 && e.X == x && e.Y == y {
					want = mapdata.GID(e.Tile)
				}
			}
			if got := index.At(list, layer, int(x), int(y)); got != want {
				t.Fatalf("cell %d,%d holds %d, want %d", x, y, got, want)
			}
			chunks := index.AppendChunks(nil, layer, image.Rect(-20, -20, int(x)+1, int(y)+1))
			if want != 0 && !slices.Contains(chunks, mapdata.ChunkOf(int(x), int(y))) {
				t.Fatalf("cell %d,%d is in none of %v", x, y, chunks)
			}
		}
	})
}
