package asset_test

import (
	"bytes"
	"image"
	"image/color"
	"image/png"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"testing"

	"github.com/ogkernel/ogkernel/plugins/asset"
	"github.com/ogkernel/ogkernel/plugins/fault"
	"github.com/ogkernel/ogkernel/plugins/plugintest"
)

var faint = color.NRGBA{R: 200, G: 100, B: 7, A: 3}

func encodePNG(t *testing.T, w, h int) []byte {
	t.Helper()
	var data bytes.Buffer
	if err := png.Encode(&data, image.NewPaletted(image.Rect(0, 0, w, h), color.Palette{faint})); err != nil {
		t.Fatal(err)
	}
	return data.Bytes()
}

func TestFaintPixelsKeepTheirColour(t *testing.T) {
	picture, err := asset.DecodeImage("misnamed.JPG", encodePNG(t, 3, 2))
	if err != nil || picture.NRGBAAt(2, 1) != faint {
		t.Errorf("got %v, %v", picture, err)
	}
}

func TestHugePictureIsRefused(t *testing.T) {
	if _, err := asset.DecodeImage("wide.png", encodePNG(t, asset.MaxImageSide+1, 1)); fault.Code(err) != "image-size" {
		t.Errorf("got %v", err)
	}
}

func TestCorpusPictures(t *testing.T) {
	corpus := plugintest.Corpus(t)
	fsys := os.DirFS(filepath.Join(corpus, "assets"))
	sources, err := asset.Read(fsys, "SOURCES.md")
	if err != nil {
		t.Fatal(err)
	}
	rows := regexp.MustCompile(
		"(?m)^\\| `(images/[^`]+g)`.*\\| (\\d+)x(\\d+),[^;|]*(?:; sum of R.G.B (\\d+)|; alpha sum (\\d+))?").
		FindAllStringSubmatch(string(sources), -1)
	if len(rows) < 17 {
		t.Fatalf("found only %d pictures", len(rows))
	}
	for _, row := range rows {
		picture, err := asset.LoadImage(fsys, row[1])
		if err != nil {
			t.Fatal(err)
		}
		got := []int{picture.Rect.Dx(), picture.Rect.Dy(), 0, 0}
		for i, b := range picture.Pix {
			got[2+i%4/3] += int(b)
		}
		for i, want := range row[2:] {
			if want != "" && want != strconv.Itoa(got[i]) {
				t.Errorf("%s: got %v, want %v", row[1], got, row[2:])
			}
		}
	}
}
