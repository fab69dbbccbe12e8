package dragonbones

import (
	"cmp"
	"errors"
	"image"
	"io/fs"
	"path"
	"strconv"
	"strings"

	"github.com/ogkernel/ogkernel/internal/asset/assetfile"
	"github.com/ogkernel/ogkernel/plugins/asset"
	"github.com/ogkernel/ogkernel/plugins/geom"
)

// texture is one picture of an atlas.
type texture struct {
	rawTexture
	image string  // the atlas picture's path
	texel float32 // the rig's pixels in one of the atlas
}

// readAtlases reads "NAME_tex.json" or, for a rig that takes several, "NAME_tex_0.json" and those after it.
func (l *loader) readAtlases(fsys fs.FS) error {
	extension := path.Ext(l.name)
	stem := strings.TrimSuffix(l.name, extension)
	if n := len(stem) - len("_ske"); n >= 0 && strings.EqualFold(stem[n:], "_ske") {
		stem = stem[:n]
	}
	l.textures = map[string]texture{}
	single := l.readAtlas(fsys, stem+"_tex", extension)
	if !errors.Is(single, fs.ErrNotExist) {
		return single
	}
	for page := range maxAtlases {
		err := l.readAtlas(fsys, stem+"_tex_"+strconv.Itoa(page), extension)
		switch missing := errors.Is(err, fs.ErrNotExist); {
		case missing && page == 0:
			return single
		case missing:
			return nil
		case err != nil:
			return err
		}
	}
	return nil
}

func (l *loader) readAtlas(fsys fs.FS, stem, extension string) error {
	name := stem + extension
	var atlas rawAtlas
	err := assetfile.ReadJSON(fsys, name, &atlas)
	if errors.Is(err, fs.ErrNotExist) && extension != ".json" {
		return l.readAtlas(fsys, stem, ".json") // the skeleton's alone is in capitals
	} else if err != nil {
		return err
	}
	picture, err := asset.Resolve(name, cmp.Or(atlas.ImagePath, path.Base(stem)+".png"))
	l.rig.Images = append(l.rig.Images, picture)
	for _, raw := range atlas.SubTexture {
		l.textures[raw.Name] = texture{raw, picture, 1 / cmp.Or(atlas.Scale.value, 1)}
	}
	return err
}

func (t *texture) source() image.Rectangle {
	corner := image.Pt(t.X.whole(0), t.Y.whole(0))
	return image.Rect(0, 0, t.Width.whole(0), t.Height.whole(0)).Add(corner)
}

// upright takes the unit square of the source to that of the picture as it was before the atlas rotated it.
func (t *texture) upright() geom.Affine {
	if t.Rotated.value {
		return geom.Affine{X: geom.V2(0, -1), Y: geom.V2(1, 0), Origin: geom.V2(0, 1)}
	}
	return geom.AffineIdentity()
}

// place takes the unit square of the source to a display's space, whose origin is at a pivot of the whole picture.
func (t *texture) place(pivot geom.Vec2) geom.Affine {
	size := geom.V2(t.Width.value, t.Height.value)
	if t.Rotated.value {
		size = geom.V2(size.Y, size.X)
	}
	whole := cmp.Or(geom.V2(t.FrameWidth.value, t.FrameHeight.value), size)
	corner := whole.Mul(pivot).Add(geom.V2(t.FrameX.value, t.FrameY.value)).Neg()
	up := geom.V2(t.texel, -t.texel)
	return geom.AffineTRS(corner.Mul(up), 0, size.Mul(up)).Mul(t.upright())
}
