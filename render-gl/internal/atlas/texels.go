package atlas

import "image"

// Premultiplied returns a picture's texels with their colours scaled by their alpha, so that filtering
// leaves no dark fringe. Where the size is larger than the picture, its last column and row are repeated.
func Premultiplied(img *image.NRGBA, size image.Point) []byte {
	out := make([]byte, 4*size.X*size.Y)
	width, height := img.Rect.Dx(), img.Rect.Dy()
	for y := range size.Y {
		row := out[4*size.X*y:][:4*size.X]
		copy(row, img.Pix[img.Stride*min(y, height-1):][:4*width])
		for x := 0; x < 4*width; x += 4 {
			if alpha := uint(row[x+3]); alpha != 255 {
				row[x] = uint8((uint(row[x])*alpha + 127) / 255)
				row[x+1] = uint8((uint(row[x+1])*alpha + 127) / 255)
				row[x+2] = uint8((uint(row[x+2])*alpha + 127) / 255)
			}
		}
		for x := 4 * width; x < len(row); x += 4 {
			copy(row[x:], row[x-4:x])
		}
	}
	return out
}

// halve averages each square of four texels, in place. Both sides are even.
func halve(texels []byte, size image.Point) []byte {
	stride := 4 * size.X
	out := texels[:0]
	for y := 0; y < size.Y; y += 2 {
		top := texels[y*stride:][:stride]
		bottom := texels[(y+1)*stride:][:stride]
		for x := 0; x < stride; x += 8 {
			for i := x; i < x+4; i++ {
				out = append(out, uint8((uint(top[i])+uint(top[i+4])+uint(bottom[i])+uint(bottom[i+4])+2)/4))
			}
		}
	}
	return out
}
