package obj

import (
	"errors"
	"image"
	"image/color"
	"slices"

	"github.com/ogkernel/ogkernel/internal/asset/model3d"
	"github.com/ogkernel/ogkernel/plugins/asset"
	"github.com/ogkernel/ogkernel/plugins/geom"
)

// textureMap is a picture, and the options written before its name. Its Image is nil if there is none.
type textureMap struct {
	model3d.Texture
	strength float32 // of a bump map
}

// optionWords is how many words follow each option of a map, at most.
var optionWords = map[string]int{
	"-o": 3, "-s": 3, "-t": 3, "-mm": 2, "-bm": 1, "-boost": 1, "-texres": 1,
	"-blendu": 1, "-blendv": 1, "-cc": 1, "-clamp": 1, "-imfchan": 1, "-type": 1, "-colorspace": 1,
}

// parseTextureMap reads the options of a map, and returns what is left: a file name, which may have spaces.
func parseTextureMap(text string) (m textureMap, file string) {
	options := map[string][]float32{}
	for {
		option, rest := cutWord(text)
		if optionWords[option] == 0 {
			break
		}
		for i := range optionWords[option] {
			word, after := cutWord(rest)
			n, isNumber := parseNumber(word)
			if i > 0 && !isNumber {
				break
			}
			if option == "-clamp" && word == "on" {
				m.Sampler = model3d.Sampler{WrapU: model3d.Clamp, WrapV: model3d.Clamp}
			}
			options[option] = append(options[option], n)
			rest = after
		}
		text = rest
	}

	// The options count V upwards, and the model's coordinates count it down.
	scale := geom.V2(itemOr(options["-s"], 0, 1), itemOr(options["-s"], 1, 1))
	offset := geom.V2(itemOr(options["-o"], 0, 0), 1-scale.Y-itemOr(options["-o"], 1, 0))
	m.Transform = geom.AffineTRS(offset, 0, scale)
	m.strength = itemOr(options["-bm"], 0, 1)
	return m, text
}

var opaqueWhite = color.NRGBA{255, 255, 255, 255}

// merge returns a texture made of two maps, of which one may be absent and is then white. It is laid on the
// surface as the first of them is, and is as large as the larger.
func merge(a, b textureMap, mixer func(a, b *image.NRGBA) func(a, b color.NRGBA) color.NRGBA) model3d.Texture {
	texture := a.Texture
	if a.Image == nil {
		texture = b.Texture
	}
	texture.Image = model3d.DeriveImage(texture.Image.Name, func() (*image.NRGBA, error) {
		first, errA := a.pixels()
		second, errB := b.pixels()
		if err := errors.Join(errA, errB); err != nil {
			return nil, err
		}
		mix := mixer(first, second)
		out := image.NewNRGBA(first.Rect.Union(second.Rect))
		stretched := func(from *image.NRGBA, x, y int) color.NRGBA {
			return from.NRGBAAt(x*from.Rect.Dx()/out.Rect.Dx(), y*from.Rect.Dy()/out.Rect.Dy())
		}
		for y := range out.Rect.Dy() {
			for x := range out.Rect.Dx() {
				out.SetNRGBA(x, y, mix(stretched(first, x, y), stretched(second, x, y)))
			}
		}
		return out, nil
	})
	return texture
}

// pixels decodes the map afresh, so that only what is made of it stays in memory.
func (m textureMap) pixels() (*image.NRGBA, error) {
	if m.Image == nil {
		white := image.NewNRGBA(image.Rect(0, 0, 1, 1))
		white.SetNRGBA(0, 0, opaqueWhite)
		return white, nil
	}
	return asset.DecodeImage(m.Image.Name, m.Image.Data)
}

// withAlpha gives a colour map the alpha of another picture or, if that has none, its brightness.
func withAlpha(colors, alpha textureMap) model3d.Texture {
	if colors.Image == alpha.Image {
		return colors.Texture
	}
	return merge(colors, alpha, func(_, mask *image.NRGBA) func(c, a color.NRGBA) color.NRGBA {
		if mask.Opaque() {
			return func(c, a color.NRGBA) color.NRGBA { return color.NRGBA{c.R, c.G, c.B, a.R} }
		}
		return func(c, a color.NRGBA) color.NRGBA { return color.NRGBA{c.R, c.G, c.B, a.A} }
	})
}

// metallicRoughness packs two grey maps as glTF does.
func metallicRoughness(metal, rough textureMap) model3d.Texture {
	return merge(metal, rough, func(_, _ *image.NRGBA) func(m, r color.NRGBA) color.NRGBA {
		return func(m, r color.NRGBA) color.NRGBA { return color.NRGBA{G: r.G, B: m.B, A: 255} }
	})
}

// asNormals reads a bump map, which is heights if it is grey, and otherwise normals, as Blender writes them.
func asNormals(bump textureMap) model3d.Texture {
	texture := bump.Texture
	texture.Image = model3d.DeriveImage(bump.Image.Name, func() (*image.NRGBA, error) {
		picture, err := bump.pixels()
		if err != nil || !isGrey(picture) {
			return picture, err
		}
		return heightsToNormals(picture), nil
	})
	return texture
}

func isGrey(picture *image.NRGBA) bool {
	const noise = 8 // of lossy compression
	for pixel := range slices.Chunk(picture.Pix, 4) {
		if slices.Max(pixel[:3])-slices.Min(pixel[:3]) > noise {
			return false
		}
	}
	return true
}

// heightsToNormals takes white to be four texels above black.
func heightsToNormals(heights *image.NRGBA) *image.NRGBA {
	size := heights.Rect.Size()
	at := func(x, y int) float32 {
		return float32(heights.NRGBAAt((x+size.X)%size.X, (y+size.Y)%size.Y).R) * 4 / 255
	}
	encode := func(v float32) uint8 { return uint8(127.5*v + 128) }
	normals := image.NewNRGBA(heights.Rect)
	for y := range size.Y {
		for x := range size.X {
			n := geom.V3(at(x-1, y)-at(x+1, y), at(x, y+1)-at(x, y-1), 2).Normalize()
			normals.SetNRGBA(x, y, color.NRGBA{encode(n.X), encode(n.Y), encode(n.Z), 255})
		}
	}
	return normals
}
