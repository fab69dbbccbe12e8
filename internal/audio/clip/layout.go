package clip

import (
	"slices"

	"github.com/ogkernel/ogkernel/internal/audio/record"
)

// layout says which place in a source each frame of a clip is taken from.
//
// The intro and the body are each stretched to a whole number of frames, so that a loop closes with no fraction
// left over. A loop's frames are filtered from the source as it would sound if it were repeated for ever. Its first
// few still carry some of the intro, so they are laid out again after its end, and it goes on from after them.
type layout struct {
	src         *Source
	intro, body stretch
	looped      bool
	filter      *sincFilter // nil if the source has the clip's rate
}

// stretch is a length in the source, and in the clip.
type stretch struct{ in, out int64 }

func newStretch(frames int64, rate int) stretch {
	out := (frames*Rate + int64(rate)/2) / int64(rate)
	return stretch{frames, max(out, min(frames, 1))}
}

func newLayouts(src *Source) (once, looped layout) {
	once = layout{src: src, body: newStretch(src.Frames, src.Rate)}
	if src.Rate != Rate {
		once.filter = newSincFilter(min(float64(once.body.out)/float64(once.body.in), 1))
	}
	looped = once
	looped.looped = true
	if src.LoopEnd > 0 {
		looped.intro = newStretch(src.LoopStart, src.Rate)
		looped.body = newStretch(src.LoopEnd-src.LoopStart, src.Rate)
	}
	return once, looped
}

// overlap is how many frames of the clip the filter's reach comes to.
func (l layout) overlap() int {
	if l.filter == nil || !l.looped {
		return 0
	}
	return int(int64(l.filter.taps/2)*l.body.out/l.body.in) + 1
}

// clip returns a clip that has yet to be given its frames.
func (l layout) clip() *Clip {
	from := int(l.intro.out) + l.overlap()
	loop := record.LoopOf(l.src.Rate, l.intro.in, l.intro.in+l.body.in)
	return &Clip{Frames: from + int(l.body.out), LoopFrom: from, Loop: loop}
}

// framesLike is how many frames at the start of a loop are those of playing once.
func (l layout) framesLike(once layout) int {
	if l.filter != nil && l.body != once.body {
		return 0
	}
	return max(int(l.intro.out+l.body.out)-l.overlap(), 0)
}

// place is where a frame lies in the source: a whole frame, and a fraction of the next.
func (l layout) place(frame int) (whole int64, fraction float64) {
	part := l.intro
	at := int64(frame)
	if at >= l.intro.out {
		part = l.body
		at -= l.intro.out
		whole = l.intro.in
	}
	at *= part.in
	return whole + at/part.out, float64(at%part.out) / float64(part.out)
}

// render converts a range of the clip. The result does not depend on how a clip is cut into ranges.
func (l layout) render(from, to int) []Frame {
	if from >= to {
		return nil
	}
	if l.filter == nil {
		return l.read(int64(from), int64(to))
	}
	first, _ := l.place(from)
	last, _ := l.place(to - 1)
	first = max(first-int64(l.filter.taps), 0)
	in := l.read(first, last+int64(l.filter.taps))

	out := make([]Frame, to-from)
	edge := make([]Frame, l.filter.taps)
	for i := range out {
		whole, fraction := l.place(from + i)
		out[i] = l.filter.apply(around(in, int(whole-first), edge), fraction)
	}
	return out
}

// read returns a range of the source as it is played: ending with it, or going round its loop.
func (l layout) read(from, to int64) []Frame {
	end := l.intro.in + l.body.in
	if to <= end || !l.looped {
		return l.src.Read(from, min(to, end))
	}
	var frames []Frame
	if from < end {
		frames = slices.Clone(l.src.Read(from, end))
	}
	repeated := l.src.Read(l.intro.in, l.intro.in+min(to-end, l.body.in))
	for at := max(from, end); at < to; at++ {
		frames = append(frames, repeated[(at-end)%l.body.in])
	}
	return frames
}
