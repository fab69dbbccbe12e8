package hdr_test

import (
	"os"
	"slices"
	"testing"
	"testing/fstest"

	"github.com/ogkernel/ogkernel/plugins/asset"
	"github.com/ogkernel/ogkernel/plugins/asset/hdr"
	"github.com/ogkernel/ogkernel/plugins/fault"
	"github.com/ogkernel/ogkernel/plugins/geom"
	"github.com/ogkernel/ogkernel/plugins/plugintest"
)

func load(file string) (*hdr.Image, error) {
	return hdr.Images.Load(asset.NewStore(fstest.MapFS{"sky.hdr": {Data: []byte(file)}}), "sky.hdr")
}

const (
	header  = "#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n"
	encoded = header + "-Y 1 +X 8\n\x02\x02\x00\x08" + "\x88\x80" + "\x02\x40\x20\x86\x00" + "\x88\x00" + "\x88\x81"
)

func TestRows(t *testing.T) {
	red := geom.V3(1, 0, 0)
	for file, want := range map[string][]geom.Vec3{
		encoded: {{X: 1, Y: 0.5}, {X: 1, Y: 0.25}, red, red, red, red, red, red},
		header + "+Y 2 +X 1\n\x80\x00\x00\x81\xff\xff\xff\x00": {{}, red},
	} {
		if img, err := load(file); err != nil || !slices.Equal(img.Pixels, want) {
			t.Errorf("got %v, %v; want %v", img, err, want)
		}
	}
	for _, file := range []string{
		"PNG", encoded[:len(encoded)-1], header + "-Y 99999 +X 1\n", "#?RADIANCE\nFORMAT=32-bit_rle_xyze\n\n",
	} {
		if _, err := load(file); fault.Code(err) != "hdr-broken" {
			t.Errorf("%q gives %v", file, err)
		}
	}
}

func TestRealSky(t *testing.T) {
	root := plugintest.Corpus(t)
	img, err := hdr.Images.Load(asset.NewStore(os.DirFS(root)), "assets/images/kloppenheim_06_puresky_1k.hdr")
	if err != nil {
		t.Fatal(err)
	}
	var brightest float32
	for _, p := range img.Pixels {
		brightest = max(brightest, p.X, p.Y, p.Z)
	}
	if img.Width != 1024 || img.Height != 512 || img.Pixels[0] != geom.V3(53, 85, 145).Scale(1.0/256) ||
		brightest != 32.5 {
		t.Errorf("%dx%d, first %v, brightest %v", img.Width, img.Height, img.Pixels[0], brightest)
	}
}

func FuzzLoad(f *testing.F) {
	f.Add(encoded)
	f.Fuzz(func(t *testing.T, file string) {
		if img, err := load(file); err == nil && len(img.Pixels) != img.Width*img.Height {
			t.Errorf("%d pixels in %dx%d", len(img.Pixels), img.Width, img.Height)
		}
	})
}
