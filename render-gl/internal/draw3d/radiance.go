package draw3d

import (
	"math"

	"github.com/ogkernel/ogkernel/plugins/asset/hdr"
	"github.com/ogkernel/ogkernel/plugins/geom"
)

// gradient is a sky that changes only with height.
func gradient(zenith, horizon, ground geom.Vec3) *hdr.Image {
	img := &hdr.Image{Width: 64, Height: 128}
	for y := range img.Height {
		height := geom.Cos(math.Pi * (float32(y) + 0.5) / float32(img.Height))
		color := horizon.Lerp(ground, geom.Smoothstep(0, 0.3, -height))
		if height > 0 {
			color = zenith.Lerp(horizon, geom.Pow(1-height, 4))
		}
		for range img.Width {
			img.Pixels = append(img.Pixels, color)
		}
	}
	return img
}

// harmonics projects a sky onto nine spherical harmonics and convolves them with a
// cosine (Ramamoorthi and Hanrahan). Every constant is folded in, so that the shader
// only multiplies them by the polynomials below.
func harmonics(img *hdr.Image) (sums [9]geom.Vec4) {
	weights := [9]float32{1, 2, 2, 2, 15.0 / 4, 15.0 / 4, 5.0 / 16, 15.0 / 4, 15.0 / 16}
	turns := make([]geom.Vec2, img.Width)
	for x := range turns {
		turns[x] = geom.Direction(geom.Tau * ((float32(x)+0.5)/float32(img.Width) - 0.5))
	}
	for y := range img.Height {
		top := math.Pi * float32(y) / float32(img.Height)
		bottom := math.Pi * float32(y+1) / float32(img.Height)
		sin, cos := geom.Sincos((top + bottom) / 2)
		share := (geom.Cos(top) - geom.Cos(bottom)) / 2 / float32(img.Width) // of the sphere, for each pixel
		var row [9]geom.Vec3
		for x, color := range img.Pixels[y*img.Width:][:img.Width] {
			d := geom.V3(sin*turns[x].Y, cos, -sin*turns[x].X)
			for i, basis := range [9]float32{
				1, d.Y, d.Z, d.X, d.X * d.Y, d.Y * d.Z, 3*d.Z*d.Z - 1, d.X * d.Z, d.X*d.X - d.Y*d.Y,
			} {
				row[i] = row[i].AddScaled(color, basis)
			}
		}
		for i := range sums {
			sums[i] = sums[i].Add(row[i].Scale(share * weights[i]).Vec4(0))
		}
	}
	return sums
}

// halves converts light to opaque 16-bit floats.
func halves(pixels []geom.Vec3) [][4]uint16 {
	half := func(x float32) uint16 {
		// Scaling by 2^-112 moves the exponent to a half's bias, subnormals included.
		return uint16((math.Float32bits(geom.Clamp(x, 0, 65000)*0x1p-112) + 0x1000) >> 13)
	}
	out := make([][4]uint16, len(pixels))
	for i, p := range pixels {
		out[i] = [4]uint16{half(p.X), half(p.Y), half(p.Z), 0x3c00}
	}
	return out
}
