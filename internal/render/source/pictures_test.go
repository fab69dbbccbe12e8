package source

import (
	"image"
	"testing"
	"testing/fstest"

	"github.com/ogkernel/ogkernel/plugins/asset"
)

func TestAGeneratedPictureIsPackedUntilItFallsOutOfUse(t *testing.T) {
	pictures := NewPictures(NewAssets(asset.NewStore(fstest.MapFS{}), nil), 0)
	shown := image.NewNRGBA(image.Rect(0, 0, 8, 8))
	pictures.BeginFrame()
	kept := pictures.Generated(shown)
	dropped := pictures.Generated(image.NewNRGBA(image.Rect(0, 0, 16, 16)))
	if !kept.Packed || !dropped.Packed || kept.Index == dropped.Index {
		t.Fatalf("got %+v and %+v", kept, dropped)
	}
	for range 2 * generatedFrames {
		pictures.BeginFrame()
		if pictures.Generated(shown) != kept {
			t.Fatal("a picture in use was made again")
		}
		pictures.EndFrame()
	}
	all := pictures.EndFrame()
	if all[kept.Index] != kept || all[dropped.Index] != nil || pictures.packedBytes != 8*8*4 {
		t.Errorf("the frame holds %v, of %d bytes", all, pictures.packedBytes)
	}
}
