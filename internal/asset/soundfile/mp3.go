package soundfile

import (
	"bytes"
	"errors"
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
	version, bitrate, rate := b[1]>>3&3, b[2]>>4, b[2]>>2&3
	if version == 1 || bitrate == 0 || bitrate == 15 || rate == 3 {
		return f, false
	}
	f.rate = [...]int{44100, 48000, 32000}[rate] / [...]int{0: 4, 2: 2, 3: 1}[version]
	f.channels = 2
	if b[3]>>6 == 3 {
		f.channels = 1
	}
	kbits := [...]int{0, 8, 16, 24, 32, 40, 48, 56, 64, 80, 96, 112, 128, 144, 160}[bitrate]
	f.samples, f.sideInfo = 576, 1+8*f.channels
	if mpeg1 := version == 3; mpeg1 {
		kbits = [...]int{0, 32, 40, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320}[bitrate]
		f.samples, f.sideInfo = 1152, 2+15*f.channels
	}
	f.size = f.samples*kbits*125/f.rate + int(b[2]>>1&1)
	return f, f.size <= len(b)
}

// readMP3 believes a Xing tag, and counts the frames of a file that has none.
func readMP3(file []byte) (Info, error) {
	file = bytes.TrimLeft(file, "\x00") // taggers pad beyond the size that they declare
	first, ok := parseMP3Frame(file)
	if !ok {
		return Info{}, errors.New("it is not WAV, Ogg Vorbis, MP3 or FLAC")
	}
	info := Info{Format: "mp3", Rate: first.rate, Channels: first.channels}
	if frames, ok := xingFrames(file[min(4+first.sideInfo, first.size):first.size], first.samples); ok {
		info.Frames = frames
		return info, nil
	}
	for frame := first; ok; frame, ok = parseMP3Frame(file) {
		info.Frames += int64(frame.samples)
		file = file[frame.size:]
	}
	return info, nil
}

// xingFrames is the length that a Xing tag gives, less the silence that the
// LAME tag after it says the encoder put at both ends.
func xingFrames(tag []byte, perFrame int) (frames int64, ok bool) {
	if len(tag) < 12 || string(tag[:4]) != "Xing" && string(tag[:4]) != "Info" || tag[7]&1 == 0 {
		return 0, false
	}
	frames = int64(be.Uint32(tag[8:])) * int64(perFrame)
	lame := 8
	for flag, size := range [...]int{4, 4, 100, 4} { // frames, bytes, seek table, quality
		if tag[7]>>flag&1 != 0 {
			lame += size
		}
	}
	if len(tag) >= lame+24 && tag[lame] != 0 {
		gaps := be.Uint32(tag[lame+20:])
		frames -= int64(gaps>>12&0xfff + gaps&0xfff)
	}
	return frames, true
}
