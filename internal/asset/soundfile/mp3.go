package soundfile

import "errors"

const (
	maxMP3Frame  = 1441 // bytes
	decoderDelay = 529  // the frames by which every decoder's output lags
)

// mp3Frame is the header of one MPEG layer III frame.
type mp3Frame struct {
	size, samples  int // in bytes, and per channel
	rate, channels int
	sideInfo       int // bytes between the header and a Xing tag
}

func parseMP3Frame(b []byte) (f mp3Frame, ok bool) {
	if len(b) < 4 || b[0] != 0xff || b[1]&0xe6 != 0xe2 {
		return f, false
	}
	version := b[1] >> 3 & 3
	bitrate := b[2] >> 4
	rate := b[2] >> 2 & 3
	if version == 1 || bitrate == 0 || bitrate == 15 || rate == 3 {
		return f, false
	}
	f.rate = [...]int{44100, 48000, 32000}[rate] / [...]int{0: 4, 2: 2, 3: 1}[version]
	f.channels = 2
	if b[3]>>6 == 3 {
		f.channels = 1
	}
	kbits := [...]int{0, 8, 16, 24, 32, 40, 48, 56, 64, 80, 96, 112, 128, 144, 160}[bitrate]
	f.samples = 576
	f.sideInfo = 1 + 8*f.channels
	if mpeg1 := version == 3; mpeg1 {
		kbits = [...]int{0, 32, 40, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320}[bitrate]
		f.samples = 1152
		f.sideInfo = 2 + 15*f.channels
	}
	f.size = f.samples*kbits*125/f.rate + int(b[2]>>1&1)
	return f, f.size <= len(b)
}

// readMP3 believes a Xing tag, and counts the frames of a file that has none.
func readMP3(in *Reader, start int64) (Header, error) {
	data := in.peek(start, maxMP3Frame)
	first, ok := parseMP3Frame(data)
	if !ok {
		return Header{}, errors.New("it is not WAV, Ogg Vorbis, Opus, MP3 or FLAC")
	}
	h := Header{Info: Info{Format: "mp3", Rate: first.rate, Channels: first.channels}}
	tag, tagged := parseXing(data[min(4+first.sideInfo, first.size):first.size])
	if tagged {
		start += int64(first.size)
	}
	h.index = func(in *Reader) *Index { return scanMP3(in, start, tag.skip) }
	h.split = func(file []byte, s *Stream) error {
		s.Anchor.Frame = -tag.skip
		splitMP3(file[start:], s)
		return nil
	}
	h.Frames = tag.frames*int64(first.samples) - tag.padding
	if !tagged {
		h.Frames = h.index(in).End()
	}
	return h, nil
}

// xingTag is what the first frame of a file says of the others.
type xingTag struct {
	frames  int64 // MP3 frames
	padding int64 // the silence that the encoder put at both ends
	skip    int64 // what a decoder gives before the sound begins
}

// parseXing also reads the LAME tag that may follow.
func parseXing(b []byte) (tag xingTag, ok bool) {
	if len(b) < 12 || string(b[:4]) != "Xing" && string(b[:4]) != "Info" || b[7]&1 == 0 {
		return tag, false
	}
	tag.frames = int64(be.Uint32(b[8:]))
	lame := 8
	for flag, size := range [...]int{4, 4, 100, 4} { // frames, bytes, seek table, quality
		if b[7]>>flag&1 != 0 {
			lame += size
		}
	}
	if len(b) >= lame+24 && b[lame] != 0 {
		gaps := int64(be.Uint32(b[lame+20:]))
		before := gaps >> 12 & 0xfff
		after := gaps & 0xfff
		tag.padding = before + after
		tag.skip = before + decoderDelay
	}
	return tag, true
}

// scanMP3 marks every eighth frame. Any run of frames is a file.
func scanMP3(in *Reader, start, skip int64) *Index {
	x := &Index{lapped: true, wrap: func(body []byte, _ []mark) []byte { return body }}
	reached := mark{offset: start, frame: -skip}
	for n := 0; ; n++ {
		f, ok := parseMP3Frame(in.peek(reached.offset, maxMP3Frame))
		if n%8 == 0 || !ok {
			x.marks = append(x.marks, reached)
		}
		if !ok {
			return x
		}
		reached.offset += int64(f.size)
		reached.frame += int64(f.samples)
	}
}
