package main

import (
	"cmp"
	"image"
	"image/color"
	"maps"
	"slices"
)

// paletted reduces a picture to its 256 commonest colours, counting near ones as one.
func paletted(picture image.Image) *image.Paletted {
	bounds := picture.Bounds()
	bins := make([]uint16, 0, bounds.Dx()*bounds.Dy())
	counts := map[uint16]int{}
	first := map[uint16]color.Color{}
	for y := bounds.Min.Y; y < bounds.Max.Y; y++ {
		for x := bounds.Min.X; x < bounds.Max.X; x++ {
			c := picture.At(x, y)
			r, g, b, _ := c.RGBA()
			bin := uint16(r>>11<<10 | g>>11<<5 | b>>11) // five bits of each
			bins = append(bins, bin)
			counts[bin]++
			if first[bin] == nil {
				first[bin] = c
			}
		}
	}
	commonestFirst := func(a, b uint16) int { return cmp.Or(counts[b]-counts[a], cmp.Compare(a, b)) }
	ranked := slices.SortedFunc(maps.Keys(counts), commonestFirst)
	out := image.NewPaletted(bounds, nil)
	for _, bin := range ranked[:min(len(ranked), 256)] {
		out.Palette = append(out.Palette, first[bin])
	}
	var index [1 << 15]uint8
	for _, bin := range ranked {
		index[bin] = uint8(out.Palette.Index(first[bin]))
	}
	for i, bin := range bins {
		out.Pix[i] = index[bin]
	}
	return out
}
