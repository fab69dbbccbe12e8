package stream

import (
	"errors"
	"io/fs"
	"strings"

	"github.com/ogkernel/ogkernel/internal/asset/model3d"
	"github.com/ogkernel/ogkernel/internal/asset/modelfile"
	"github.com/ogkernel/ogkernel/internal/asset/picture"
	"github.com/ogkernel/ogkernel/plugins/asset"
	"github.com/ogkernel/ogkernel/plugins/asset/gltf"
)

// sizes loads how many bytes an asset takes once it is decoded.
var sizes = asset.NewLoader(func(fsys fs.FS, path string) (int64, error) {
	if model3d.IsFile(path) {
		model, err := modelfile.Load(fsys, path)
		if err != nil {
			return 0, err
		}
		return modelSize(model), nil
	}
	if picture.ParseRef(path).File != path {
		size, err := asset.LoadImageSize(fsys, path)
		return 4 * int64(size.X) * int64(size.Y), err
	}
	data, err := asset.Read(fsys, path)
	if errors.Is(err, fs.ErrNotExist) && (strings.HasPrefix(path, "@") || asset.Ext(path) == "") {
		return 0, nil // the target of a camera or a video has no file
	}
	return decodedSize(data), err
})

// decodedSize is four bytes a pixel for a picture, and for any other file its length.
func decodedSize(file []byte) int64 {
	if opened, err := picture.Open("", file, ""); err == nil {
		return 4 * int64(opened.Size.X) * int64(opened.Size.Y)
	}
	return int64(len(file))
}

func modelSize(m *gltf.Model) (size int64) {
	for _, picture := range m.Images {
		size += int64(len(picture.Data)) + decodedSize(picture.Data)
	}
	numbers := 0
	seen := map[*gltf.Geometry]bool{}
	for _, mesh := range m.Meshes {
		for _, p := range mesh.Primitives {
			if seen[p.Geometry] {
				continue
			}
			seen[p.Geometry] = true
			numbers += len(p.Indices) + 3*(len(p.Positions)+len(p.Normals)) +
				4*(len(p.Tangents)+len(p.Colors)+len(p.Weights)) + 2*len(p.Joints)
			for _, uvs := range p.UVs {
				numbers += 2 * len(uvs)
			}
			for _, target := range p.Targets {
				numbers += 3 * (len(target.Positions) + len(target.Normals))
			}
		}
	}
	for _, clip := range m.Clips {
		for _, channel := range clip.Channels {
			numbers += len(channel.Times) + len(channel.Values)
		}
	}
	return size + 4*int64(numbers)
}
