package clip

// chunkFrames is how much of a long sound is converted at a time: 2.7 seconds, in 1 MiB.
const chunkFrames = 1 << 17

// stream keeps the chunks of a clip that voices are in, and converts the next of each in the background.
type stream struct {
	layout
	frames, loopFrom int
	wait             bool

	start  []Frame // the first chunk, which is always kept so that playing begins at once
	chunks map[int]*chunk
}

type chunk struct {
	frames []Frame
	done   chan struct{} // closed once frames is set
	needed bool          // since the last trim
}

func newStream(l layout, start []Frame, wait bool) *stream {
	c := l.clip()
	return &stream{
		layout:   l,
		frames:   c.Frames,
		loopFrom: c.LoopFrom,
		wait:     wait,
		start:    start,
		chunks:   map[int]*chunk{},
	}
}

func (s *stream) span(frame int) (run []Frame, first int) {
	index := frame / chunkFrames
	here := s.need(index)
	// A last chunk may be very short, so what follows it is asked for a whole chunk's time ahead too.
	if (index+1)*chunkFrames < s.frames {
		s.need(index + 1)
	}
	if s.looped && frame+chunkFrames >= s.frames {
		s.need(s.loopFrom / chunkFrames)
		s.need(min(s.loopFrom+chunkFrames/2, s.frames-1) / chunkFrames)
	}
	if index == 0 {
		return s.start, 0
	}
	if s.wait {
		<-here.done
	}
	select {
	case <-here.done:
		return here.frames, index * chunkFrames
	default:
		return nil, 0
	}
}

// need returns a chunk after the first, starting on it if need be.
func (s *stream) need(index int) *chunk {
	if index == 0 {
		return nil
	}
	c := s.chunks[index]
	if c == nil {
		c = s.begin(index)
		s.chunks[index] = c
	}
	c.needed = true
	return c
}

func (s *stream) begin(index int) *chunk {
	c := &chunk{done: make(chan struct{})}
	go func() {
		defer close(c.done)
		c.frames = s.render(index*chunkFrames, min((index+1)*chunkFrames, s.frames))
	}()
	return c
}

func (s *stream) trim() {
	for index, c := range s.chunks {
		if !c.needed {
			delete(s.chunks, index)
		}
		c.needed = false
	}
}
