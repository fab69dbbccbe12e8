// Package clip turns a decoded sound into what the mixer reads: stereo frames at one rate, laid out to be played
// once or as a loop. A short sound is converted whole, and a long one a chunk at a time as it plays.
package clip

import (
	"math"

	"github.com/ogkernel/ogkernel/internal/audio/record"
)

// Rate is the frames per second of every clip.
const Rate = 48000

// Frame is one moment of a sound, or a gain for each side.
type Frame struct{ Left, Right float32 }

// Frames makes frames of interleaved mono or stereo samples, clipping those beyond full scale.
func Frames(samples []float32, channels int) []Frame {
	frames := make([]Frame, len(samples)/channels)
	for i := range frames {
		frames[i] = Frame{fullScale(samples[i*channels]), fullScale(samples[(i+1)*channels-1])}
	}
	return frames
}

func fullScale(sample float32) float32 {
	if math.IsNaN(float64(sample)) {
		return 0
	}
	return min(max(sample, -1), 1)
}

// Source is a sound at its own rate.
type Source struct {
	Rate               int
	Frames             int64
	LoopStart, LoopEnd int64 // both are 0 to loop all of it
	// Read returns exactly the frames in a range, which are not changed afterwards. Calls may overlap.
	Read func(from, to int64) []Frame
}

// Clip is a sound laid out for one way of playing. Any number of voices of one mixer can share it.
type Clip struct {
	Frames   int         // how long it is
	LoopFrom int         // where a loop goes on after the last frame
	Loop     record.Loop // the same in seconds of the source, as the world counts them

	head, tail []Frame // if it is in memory whole: one after the other
	stream     *stream // if it is not
}

// Span returns a run of frames that holds a frame, and the number of its first. The run is nil if it is still being
// decoded, unless the sound was made to wait for that.
func (c *Clip) Span(frame int) (run []Frame, first int) {
	switch {
	case c.stream != nil:
		return c.stream.span(frame)
	case frame < len(c.head):
		return c.head, 0
	}
	return c.tail, len(c.head)
}

// Sound is a source's two clips.
type Sound struct {
	Once, Looped *Clip
	bytes        int
}

// For returns the clip for a voice.
func (s *Sound) For(loop bool) *Clip {
	if loop {
		return s.Looped
	}
	return s.Once
}

// MemorySize is the bytes that the sound takes while one voice plays it.
func (s *Sound) MemorySize() int { return s.bytes }

const (
	// StreamSeconds is the length past which a sound is better streamed than loaded.
	StreamSeconds = 20

	frameBytes  = 8
	streamBytes = 3 * chunkFrames * frameBytes // the start, the chunk that plays, and the next
)

// MemoryFor is about how many bytes a sound of some length takes while it plays.
func MemoryFor(seconds float64) int64 {
	if seconds > StreamSeconds {
		return streamBytes
	}
	return frameBytes * int64(math.Round(seconds*Rate))
}

// Load converts all of a source now. This is the only time that it is resampled.
func Load(src Source) *Sound {
	once, looped := newLayouts(&src)
	s := &Sound{Once: once.clip(), Looped: looped.clip()}
	s.Once.head = once.render(0, s.Once.Frames)
	shared := looped.framesLike(once)
	s.Looped.head = s.Once.head[:shared]
	s.Looped.tail = looped.render(shared, s.Looped.Frames)
	s.bytes = frameBytes * (len(s.Once.head) + len(s.Looped.tail))
	return s
}

// Stream converts the start of a source now, and the rest in the background just before it is played. If wait is
// set, playing waits for that, and so gives the same samples every time.
func Stream(src Source, wait bool) *Sound {
	once, looped := newLayouts(&src)
	s := &Sound{Once: once.clip(), Looped: looped.clip()}
	start := once.render(0, min(chunkFrames, s.Once.Frames))
	s.Once.stream = newStream(once, start, wait)
	s.bytes = streamBytes
	if looped.framesLike(once) < chunkFrames {
		start = looped.render(0, min(chunkFrames, s.Looped.Frames))
		s.bytes += frameBytes * chunkFrames
	}
	s.Looped.stream = newStream(looped, start, wait)
	return s
}

// Trim frees the chunks of a streamed sound that no voice has needed since the last call.
func (s *Sound) Trim() {
	if s.Once.stream != nil {
		s.Once.stream.trim()
		s.Looped.stream.trim()
	}
}
