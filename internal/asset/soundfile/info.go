package soundfile

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"slices"

	"github.com/ogkernel/ogkernel/plugins/asset"
	"github.com/ogkernel/ogkernel/plugins/fault"
)

// The limits of a sound file. A sound is kept decoded in memory.
const (
	MaxSeconds  = 20 * 60
	minRate     = 4000
	maxRate     = 192000
	maxChannels = 8
)

// Info is what the headers of a sound file say.
type Info struct {
	Format   string `json:"format"` // "wav", "vorbis", "mp3" or "flac"
	Rate     int    `json:"rate"`   // frames per second
	Channels int    `json:"channels"`
	Frames   int64  `json:"frames"`
}

// Seconds is the length of the sound.
func (i Info) Seconds() float64 {
	if i.Rate == 0 {
		return 0
	}
	return float64(i.Frames) / float64(i.Rate)
}

// IsFile reports whether a path has the extension of a sound file.
func IsFile(path string) bool {
	return slices.Contains([]string{".wav", ".ogg", ".oga", ".mp3", ".flac"}, asset.Ext(path))
}

// ReadInfo reads the headers of a WAV, Ogg Vorbis, MP3 or FLAC file, which it
// tells apart by content. It decodes nothing. The path is for the error.
func ReadInfo(path string, file []byte) (Info, error) {
	info, err := readHeaders(skipID3(file))
	switch {
	case err != nil:
	case info.Rate < minRate || info.Rate > maxRate:
		err = fmt.Errorf("its rate is %d Hz, outside %d to %d", info.Rate, minRate, maxRate)
	case info.Channels < 1 || info.Channels > maxChannels:
		err = fmt.Errorf("it has %d channels, outside 1 to %d", info.Channels, maxChannels)
	case info.Frames <= 0:
		err = errors.New("it has no samples, or does not say how many")
	case info.Seconds() > MaxSeconds:
		return Info{}, fault.New("sound-too-long", "the sound lasts %.0f s; the limit is %d", info.Seconds(), MaxSeconds).
			At(path, 0).Fix("split it into several files")
	}
	if err != nil {
		return Info{}, Corrupt(path, err)
	}
	return info, nil
}

var (
	le = binary.LittleEndian
	be = binary.BigEndian

	errCutOff = errors.New("the file ends within its headers")
)

func readHeaders(file []byte) (Info, error) {
	switch {
	case bytes.HasPrefix(file, []byte("RIFF")):
		return readWAV(file)
	case bytes.HasPrefix(file, []byte("OggS")):
		return readVorbis(file)
	case bytes.HasPrefix(file, []byte("fLaC")):
		return readFLAC(file)
	}
	return readMP3(file)
}

// skipID3 returns what follows the ID3v2 tags at the start of a file.
func skipID3(file []byte) []byte {
	const header = 10
	for len(file) >= header && bytes.HasPrefix(file, []byte("ID3")) {
		size := 0
		for _, b := range file[6:header] {
			size = size<<7 | int(b&0x7f)
		}
		if hasFooter := file[5]&0x10 != 0; hasFooter {
			size += header
		}
		file = file[min(header+size, len(file)):]
	}
	return file
}

// readFLAC reads the STREAMINFO block, which always comes first.
func readFLAC(file []byte) (Info, error) {
	if len(file) < 26 {
		return Info{}, errCutOff
	}
	// 20 bits of rate, 3 of channels less one, 5 of depth, 36 of length.
	bits := be.Uint64(file[18:])
	return Info{"flac", int(bits >> 44), int(bits>>41&7) + 1, int64(bits & (1<<36 - 1))}, nil
}

// readVorbis takes the format from the first packet and the length from the
// granule position of the stream's last whole page.
func readVorbis(file []byte) (Info, error) {
	const header = 27
	info, serial := Info{Format: "vorbis"}, uint32(0)
	for len(file) >= header && bytes.HasPrefix(file, []byte("OggS")) {
		body := header + int(file[header-1])
		end := body
		for _, segment := range file[header:min(body, len(file))] {
			end += int(segment)
		}
		if end > len(file) {
			break
		}
		switch packet, granule := file[body:end], int64(le.Uint64(file[6:])); {
		case info.Channels == 0 && len(packet) >= 16 && bytes.HasPrefix(packet, []byte("\x01vorbis")):
			info.Channels, info.Rate, serial = int(packet[11]), int(le.Uint32(packet[12:])), le.Uint32(file[14:])
		case le.Uint32(file[14:]) == serial && granule > 0:
			info.Frames = granule
		}
		file = file[end:]
	}
	if info.Channels == 0 {
		return Info{}, errors.New("the Ogg file holds no Vorbis stream")
	}
	return info, nil
}
