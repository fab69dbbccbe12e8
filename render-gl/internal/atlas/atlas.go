// Package atlas packs pictures into the pages of one array texture, so that one draw call can show any of them.
//
// A quad names its picture by index, and a table tells the shader where that lies. So pictures can be
// moved at any time, and the pages follow what is in use as it grows and shrinks.
package atlas

import (
	"math"
	"math/bits"
	"slices"

	"github.com/ogkernel/ogkernel/internal/render/frame"
	"github.com/ogkernel/ogkernel/plugins/geom"
	"github.com/ogkernel/ogkernel/render-gl/internal/cache"
	"github.com/ogkernel/ogkernel/render-gl/internal/device"
)

const (
	smallestPage = 64
	usualPage    = 2048 // the largest that every device has; pages are larger only for a larger picture
)

// Atlas is the packed pictures on one device.
type Atlas struct {
	device device.Device
	pages  cache.Target
	places device.Table

	residents []resident // by the index of the picture
	count     int
	area      int // of their slots
	shelves   shelves
	mipmaps   bool

	arrivals []int // indices of the residents that have no slot yet
	table    []place
	stale    bool // the table has changed
}

type resident struct {
	picture *frame.Picture
	slot    slot
	normals *frame.Picture
}

// place is a picture's row of the table: where it lies, and where its normal map does, if it has one.
// Each is x plus 4096 times the page, y plus 4096 times the levels, the width and the height.
type place struct{ color, normals geom.Vec4 }

// New returns an empty atlas.
func New(d device.Device) *Atlas { return &Atlas{device: d, places: device.Table{Label: "Places"}} }

// Len is how many pictures it holds.
func (a *Atlas) Len() int { return a.count }

// Bytes is the size of its pages, without their mipmaps.
func (a *Atlas) Bytes() int { return 4 * a.pages.Width * a.pages.Height * a.pages.Layers }

// Views returns the pages and the table of places. They are zero while it is empty.
func (a *Atlas) Views() (pages, places device.View) { return a.pages.View, a.places.View }

// BeginFrame lets go of the pictures that are no longer among those in memory.
func (a *Atlas) BeginFrame(f *frame.Frame) {
	for index := range a.residents {
		r := &a.residents[index]
		if r.picture == nil || f.Holds(r.picture) {
			continue
		}
		a.shelves.free(r.slot)
		a.area -= r.slot.size.X * r.slot.size.Y
		a.count--
		*r = resident{}
	}
}

// Hold makes sure that the packed pictures among some are in the pages, with mipmaps if asked. Call it between passes.
func (a *Atlas) Hold(f *frame.Frame, indices []uint16, mipmaps bool) {
	for len(a.residents) < len(f.Pictures) {
		a.residents = append(a.residents, resident{})
	}
	a.arrivals = a.arrivals[:0]
	for _, index := range indices {
		a.admit(f.Pictures[index], f.Lighting.Normals[index])
	}
	mostlyEmpty := a.Bytes() > 4*usualPage*usualPage && 4*a.area < a.Bytes()/8
	if mipmaps && !a.mipmaps || mostlyEmpty || !a.placeArrivals() {
		a.mipmaps = a.mipmaps || mipmaps
		a.repack()
	}
	for _, index := range a.arrivals {
		a.upload(&a.residents[index])
	}
	if a.stale || len(a.arrivals) > 0 {
		a.writeTable()
	}
}

func (a *Atlas) admit(picture, normals *frame.Picture) {
	if !picture.Packed {
		return
	}
	r := &a.residents[picture.Index]
	if r.picture == nil {
		r.picture = picture
		r.slot.shape = shapeOf(picture.Size)
		a.area += r.slot.size.X * r.slot.size.Y
		a.count++
		a.arrivals = append(a.arrivals, int(picture.Index))
	}
	if r.normals != normals {
		r.normals = normals
		a.stale = true
	}
}

// placeArrivals reports whether there was room for all.
func (a *Atlas) placeArrivals() bool {
	slices.SortStableFunc(a.arrivals, func(i, j int) int {
		return a.residents[j].slot.size.Y - a.residents[i].slot.size.Y
	})
	for _, index := range a.arrivals {
		r := &a.residents[index]
		taken, ok := a.shelves.take(r.slot.shape)
		if !ok {
			return false
		}
		r.slot = taken
	}
	return true
}

// repack lays all pictures out afresh, in pages with room to spare, and leaves them all to be uploaded.
func (a *Atlas) repack() {
	side := smallestPage
	a.arrivals = a.arrivals[:0]
	for index, r := range a.residents {
		if r.picture != nil {
			a.arrivals = append(a.arrivals, index)
			side = max(side, r.slot.size.X, r.slot.size.Y)
		}
	}
	side = 1 << bits.Len(uint(side-1))
	for side < usualPage && side*side < 2*a.area {
		side *= 2
	}
	a.shelves = newShelves(side, math.MaxInt)
	a.placeArrivals()
	used := max(len(a.shelves.tops), 1)
	a.shelves.pages = used
	if side >= usualPage && 2*a.area > side*side {
		most := min(device.MaxResourceBytes/(4*side*side), a.device.Caps().MaxLayers)
		a.shelves.pages = max(min(used+(used+1)/2, most), used)
	}

	desc := device.TextureDesc{
		Label:  "Pages",
		Width:  side,
		Height: side,
		Shape:  device.Array,
		Layers: a.shelves.pages,
		Mips:   1,
	}
	if a.mipmaps {
		desc.Mips = device.MipCount(side, side)
	}
	if a.pages.Fit(a.device, desc) {
		a.blank()
	}
}

// blank clears new pages, so that a tape holds nothing undefined.
func (a *Atlas) blank() {
	zeros := make([]byte, 4*a.pages.Width*a.pages.Height)
	for i := range a.pages.Layers * a.pages.Mips {
		at := device.Region{Mip: i % a.pages.Mips, Layer: i / a.pages.Mips}
		a.device.WriteTexture(a.pages.Texture, at, zeros[:len(zeros)>>(2*at.Mip)])
	}
}

func (a *Atlas) upload(r *resident) {
	corner, size := r.slot.corner, r.slot.size
	texels := Premultiplied(r.picture.Pixels, size)
	for mip := 0; ; mip++ {
		at := device.Rect{X: corner.X, Y: corner.Y, Width: size.X, Height: size.Y}
		a.device.WriteTexture(a.pages.Texture, device.Region{Rect: at, Mip: mip, Layer: r.slot.page}, texels)
		if !a.mipmaps || mip == r.slot.levels {
			return
		}
		texels = halve(texels, size)
		corner = corner.Div(2)
		size = size.Div(2)
	}
}

func (a *Atlas) writeTable() {
	a.table = a.table[:0]
	for _, r := range a.residents {
		row := place{color: a.locate(r.picture), normals: a.locate(r.normals)}
		a.table = append(a.table, row)
	}
	a.places.Write(a.device, device.Bytes(a.table))
	a.stale = false
}

// locate is zero for a picture that it does not hold.
func (a *Atlas) locate(picture *frame.Picture) geom.Vec4 {
	if picture == nil || a.residents[picture.Index].picture != picture {
		return geom.Vec4{}
	}
	s := a.residents[picture.Index].slot
	if !a.mipmaps {
		s.levels = 0
	}
	x, y := s.corner.X+4096*s.page, s.corner.Y+4096*s.levels
	return geom.V4(float32(x), float32(y), float32(picture.Size.X), float32(picture.Size.Y))
}
