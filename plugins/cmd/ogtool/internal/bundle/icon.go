package bundle

import (
	"hash/crc32"
	"image"
	"image/color"
	"image/png"
	"os"
	"strings"

	"golang.org/x/image/draw"
	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"
	"golang.org/x/image/vector"

	"github.com/ogkernel/ogkernel/plugins/fault"
)

const (
	maxIconEdge  = 4096
	monogramEdge = 512
)

// loadIcon returns the picture that the manifest names, or else one made from the game's name.
func (j *Job) loadIcon() (image.Image, error) {
	path := j.Manifest.Game.Icon
	if path == "" {
		return monogram(j.Manifest.Game.Name), nil
	}
	refuse := func(err error) error {
		return fault.New("bundle-icon", "cannot read the icon: %w", err).At(path, 0).
			Fix("give game.icon the path of a PNG file, from the manifest")
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, refuse(err)
	}
	defer file.Close()
	if size, err := png.DecodeConfig(file); err == nil && max(size.Width, size.Height) > maxIconEdge {
		return nil, fault.New("bundle-icon", "the icon is %dx%d", size.Width, size.Height).At(path, 0).
			Fix("make it at most %d pixels across", maxIconEdge)
	}
	_, _ = file.Seek(0, 0) // if that fails, so does the decoding
	icon, err := png.Decode(file)
	if err != nil {
		return nil, refuse(err)
	}
	return icon, nil
}

// iconAt centres a picture in a square. One that is enlarged by a whole number keeps its pixels sharp.
func iconAt(icon image.Image, edge int) image.Image {
	size := icon.Bounds().Size()
	longer := max(size.X, size.Y)
	var scaler draw.Scaler = draw.CatmullRom
	if edge%longer == 0 {
		scaler = draw.NearestNeighbor
	}
	size = size.Mul(edge).Div(longer)
	corner := image.Pt(edge, edge).Sub(size).Div(2)
	square := image.NewRGBA(image.Rect(0, 0, edge, edge))
	scaler.Scale(square, image.Rectangle{Min: corner, Max: corner.Add(size)}, icon, icon.Bounds(), draw.Src, nil)
	return square
}

// monogram is a name's first letter, on a tile whose colour comes from the name.
func monogram(name string) image.Image {
	const near, middle, far = monogramEdge / 16, monogramEdge / 2, monogramEdge * 15 / 16
	icon := image.NewRGBA(image.Rect(0, 0, monogramEdge, monogramEdge))
	tile := vector.NewRasterizer(monogramEdge, monogramEdge)
	tile.MoveTo(middle, near)
	tile.CubeTo(far, near, far, near, far, middle)
	tile.CubeTo(far, far, far, far, middle, far)
	tile.CubeTo(near, far, near, far, near, middle)
	tile.CubeTo(near, near, near, near, middle, near)
	hash := crc32.ChecksumIEEE([]byte(name))
	shade := color.YCbCr{Y: 100, Cb: 80 + uint8(hash%96), Cr: 80 + uint8(hash/96%96)}
	tile.Draw(icon, icon.Rect, image.NewUniform(shade), image.Point{})

	bold, _ := opentype.Parse(gobold.TTF) // neither can fail for this font
	face, _ := opentype.NewFace(bold, &opentype.FaceOptions{Size: monogramEdge * 0.65, DPI: 72})
	letter := []rune(strings.ToUpper(name))[0]
	if box, _, ok := face.GlyphBounds(letter); ok {
		dot := fixed.P(middle, middle).Sub(box.Min.Add(box.Max).Div(fixed.I(2)))
		pen := font.Drawer{Dst: icon, Src: image.White, Face: face, Dot: dot}
		pen.DrawString(string(letter))
	}
	return icon
}
