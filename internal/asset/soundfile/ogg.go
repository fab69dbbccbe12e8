package soundfile

import (
	"bytes"
	"errors"
	"iter"
	"slices"
)

// An Ogg file is pages. Each has a header, the sizes of its segments, and then those. A segment of under 255 bytes
// ends a packet. The first packets of a stream are its codec's headers.
const (
	oggMagic      = "OggS"
	oggHeaderSize = 27
	oggSequence   = 18 // the offsets of fields in the header
	oggChecksum   = 22
	opusRate      = 48000
)

var oggCRC = newCRC(32, 0x04c11db7)

type oggPage struct {
	offset, body, end int64
	serial            uint32 // of its stream
	granule           int64  // the frames up to the last packet that ends in it, or -1 if none does
	continued         bool   // its first packet began in the page before
	segments          []byte
}

// oggPages yields whole pages for as long as there are any.
func oggPages(in *Reader, at int64) iter.Seq[oggPage] {
	return func(yield func(oggPage) bool) {
		var segments [255]byte
		for {
			header := in.peek(at, oggHeaderSize+len(segments))
			if len(header) < oggHeaderSize || string(header[:4]) != oggMagic {
				return
			}
			count := int(header[oggHeaderSize-1])
			copy(segments[:], header[oggHeaderSize:])
			p := oggPage{
				offset:    at,
				body:      at + int64(oggHeaderSize+count),
				serial:    le.Uint32(header[14:]),
				granule:   int64(le.Uint64(header[6:])),
				continued: header[5]&1 != 0,
				segments:  segments[:count],
			}
			p.end = p.body
			for _, size := range p.segments {
				p.end += int64(size)
			}
			if p.end > in.size || !yield(p) {
				return
			}
			at = p.end
		}
	}
}

// oggStream is the first stream of sound in a file.
type oggStream struct {
	Header
	serial  uint32
	headers int   // how many packets come before the sound
	preSkip int64 // the frames that the encoder put first
	audio   int64 // the offset after those packets
}

func readOgg(in *Reader, start int64) (Header, error) {
	s := &oggStream{}
	for p := range oggPages(in, start) {
		if s.identify(in.peek(p.body, min(int(p.end-p.body), 32))) {
			s.serial = p.serial
			start = p.offset
			break
		}
	}
	if s.Format == "" {
		return Header{}, errors.New("the Ogg file holds no Vorbis or Opus stream")
	}
	s.Speakers = vorbisSpeakers[s.Channels]
	s.readHeaderPackets(in, start)
	for p := range s.pages(in, s.audio) {
		if p.granule > 0 {
			s.Frames = p.granule - s.preSkip
		}
	}
	s.index = func(in *Reader) *Index { return s.scan(in, start) }
	s.Header.split = func(file []byte, out *Stream) error { return s.split(file, start, out) }
	return s.Header, nil
}

// pages yields the stream's own pages.
func (s *oggStream) pages(in *Reader, at int64) iter.Seq[oggPage] {
	return func(yield func(oggPage) bool) {
		for p := range oggPages(in, at) {
			if p.serial == s.serial && !yield(p) {
				return
			}
		}
	}
}

// identify reads the first packet of a stream, and reports whether it is one of sound.
func (s *oggStream) identify(packet []byte) bool {
	switch {
	case len(packet) < 16:
	case bytes.HasPrefix(packet, []byte("\x01vorbis")):
		s.Info = Info{Format: "vorbis", Channels: int(packet[11]), Rate: int(le.Uint32(packet[12:]))}
		s.headers = 3
	case bytes.HasPrefix(packet, []byte("OpusHead")):
		s.Info = Info{Format: "opus", Channels: int(packet[9]), Rate: opusRate}
		s.headers = 2
		s.preSkip = int64(le.Uint16(packet[10:]))
	}
	return s.headers > 0
}

// readHeaderPackets finds where the sound begins, and reads the comments, which are the second packet.
func (s *oggStream) readHeaderPackets(in *Reader, start int64) {
	var comments []byte
	packet := 0
	for p := range s.pages(in, start) {
		at := p.body
		for _, size := range p.segments {
			if packet == 1 && len(comments) < maxRead {
				comments = append(comments, in.peek(at, int(size))...)
			}
			at += int64(size)
			if size < 255 {
				packet++
			}
		}
		s.audio = p.end
		if packet >= s.headers {
			break
		}
	}
	comments = bytes.TrimPrefix(comments, []byte("\x03vorbis"))
	s.readLoopComments(bytes.TrimPrefix(comments, []byte("OpusTags")))
}

// scan marks the pages that begin with a new packet.
func (s *oggStream) scan(in *Reader, start int64) *Index {
	headers := in.append(nil, start, s.audio)
	x := &Index{lapped: true}
	x.wrap = func(body []byte, _ []mark) []byte { return s.join(headers, body) }
	reached := mark{offset: s.audio, frame: -s.preSkip}
	for p := range s.pages(in, s.audio) {
		if !p.continued {
			x.marks = append(x.marks, mark{p.offset, reached.frame})
		}
		if p.granule > 0 {
			reached = mark{p.end, max(p.granule-s.preSkip, reached.frame)}
		}
	}
	x.marks = slices.DeleteFunc(x.marks, func(m mark) bool { return m.offset >= reached.offset })
	x.marks = append(x.marks, reached)
	return x
}

// join makes a file of the stream's pages in some parts, numbered afresh so that a decoder sees no gap.
func (s *oggStream) join(parts ...[]byte) (file []byte) {
	var sequence uint32
	for _, part := range parts {
		for p := range s.pages(NewReader(part), 0) {
			at := len(file)
			file = append(file, part[p.offset:p.end]...)
			page := file[at:]
			le.PutUint32(page[oggSequence:], sequence)
			le.PutUint32(page[oggChecksum:], 0)
			le.PutUint32(page[oggChecksum:], oggCRC.of(page))
			sequence++
		}
	}
	return file
}
