package aseprite

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"image/color"
	"slices"
	"time"

	"github.com/ogkernel/ogkernel/internal/asset/blend"
)

const (
	headerSize      = 128
	chunkHeaderSize = 6
	fileMagic       = 0xa5e0
	frameMagic      = 0xf1fa
)

// The kinds of chunk that are read. The rest have no bearing on an export.
const (
	oldPaletteChunk    = 0x0004
	oldestPaletteChunk = 0x0011
	layerChunk         = 0x2004
	celChunk           = 0x2005
	tagsChunk          = 0x2018
	paletteChunk       = 0x2019
	userDataChunk      = 0x2020
	sliceChunk         = 0x2022
	tilesetChunk       = 0x2023
)

var errShort = errors.New("the file ends early")

// parser holds what is needed only while a file is read.
type parser struct {
	*File
	layerOpacity bool // is valid, as it is not in old files
	palette      *palette
	newPalette   bool     // was seen, so the old kinds that come with it are ignored
	groups       []int    // round the last layer, outermost first
	annotated    *content // what user data would now belong to
	work         int
}

// Parse reads all of a file but its pixels. It keeps data.
func Parse(data []byte) (*File, error) {
	if !Is(data) {
		return nil, errors.New("this is not an Aseprite file")
	}
	r := &reader{data: data[6:]}
	count := r.word()
	p := parser{File: &File{Size: r.size(), tilesets: map[uint32]*tileset{}}, palette: &palette{}}
	bits, flags, speed := r.word(), r.dword(), r.word()
	r.skip(8)
	p.transparent = r.byte()
	p.depth = bits / 8
	p.layerOpacity = flags&1 != 0
	p.composeGroups = flags&2 != 0
	if bits != 8 && bits != 16 && bits != 32 || count == 0 {
		return nil, fmt.Errorf("it has %d frames of %d bits a pixel", count, bits)
	}
	r = &reader{data: data[headerSize:]}
	for i := range count {
		if err := p.frame(r, speed); err != nil {
			return nil, fmt.Errorf("frame %d: %w", i+1, err)
		}
	}
	for _, layer := range p.Layers {
		if layer.group && p.composeGroups {
			p.work += count * p.Size.X * p.Size.Y
		}
		if p.work > maxWork {
			break
		}
	}
	if p.work > maxWork {
		return nil, fmt.Errorf("its cels have more than %d pixels in all", maxWork)
	}
	return p.File, nil
}

func (p *parser) frame(file *reader, speed int) error {
	r := &reader{data: file.bytes(file.long() - 4)}
	magic, chunks, milliseconds := r.word(), r.word(), r.word()
	r.skip(2)
	chunks = cmp.Or(r.long(), chunks)
	if r.short {
		return errShort
	}
	if magic != frameMagic {
		return errors.New("it does not begin as a frame does")
	}
	p.Frames = append(p.Frames, Frame{Duration: time.Duration(cmp.Or(milliseconds, speed, 100)) * time.Millisecond})
	for range chunks {
		size, kind := r.long(), r.word()
		chunk := &reader{data: r.bytes(size - chunkHeaderSize)}
		err := p.chunk(kind, chunk)
		if r.short || chunk.short {
			return errShort
		}
		if err != nil {
			return err
		}
	}
	frame := &p.Frames[len(p.Frames)-1]
	frame.palette = p.palette
	slices.SortStableFunc(frame.cels, func(a, b *cel) int { return cmp.Compare(a.layer, b.layer) })
	return nil
}

func (p *parser) chunk(kind int, r *reader) error {
	switch kind {
	case layerChunk:
		return p.layer(r)
	case celChunk:
		return p.cel(r)
	case tilesetChunk:
		return p.tileset(r)
	case paletteChunk:
		return p.colors(r)
	case oldPaletteChunk, oldestPaletteChunk:
		p.oldColors(r, kind == oldestPaletteChunk)
	case tagsChunk:
		p.tags(r)
	case sliceChunk:
		p.slice(r)
	case userDataChunk:
		if hasText := r.dword()&1 != 0; hasText && p.annotated != nil {
			p.annotated.note = r.text()
		}
		p.annotated = nil
	}
	return nil
}

func (p *parser) layer(r *reader) error {
	const visible, background, reference = 1, 8, 64
	const group, tilemap = 1, 2
	p.annotated = nil
	flags, kind, level := r.word(), r.word(), r.word()
	r.skip(4)
	layer := Layer{
		parent:     -1,
		group:      kind == group,
		visible:    flags&visible != 0,
		background: flags&background != 0,
		reference:  flags&reference != 0,
		blend:      blend.Mode(r.word()),
		opacity:    r.byte(),
	}
	r.skip(3)
	layer.Name = r.text()
	if kind == tilemap {
		layer.tileset = r.dword()
	}
	if !p.layerOpacity || layer.background {
		layer.opacity = 255
	}
	if level > len(p.groups) || level > maxLevel || layer.blend > blend.Divide {
		return fmt.Errorf("layer %q has the blend mode %d, and is in %d groups", layer.Name, layer.blend, level)
	}
	p.groups = p.groups[:level]
	if level > 0 {
		layer.parent = p.groups[level-1]
	}
	if layer.group {
		p.groups = append(p.groups, len(p.Layers))
	}
	p.Layers = append(p.Layers, layer)
	return nil
}

