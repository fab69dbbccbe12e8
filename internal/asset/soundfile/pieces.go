package soundfile

import (
	"cmp"
	"errors"
	"slices"
)

// Whole returns all of a file but the tags before it, which decoders stumble on.
func (h *Header) Whole(in *Reader) ([]byte, error) {
	file := in.append(nil, h.start, in.size)
	return file, in.err
}

// Index scans the file for the places where it can be cut.
func (h *Header) Index(in *Reader) (*Index, error) {
	x := h.index(in)
	if in.err == nil && len(x.marks) < 2 {
		return nil, errors.New("it has no samples")
	}
	return x, in.err
}

// Index cuts pieces out of a long file. Each is a small file of the same format, so a decoder that only takes
// whole files can stream.
type Index struct {
	marks []mark // in order; the last is the end of the sound
	// lapped says that decoding depends on what came before. A piece then begins early, its first frames are wrong
	// or missing, and its place is known by its end.
	lapped bool
	// wrap makes a file of the bytes from the first of some marks to the last.
	wrap func(body []byte, marks []mark) []byte
}

// mark is an offset at which a piece can begin or end, and how many frames come before it.
type mark struct{ offset, frame int64 }

// warmUp is the frames after which a decoder that began midway gives the right samples.
const warmUp = 24000

// Piece is a stretch of a sound, as a file.
type Piece struct {
	File   []byte
	Frames int64 // that it holds, or a few less

	first, end int64
	lapped     bool
}

// First is the frame of the whole sound that the piece begins with, given how many came out of it.
func (p Piece) First(decoded int) int64 {
	if p.lapped {
		return p.end - int64(decoded)
	}
	return p.first
}

// End is how many frames the file really has.
func (x *Index) End() int64 { return x.marks[len(x.marks)-1].frame }

// Piece returns a piece that holds the frames in a range, as far as the file has them.
func (x *Index) Piece(in *Reader, from, to int64) (Piece, error) {
	after := func(frame int64) int {
		i, _ := slices.BinarySearchFunc(x.marks, frame, func(m mark, frame int64) int {
			return cmp.Compare(m.frame, frame)
		})
		return i
	}
	last := min(max(after(to), 1), len(x.marks)-1)
	first := min(after(from+1)-1, last-1)
	if x.lapped {
		// With only its last page, an Ogg decoder could not tell how much of that is padding.
		first = min(after(from-warmUp+1)-1, last-2)
	}
	marks := x.marks[max(first, 0) : last+1]
	start := marks[0]
	end := marks[len(marks)-1]
	body := in.append(nil, start.offset, end.offset)
	if int64(len(body)) != end.offset-start.offset {
		return Piece{}, cmp.Or(in.err, errors.New("it has become shorter"))
	}
	return Piece{
		File:   x.wrap(body, marks),
		Frames: end.frame - start.frame,
		first:  start.frame,
		end:    end.frame,
		lapped: x.lapped,
	}, nil
}
