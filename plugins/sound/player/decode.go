package player

import (
	"context"
	"fmt"
	"io/fs"
	"sync"

	"github.com/hashicorp/go-hclog"

	"github.com/ogkernel/ogkernel/internal/asset/ffmpeg"
	"github.com/ogkernel/ogkernel/internal/asset/soundfile"
	"github.com/ogkernel/ogkernel/internal/asset/videofile"
	"github.com/ogkernel/ogkernel/internal/audio/clip"
	"github.com/ogkernel/ogkernel/plugins/fault"
	"github.com/ogkernel/ogkernel/plugins/sound"
)

// decoders is how many files decode at once. Two keep an effect from waiting for music.
const decoders = 2

// decoder makes sounds of files, with a backend's help.
type decoder struct {
	ctx     context.Context
	assets  fs.FS
	backend Backend
	log     hclog.Logger
	exact   bool // playing waits for a long sound's next chunk
	turns   chan struct{}
}

func newDecoder(ctx context.Context, assets fs.FS, backend Backend, log hclog.Logger, exact bool) *decoder {
	return &decoder{ctx, assets, backend, log, exact, make(chan struct{}, decoders)}
}

// load returns nil and no error for a video that has no sound to play.
func (d *decoder) load(fsys fs.FS, path string) (*clip.Sound, error) {
	if videofile.IsFile(path) {
		return d.loadSoundtrack(fsys, path), nil
	}
	in, err := soundfile.Open(fsys, path)
	if err != nil {
		return nil, err
	}
	defer in.Close()
	h, err := soundfile.ReadHeader(path, in)
	if err != nil {
		return nil, err
	}
	load := d.loadWhole
	if h.Seconds() > clip.StreamSeconds {
		load = d.loadStreamed
	}
	s, err := load(path, in, &h)
	if err != nil {
		return nil, soundfile.Corrupt(path, err)
	}
	return s, nil
}

// sourceOf has the length in the headers, whatever a decoder gives, since the game goes by that.
func sourceOf(h *soundfile.Header, read func(from, to int64) []clip.Frame) clip.Source {
	return clip.Source{Rate: h.Rate, Frames: h.Frames, LoopStart: h.LoopStart, LoopEnd: h.LoopEnd, Read: read}
}

func (d *decoder) loadWhole(path string, in *soundfile.Reader, h *soundfile.Header) (*clip.Sound, error) {
	file, err := h.Whole(in)
	if err != nil {
		return nil, err
	}
	frames, err := d.decode(file, h.Info, h.Speakers)
	if err != nil {
		return nil, err
	}
	d.warnIfCutOff(path, h, int64(len(frames)))
	return clip.Load(sourceOf(h, func(from, to int64) []clip.Frame { return window(frames, from, to) })), nil
}

func (d *decoder) loadStreamed(path string, in *soundfile.Reader, h *soundfile.Header) (*clip.Sound, error) {
	index, err := h.Index(in)
	if err != nil {
		return nil, err
	}
	d.warnIfCutOff(path, h, index.End())
	var warned sync.Once
	return clip.Stream(sourceOf(h, func(from, to int64) []clip.Frame {
		frames, err := d.readPiece(path, h, index, from, to)
		if err != nil && d.ctx.Err() == nil {
			warned.Do(func() { d.log.Warn(soundfile.Corrupt(path, err).Error()) })
		}
		return window(frames, 0, to-from)
	}), d.exact), nil
}

// readPiece opens the file afresh, so that nothing holds it while an artist saves over it.
func (d *decoder) readPiece(
	path string, h *soundfile.Header, index *soundfile.Index, from, to int64,
) ([]clip.Frame, error) {
	if from >= index.End() {
		return nil, nil
	}
	in, err := soundfile.Open(d.assets, path)
	if err != nil {
		return nil, err
	}
	defer in.Close()
	piece, err := index.Piece(in, from, to)
	if err != nil {
		return nil, err
	}
	info := soundfile.Info{Format: h.Format, Rate: h.Rate, Channels: h.Channels, Frames: piece.Frames}
	frames, err := d.decode(piece.File, info, h.Speakers)
	first := piece.First(len(frames))
	return window(frames, from-first, to-first), err
}

// loadSoundtrack leaves it to the renderer to say what is wrong with a video.
func (d *decoder) loadSoundtrack(fsys fs.FS, path string) *clip.Sound {
	track, err := ffmpeg.OpenSoundtrack(d.ctx, fsys, path, clip.Rate)
	if err != nil || track == nil {
		return nil
	}
	return clip.Stream(clip.Source{
		Rate:   clip.Rate,
		Frames: soundfile.MaxSeconds * clip.Rate, // it is silent after its end, and the video says when to stop
		Read: func(from, to int64) []clip.Frame {
			return window(clip.Frames(track.Read(from, to), 2), 0, to-from)
		},
	}, d.exact)
}

func (d *decoder) decode(file []byte, info soundfile.Info, speakers soundfile.Speakers) ([]clip.Frame, error) {
	d.turns <- struct{}{}
	defer func() { <-d.turns }()
	samples, channels, err := d.backend.Decode(d.ctx, file, sound.Info(info))
	switch {
	case err != nil:
		return nil, err
	case channels == 1 || channels == 2:
		return clip.Frames(samples, channels), nil
	case channels == info.Channels:
		return clip.Frames(speakers.Downmix(samples), 2), nil
	}
	return nil, fmt.Errorf("the decoder gave %d channels, not 1, 2 or the file's own", channels)
}

func (d *decoder) warnIfCutOff(path string, h *soundfile.Header, frames int64) {
	if missing := float64(h.Frames-frames) / float64(h.Rate); missing > 0.1 {
		d.log.Warn(fault.New("sound-cut-off", "the last %.1f s of the sound are missing, and will be silent", missing).
			At(path, 0).Fix("copy or export the file again").Error())
	}
}

// window returns a range of frames, with silence wherever that lies outside them.
func window(frames []clip.Frame, from, to int64) []clip.Frame {
	length := int64(len(frames))
	if from >= 0 && to <= length {
		return frames[from:to]
	}
	padded := make([]clip.Frame, to-from)
	if from < length && to > 0 {
		copy(padded[max(-from, 0):], frames[max(from, 0):])
	}
	return padded
}