func (p *parser) cel(r *reader) error {
	const raw, linked, compressed, tiles = 0, 1, 2, 3
	c := &cel{layer: r.word(), at: image.Pt(r.signed(), r.signed()), opacity: r.byte()}
	kind := r.word()
	c.z = r.signed()
	r.skip(5)
	if c.layer >= len(p.Layers) || p.Layers[c.layer].group {
		return fmt.Errorf("a cel is on layer %d, which cannot have one", c.layer)
	}
	switch kind {
	case linked:
		c.content = p.linked(r.word(), c.layer)
		if c.content == nil {
			return errors.New("a cel is linked to one that is not there")
		}
	case raw, compressed:
		c.content = &content{size: r.size(), compressed: kind == compressed}
		c.data = r.data
	case tiles:
		c.content = &content{size: r.size(), compressed: true}
		c.tiles = &tileFormat{r.word() / 8, r.dword(), r.dword(), r.dword(), r.dword()}
		r.skip(10)
		c.data = r.data
	default:
		return fmt.Errorf("a cel is of the unknown kind %d", kind)
	}
	p.annotated = c.content
	frame := &p.Frames[len(p.Frames)-1]
	frame.cels = append(frame.cels, c)
	return p.measure(c)
}

func (p *parser) linked(frame, layer int) *content {
	if frame >= len(p.Frames)-1 {
		return nil
	}
	cels := p.Frames[frame].cels
	i, found := slices.BinarySearchFunc(cels, layer, func(c *cel, layer int) int { return cmp.Compare(c.layer, layer) })
	if !found {
		return nil
	}
	return cels[i].content
}

// measure adds a cel to the work of drawing the file.
func (p *parser) measure(c *cel) error {
	pixels := c.size.X * c.size.Y
	if c.tiles != nil {
		set := p.tilesets[p.Layers[c.layer].tileset]
		if set == nil {
			return fmt.Errorf("the tiles of layer %q are not in the file", p.Layers[c.layer].Name)
		}
		if c.tiles.bytes < 1 || c.tiles.bytes > 4 {
			return fmt.Errorf("a tile map has %d bytes a cell", c.tiles.bytes)
		}
		pixels *= set.size.X * set.size.Y
	}
	if pixels > maxCelPixels {
		return fmt.Errorf("a cel has more than %d pixels", maxCelPixels)
	}
	p.work += pixels
	return nil
}

func (p *parser) tileset(r *reader) error {
	const external, embedded, zeroIsEmpty = 1, 2, 4
	p.annotated = nil
	id, flags := r.dword(), r.dword()
	set := &tileset{count: int(r.dword()), size: r.size(), zeroIsEmpty: flags&zeroIsEmpty != 0}
	r.skip(16)
	name := r.text()
	if flags&external != 0 {
		r.skip(8)
	}
	if flags&embedded == 0 {
		return nil
	}
	set.data = r.bytes(r.long())
	area := set.size.X * set.size.Y
	if area == 0 || max(set.count, 1) > maxCelPixels/area {
		return fmt.Errorf("tileset %q has %d tiles of %v pixels", name, set.count, set.size)
	}
	p.work += set.count * area
	p.tilesets[id] = set
	return nil
}

// changePalette gives the frames from this one on a palette of their own.
func (p *parser) changePalette() {
	changed := *p.palette
	p.palette = &changed
	p.annotated = nil
}

func (p *parser) colors(r *reader) error {
	p.changePalette()
	p.newPalette = true
	r.skip(4)
	first, last := r.dword(), r.dword()
	r.skip(8)
	if last >= maxColors {
		return fmt.Errorf("the palette has more than %d colours", maxColors)
	}
	for i := first; i <= last && !r.short; i++ {
		named := r.word()&1 != 0
		entry := color.NRGBA{R: r.byte(), G: r.byte(), B: r.byte(), A: r.byte()}
		if named {
			r.text()
		}
		if int(i) < len(p.palette) {
			p.palette[i] = entry
		}
	}
	return nil
}

func (p *parser) oldColors(r *reader, sixBits bool) {
	if p.newPalette {
		return
	}
	p.changePalette()
	channel := func() uint8 {
		v := r.byte()
		if sixBits {
			return v<<2 | v>>4
		}
		return v
	}
	index := uint8(0)
	for packets := r.word(); packets > 0 && !r.short; packets-- {
		index += r.byte()
		for range cmp.Or(int(r.byte()), 256) {
			p.palette[index] = color.NRGBA{R: channel(), G: channel(), B: channel(), A: 255}
			index++
		}
	}
}

func (p *parser) tags(r *reader) {
	p.annotated = nil
	count := r.word()
	r.skip(8)
	for ; count > 0 && !r.short; count-- {
		tag := Tag{From: r.word(), To: r.word(), Direction: int(r.byte()), Repeat: r.word()}
		r.skip(10)
		tag.Name = r.text()
		p.Tags = append(p.Tags, tag)
	}
}

func (p *parser) slice(r *reader) {
	const ninePatch, hasPivot = 1, 2
	p.annotated = nil
	count, flags := r.dword(), r.dword()
	r.skip(4)
	slice := Slice{Name: r.text()}
	for ; count > 0 && !r.short; count-- {
		key := SliceKey{Frame: r.long(), Bounds: r.rectangle()}
		if flags&ninePatch != 0 {
			key.Center = r.rectangle()
		}
		if flags&hasPivot != 0 {
			key.Pivot = &image.Point{X: r.long(), Y: r.long()}
		}
		slice.Keys = append(slice.Keys, key)
	}
	p.Slices = append(p.Slices, slice)
}
