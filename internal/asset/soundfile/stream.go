package soundfile

import (
	"fmt"
	"slices"
)

// Stream is a file taken apart for its codec.
type Stream struct {
	Info
	// Setup is the codec's headers: a WAV file's fmt chunk, FLAC's STREAMINFO, or the first packets of an Ogg stream.
	Setup [][]byte
	// Packets is the blocks of a WAV file, the frames of FLAC or MP3, or the other packets of an Ogg stream.
	Packets [][]byte
	// Anchor says what frame of the sound has been reached after so many packets. What a codec gives before
	// frame 0, or from Frames on, is padding.
	Anchor struct {
		Packets int
		Frame   int64
	}
}

// Split takes apart a file that is in memory.
func Split(file []byte) (*Stream, error) {
	in := NewReader(file)
	h, err := ReadHeader("", in)
	if err != nil {
		return nil, err
	}
	s := &Stream{Info: h.Info}
	return s, h.split(file, s)
}

func damaged(offset int64) error { return fmt.Errorf("it is damaged after byte %d", offset) }

func (c wavChunks) split(file []byte, blockSize, blockFrames int64, s *Stream) {
	whole := file[c.data:][:c.size/blockSize*blockSize]
	s.Setup = [][]byte{c.format}
	s.Packets = [][]byte{whole}
	if blockFrames != 1 {
		s.Packets = slices.Collect(slices.Chunk(whole, int(blockSize)))
	}
}

// splitFLAC leaves out a last frame that is cut off.
func splitFLAC(file []byte, marks []mark, s *Stream) error {
	for i, m := range marks[:len(marks)-1] {
		frame := file[m.offset:marks[i+1].offset]
		if length := flacFrameLength(frame); length > 0 {
			s.Packets = append(s.Packets, frame[:length])
		} else if i < len(marks)-2 {
			return damaged(m.offset)
		}
	}
	return nil
}

// FLACFrame reads the header of a FLAC frame, and returns how many samples each channel has, and the bytes of those.
func FLACFrame(frame []byte) (samples int, body []byte, ok bool) {
	f, ok := parseFLACFrame(frame)
	if !ok {
		return 0, nil, false
	}
	return int(f.samples), frame[f.end:], true
}

// splitMP3 passes over whatever lies between frames, such as the tags of files that were joined.
func splitMP3(data []byte, s *Stream) {
	frameSize := func(b []byte) int {
		if f, ok := parseMP3Frame(b); ok && f.rate == s.Rate && f.channels == s.Channels {
			return f.size
		}
		return 0
	}
	for inStep := true; len(data) > 0; {
		size := frameSize(data)
		inStep = size > 0 && (inStep || frameSize(data[size:]) > 0)
		if !inStep {
			data = data[1:]
			continue
		}
		s.Packets = append(s.Packets, data[:size])
		data = data[size:]
	}
}

// split anchors the stream at its first page of sound, unless that is also the last, which may end in padding.
func (s *oggStream) split(file []byte, start int64, out *Stream) error {
	var packet []byte
	out.Anchor.Frame = -s.preSkip
	for p := range s.pages(NewReader(file), start) {
		if !intactOggPage(file[p.offset:p.end]) {
			return damaged(p.offset)
		}
		body := file[p.body:p.end]
		for _, size := range p.segments {
			packet = append(packet, body[:size]...)
			body = body[size:]
			if size == 255 {
				continue
			}
			if len(out.Setup) < s.headers {
				out.Setup = append(out.Setup, packet)
			} else {
				out.Packets = append(out.Packets, packet)
			}
			packet = nil
		}
		if frame := p.granule - s.preSkip; p.granule > 0 && frame < s.Frames && out.Anchor.Packets == 0 {
			out.Anchor.Packets = len(out.Packets)
			out.Anchor.Frame = frame
		}
	}
	if len(out.Setup) < s.headers {
		return errCutOff
	}
	return nil
}

func intactOggPage(page []byte) bool {
	blank := slices.Clone(page)
	le.PutUint32(blank[oggChecksum:], 0)
	return oggCRC.of(blank) == le.Uint32(page[oggChecksum:])
}
