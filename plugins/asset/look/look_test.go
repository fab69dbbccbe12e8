package look_test

import (
	"bytes"
	"image"
	"image/png"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/ogkernel/ogkernel/plugins/asset"
	"github.com/ogkernel/ogkernel/plugins/asset/look"
	"github.com/ogkernel/ogkernel/plugins/fault"
	"github.com/ogkernel/ogkernel/plugins/geom"
)

func load(text, paletteName, palette string) (*look.Look, error) {
	return look.Looks.Load(asset.NewStore(fstest.MapFS{
		"looks/a.toml": {Data: []byte(text)},
		paletteName:    {Data: []byte(palette)},
	}), "looks/a.toml")
}

func TestEveryKindOfPalette(t *testing.T) {
	var picture bytes.Buffer
	if err := png.Encode(&picture,
		&image.NRGBA{Pix: []byte{255, 0, 16, 255, 9, 9, 9, 0, 0, 32, 0, 255}, Stride: 12, Rect: image.Rect(0, 0, 3,
			1)}); err != nil {
		t.Fatal(err)
	}
	for name, file := range map[string]string{
		"p.hex": "\ufeffFF0010\r\n\r\n#002000\r\nff0010\r\n",
		"p.GPL": "GIMP Palette\nName: Two\n# notes\n255   0  16\tRed\n  0 032   0 Green\n",
		"p.png": picture.String(),
	} {
		l, err := load("pixel = 4\ndither = 0.5\npalette = '../"+name+"'", name, file)
		if err != nil || l.Pixel != 4 || l.Dither != 0.5 ||
			!slices.Equal(l.Palette, look.Palette{geom.Hex(0xff0010), geom.Hex(0x002000)}) {
			t.Errorf("%s gives %+v, %v", name, l, err)
		}
	}
}

// The files in testdata are what users have stored, so they are never to be changed.
func TestFormat1LookAndPalette(t *testing.T) {
	got, err := look.Looks.Load(asset.NewStore(os.DirFS("testdata")), "format1.toml")
	want := &look.Look{
		Pixel:        4,
		Palette:      look.Palette{geom.Hex(0x102030), geom.Hex(0xffcc00)},
		Dither:       0.5,
		Toon:         3,
		Outline:      2,
		OutlineColor: geom.Hex(0x201828),
	}
	if err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, %v", got, err)
	}
	if _, err := load("version = 2\nglow = 1", "p.hex", ""); fault.Code(err) != "asset-version" ||
		len(fault.List(err)) != 1 {
		t.Errorf("a newer look gives %v", err)
	}
}

func TestAllFaultsComeAtOnce(t *testing.T) {
	_, err := load("dither = 2\ntoon = 99\npixle = 2\npalette = 'p.hex'", "looks/p.hex", "000000\nteal")
	for _, want := range []string{
		"a.toml:1: look-range", "a.toml:2: look-range", "a.toml:3: ", "p.hex:2: palette-color",
	} {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("no %q in %v", want, err)
		}
	}
}

func FuzzLoad(f *testing.F) {
	f.Add("toon = 3\npalette = 'p.gpl'", "GIMP Palette\n1 2 3")
	f.Fuzz(func(t *testing.T, text, palette string) {
		l, err := load(text, "looks/p.gpl", palette)
		if err != nil && fault.Code(err) == "" || err == nil && len(l.Palette) > 256 {
			t.Errorf("got %+v, %v", l, err)
		}
	})
}
