package soundfile

import (
	"bytes"
	"math/bits"
)

// A FLAC file is blocks of metadata, of which the first is STREAMINFO, and then frames.
const (
	flacMagic        = "fLaC"
	flacInfoSize     = 34
	flacCommentBlock = 4
	flacLastBlock    = 0x80
	flacLengthMask   = 1<<36 - 1
	maxFLACHeader    = 16 // of a frame
)

var (
	flacHeaderCRC = newCRC(8, 0x07)
	flacFrameCRC  = newCRC(16, 0x8005)
)

func readFLAC(in *Reader, start int64) (Header, error) {
	info := in.append(nil, start+8, start+8+flacInfoSize)
	if len(info) < flacInfoSize {
		return Header{}, errCutOff
	}
	// 20 bits of rate, 3 of channels less one, 5 of depth, 36 of length.
	fields := be.Uint64(info[10:])
	h := Header{Info: Info{
		Format:   "flac",
		Rate:     int(fields >> 44),
		Channels: int(fields>>41&7) + 1,
		Frames:   int64(fields & flacLengthMask),
	}}
	h.Speakers = usualSpeakers[h.Channels]

	at := start + 4
	for last := false; !last; {
		block := in.peek(at, 4)
		if len(block) < 4 {
			break
		}
		kind := block[0]
		end := at + 4 + int64(be.Uint32(block)&0xffffff)
		if kind&^flacLastBlock == flacCommentBlock {
			h.readLoopComments(in.append(nil, at+4, end))
		}
		last = kind&flacLastBlock != 0
		at = end
	}
	h.index = func(in *Reader) *Index { return scanFLAC(in, at, info) }
	h.split = func(file []byte, s *Stream) error {
		s.Setup = [][]byte{info}
		return splitFLAC(file, scanFLAC(NewReader(file), at, info).marks, s)
	}
	if h.Frames == 0 { // an encoder that wrote to a pipe could not go back to say
		h.Frames = h.index(in).End()
	}
	return h, nil
}

// flacFrame is the header of a frame.
type flacFrame struct {
	bySample  bool // it is numbered by its first sample, rather than counted
	number    int64
	samples   int64
	numberEnd int // the offsets at which its number ends, and the header
	end       int
}

func parseFLACFrame(b []byte) (f flacFrame, ok bool) {
	if len(b) < 6 || b[0] != 0xff || b[1]&0xfe != 0xf8 {
		return f, false
	}
	var header [maxFLACHeader]byte
	copy(header[:], b)
	f.bySample = header[1]&1 != 0

	// The number is coded as UTF-8 is, in up to seven bytes.
	ones := min(bits.LeadingZeros8(^header[4]), 7)
	f.numberEnd = 4 + max(ones, 1)
	f.number = int64(header[4] & (0x7f >> ones))
	for _, more := range header[5:f.numberEnd] {
		f.number = f.number<<6 | int64(more&0x3f)
	}

	f.end = f.numberEnd
	switch code := header[2] >> 4; {
	case code == 0:
		return f, false
	case code == 1:
		f.samples = 192
	case code <= 5:
		f.samples = 144 << code
	case code == 6:
		f.samples = int64(header[f.end]) + 1
		f.end++
	case code == 7:
		f.samples = int64(be.Uint16(header[f.end:])) + 1
		f.end += 2
	default:
		f.samples = 1 << code
	}
	switch header[2] & 0xf { // some rates are spelt out
	case 12:
		f.end++
	case 13, 14:
		f.end += 2
	}
	f.end++ // the checksum
	return f, f.end <= len(b) && flacHeaderCRC.of(header[:f.end]) == 0
}

// scanFLAC marks every frame. Frames do not say how long they are, so it looks for the header with the next number.
func scanFLAC(in *Reader, at int64, info []byte) *Index {
	x := &Index{wrap: func(body []byte, marks []mark) []byte { return joinFLAC(info, body, marks) }}
	var frames, next int64
	for {
		ahead := in.peek(at, 4096)
		if len(ahead) == 0 {
			break
		}
		skip := bytes.IndexByte(ahead, 0xff) // with which a header begins
		if skip < 0 {
			skip = len(ahead)
		}
		if skip > 0 {
			at += int64(skip)
			continue
		}
		if f, ok := parseFLACFrame(ahead); ok && (f.number == next || len(x.marks) == 0) {
			x.marks = append(x.marks, mark{at, frames})
			frames += f.samples
			next = f.number + 1
			if f.bySample {
				next = f.number + f.samples
			}
		}
		at++
	}
	x.marks = append(x.marks, mark{in.size, frames})
	return x
}

// joinFLAC makes a file of some frames, numbered from 0, since a decoder begins by seeking there.
func joinFLAC(info, body []byte, marks []mark) []byte {
	first := marks[0]
	file := append([]byte(flacMagic), flacLastBlock, 0, 0, flacInfoSize)
	file = append(file, info[:10]...)
	file = be.AppendUint64(file, be.Uint64(info[10:])&^flacLengthMask|uint64(marks[len(marks)-1].frame-first.frame))
	file = append(file, make([]byte, 16)...) // no MD5 sum

	for i, m := range marks[:len(marks)-1] {
		frame := body[m.offset-first.offset : marks[i+1].offset-first.offset]
		f, ok := parseFLACFrame(frame)
		length := flacFrameLength(frame)
		if !ok || length < f.end+2 {
			break
		}
		number := int64(i)
		if f.bySample {
			number = m.frame - first.frame
		}
		at := len(file)
		file = append(file, frame[:4]...)
		file = appendFLACNumber(file, number)
		file = append(file, frame[f.numberEnd:f.end-1]...)
		file = append(file, byte(flacHeaderCRC.of(file[at:])))
		file = append(file, frame[f.end:length-2]...)
		file = be.AppendUint16(file, uint16(flacFrameCRC.of(file[at:])))
	}
	return file
}

// flacFrameLength finds where a frame's checksum comes out right, since tags may follow the last. It is 0 if nowhere.
func flacFrameLength(data []byte) (length int) {
	var sum uint32
	for i, b := range data {
		sum = flacFrameCRC.add(sum, b)
		if sum == 0 {
			length = i + 1
		}
	}
	return length
}

func appendFLACNumber(to []byte, n int64) []byte {
	if n < 0x80 {
		return append(to, byte(n))
	}
	more := (bits.Len64(uint64(n)) - 2) / 5 // each adds six bits, and takes one from the first byte
	to = append(to, byte(uint(0xff80)>>more)|byte(n>>(6*more)))
	for more > 0 {
		more--
		to = append(to, 0x80|byte(n>>(6*more))&0x3f)
	}
	return to
}
