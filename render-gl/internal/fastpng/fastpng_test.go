package fastpng

import (
	"bytes"
	"image"
	"image/png"
	"testing"

	"pgregory.net/rapid"
)

func TestStandardDecoderReadsEveryPixelBack(t *testing.T) {
	var encoder Encoder // shared, so that stale buffers would show
	rapid.Check(t, func(t *rapid.T) {
		img := image.NewRGBA(image.Rect(0, 0, rapid.IntRange(1, 9).Draw(t, "w"), rapid.IntRange(1, 11).Draw(t, "h")))
		copy(img.Pix, rapid.SliceOfN(rapid.Byte(), len(img.Pix), len(img.Pix)).Draw(t, "pixels"))
		decoded, err := png.Decode(bytes.NewReader(encoder.Encode(img)))
		if err != nil {
			t.Fatal(err)
		}
		for i := 3; i < len(img.Pix); i += 4 {
			img.Pix[i] = 255
		}
		if got := decoded.(*image.RGBA); got.Rect != img.Rect || !bytes.Equal(got.Pix, img.Pix) {
			t.Fatalf("decoded %v, want %v", got, img)
		}
	})
}
