// Package soundfile reads the headers of sound files, cuts long ones into pieces, takes them apart into packets,
// and writes 16-bit WAV files. It decodes nothing.
package soundfile

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io/fs"
	"slices"

	"github.com/ogkernel/ogkernel/plugins/asset"
	"github.com/ogkernel/ogkernel/plugins/fault"
)

// The limits of a sound file.
const (
	MaxSeconds  = 3 * 60 * 60
	minRate     = 4000
	maxRate     = 192000
	maxChannels = 8
)

// Info is what the headers of a sound file say.
type Info struct {
	Format             string
	Rate               int // frames per second
	Channels           int
	Frames             int64
	LoopStart, LoopEnd int64 // the frames that a loop repeats; both are 0 if the file marks none
}

// Seconds is the length of the sound.
func (i Info) Seconds() float64 {
	if i.Rate == 0 {
		return 0
	}
	return float64(i.Frames) / float64(i.Rate)
}

// Header is an Info, with what only decoding needs.
type Header struct {
	Info
	Speakers Speakers

	start int64                // of the sound, after any tags
	index func(*Reader) *Index // finds where the file can be cut
	split func(file []byte, s *Stream) error
}

// IsFile reports whether a path has the extension of a sound file.
func IsFile(path string) bool {
	return slices.Contains([]string{".wav", ".ogg", ".oga", ".opus", ".mp3", ".flac"}, asset.Ext(path))
}

// LoadInfo reads the headers of an asset.
func LoadInfo(fsys fs.FS, path string) (Info, error) {
	in, err := Open(fsys, path)
	if err != nil {
		return Info{}, err
	}
	defer in.Close()
	h, err := ReadHeader(path, in)
	return h.Info, err
}

// ReadInfo reads the headers of a file in memory. The path is for the error.
func ReadInfo(path string, file []byte) (Info, error) {
	h, err := ReadHeader(path, NewReader(file))
	return h.Info, err
}

// ReadHeader reads a WAV, Ogg Vorbis, Ogg Opus, MP3 or FLAC file, which it tells apart by content.
func ReadHeader(path string, in *Reader) (Header, error) {
	start := skipTags(in)
	h, err := readFormat(in, start)
	h.start = start
	switch {
	case in.err != nil:
		err = in.err
	case err != nil:
	case h.Rate < minRate || h.Rate > maxRate:
		err = fmt.Errorf("its rate is %d Hz, outside %d to %d", h.Rate, minRate, maxRate)
	case h.Channels < 1 || h.Channels > maxChannels:
		err = fmt.Errorf("it has %d channels, outside 1 to %d", h.Channels, maxChannels)
	case h.Frames <= 0:
		err = errors.New("it has no samples, or does not say how many")
	case h.Seconds() > MaxSeconds:
		tooLong := fault.New("sound-too-long", "the sound lasts %.0f s; the limit is %d", h.Seconds(), MaxSeconds)
		return Header{}, tooLong.At(path, 0).Fix("split it into several files")
	}
	if err != nil {
		return Header{}, Corrupt(path, err)
	}
	h.clampLoop()
	return h, nil
}

// Corrupt is the fault for a file that cannot be played.
func Corrupt(path string, cause error) error {
	return fault.New("sound-corrupt", "the sound cannot be played: %w", cause).
		At(path, 0).Fix("export it again as WAV, Ogg Vorbis, Opus, MP3 or FLAC")
}

var (
	le = binary.LittleEndian
	be = binary.BigEndian

	errCutOff = errors.New("the file ends within its headers")
)

func readFormat(in *Reader, start int64) (Header, error) {
	switch string(in.peek(start, 4)) {
	case "RIFF":
		return readWAV(in, start)
	case oggMagic:
		return readOgg(in, start)
	case flacMagic:
		return readFLAC(in, start)
	}
	return readMP3(in, start)
}

// skipTags returns the offset after the ID3v2 tags at the start of a file, and the zeros with which taggers pad
// beyond the size that they declare.
func skipTags(in *Reader) (at int64) {
	const header = 10
	for {
		tag := in.peek(at, header)
		switch {
		case len(tag) < header:
			return at
		case tag[0] == 0:
			at += int64(header - len(bytes.TrimLeft(tag, "\x00")))
		case string(tag[:3]) == "ID3":
			var size int64
			for _, b := range tag[6:] {
				size = size<<7 | int64(b&0x7f)
			}
			if hasFooter := tag[5]&0x10 != 0; hasFooter {
				size += header
			}
			at += header + size
		default:
			return at
		}
	}
}
