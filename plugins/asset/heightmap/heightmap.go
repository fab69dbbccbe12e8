// Package heightmap reads grey pictures as ground. The game, its collisions and
// the renderer all take their heights from here, so they agree.
package heightmap

import (
	"bytes"
	"image"
	"image/png"
	"io/fs"

	"github.com/ogkernel/ogkernel/plugins/asset"
	"github.com/ogkernel/ogkernel/plugins/fault"
	"github.com/ogkernel/ogkernel/plugins/geom"
)

// Maps loads pictures.
var Maps = asset.NewLoader(load)

// Map is heights on a unit grid, from 0 for black to 1 for white. X runs along
// the picture's rows and Z down its columns. Each cell is two triangles that
// meet on the diagonal from (x+1, z) to (x, z+1).
type Map struct {
	Columns, Rows int
	Heights       []float32 // row by row
}

// decode leaves all but PNG files to package asset, since they have only 8 bits.
func decode(fsys fs.FS, name string) (image.RGBA64Image, error) {
	data, _ := asset.Read(fsys, name) // the other way reports what is wrong
	if decoded, err := png.Decode(bytes.NewReader(data)); err == nil {
		return decoded.(image.RGBA64Image), nil
	}
	return asset.LoadImage(fsys, name)
}

// load reads a picture, keeping all 16 bits if it has them. Of colours it takes the red.
func load(fsys fs.FS, name string) (*Map, error) {
	size, err := asset.LoadImageSize(fsys, name)
	if err != nil {
		return nil, err
	}
	if min(size.X, size.Y) < 2 {
		return nil, fault.New("heightmap-size", "the heightmap is %dx%d", size.X, size.Y).At(name, 0).
			Fix("give it at least 2 samples each way")
	}
	picture, err := decode(fsys, name)
	if err != nil {
		return nil, err
	}
	m := &Map{size.X, size.Y, make([]float32, size.X*size.Y)}
	for i := range m.Heights {
		m.Heights[i] = float32(picture.RGBA64At(i%size.X, i/size.X).R) / 0xffff
	}
	return m, nil
}

// At returns a sample, or the nearest one.
func (m *Map) At(x, z int) float32 {
	return m.Heights[geom.Clamp(x, 0, m.Columns-1)+geom.Clamp(z, 0, m.Rows-1)*m.Columns]
}

// Center is the middle of the grid.
func (m *Map) Center() geom.Vec2 { return geom.V2(float32(m.Columns-1), float32(m.Rows-1)).Scale(0.5) }

// Surface returns the height of the triangle over a point, and its rise for each
// unit along X and Z. Past the edge it takes the nearest point.
func (m *Map) Surface(x, z float32) (height float32, rise geom.Vec2) {
	x = geom.Clamp(x, 0, float32(m.Columns-1))
	z = geom.Clamp(z, 0, float32(m.Rows-1))
	i := min(geom.FloorInt(x), m.Columns-2)
	j := min(geom.FloorInt(z), m.Rows-2)
	u := x - float32(i)
	v := z - float32(j)
	right := m.At(i+1, j)
	down := m.At(i, j+1)
	if u+v <= 1 {
		near := m.At(i, j)
		return (1-u-v)*near + u*right + v*down, geom.V2(right-near, down-near)
	}
	far := m.At(i+1, j+1)
	return (u+v-1)*far + (1-v)*right + (1-u)*down, geom.V2(far-down, far-right)
}

// Rise returns a smooth slope at a sample: the mean over some samples to each side.
func (m *Map) Rise(x, z, reach int) geom.Vec2 {
	left := max(x-reach, 0)
	right := min(x+reach, m.Columns-1)
	up := max(z-reach, 0)
	down := min(z+reach, m.Rows-1)
	return geom.V2((m.At(right, z)-m.At(left, z))/float32(right-left), (m.At(x, down)-m.At(x, up))/float32(down-up))
}
