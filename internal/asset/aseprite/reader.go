package aseprite

import (
	"encoding/binary"
	"image"
)

// reader takes little-endian values from the front of some bytes. Past their end it gives zeros, and is short.
type reader struct {
	data  []byte
	short bool
}

func (r *reader) bytes(n int) []byte {
	if n < 0 || n > len(r.data) {
		r.data = nil
		r.short = true
		return nil
	}
	taken := r.data[:n:n]
	r.data = r.data[n:]
	return taken
}

func (r *reader) skip(n int) { r.bytes(n) }

func (r *reader) number(size int) uint32 {
	var padded [4]byte
	copy(padded[:], r.bytes(size))
	return binary.LittleEndian.Uint32(padded[:])
}

func (r *reader) byte() uint8   { return uint8(r.number(1)) }
func (r *reader) word() int     { return int(r.number(2)) }
func (r *reader) signed() int   { return int(int16(r.number(2))) }
func (r *reader) dword() uint32 { return r.number(4) }
func (r *reader) long() int     { return int(int32(r.number(4))) }
func (r *reader) text() string  { return string(r.bytes(r.word())) }

func (r *reader) size() image.Point { return image.Pt(r.word(), r.word()) }

func (r *reader) rectangle() image.Rectangle {
	corner := image.Pt(r.long(), r.long())
	return image.Rectangle{Min: corner, Max: corner.Add(image.Pt(r.long(), r.long()))}
}
