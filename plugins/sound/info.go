package sound

import (
	"io/fs"

	"github.com/ogkernel/ogkernel/internal/asset/soundfile"
	"github.com/ogkernel/ogkernel/plugins/asset"
)

// Info is what the headers of a sound file say.
type Info struct {
	Format   string `json:"format"` // "wav", "vorbis", "opus", "mp3" or "flac"
	Rate     int    `json:"rate"`   // frames per second
	Channels int    `json:"channels"`
	Frames   int64  `json:"frames"`
	// A loop repeats the frames from LoopStart up to LoopEnd. Both are 0 if the file marks none.
	LoopStart int64 `json:"loopStart,omitempty"`
	LoopEnd   int64 `json:"loopEnd,omitempty"`
}

// Seconds is the length of the sound.
func (i Info) Seconds() float64 { return soundfile.Info(i).Seconds() }

// Infos loads the [Info] of sound assets.
var Infos = asset.NewLoader(func(fsys fs.FS, path string) (Info, error) {
	info, err := soundfile.LoadInfo(fsys, path)
	return Info(info), err
})

// EncodeWAV returns interleaved samples as a 16-bit WAV file.
func EncodeWAV(rate, channels int, samples []float32) []byte {
	return soundfile.EncodeWAV(rate, channels, samples)
}
