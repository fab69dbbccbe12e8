package soundfile

import (
	"bytes"
	"math"
	"strconv"
	"strings"
)

// readLoopComments takes loop points from Vorbis comments, which Opus and FLAC have too: LOOPSTART, with
// LOOPLENGTH or LOOPEND.
func (h *Header) readLoopComments(block []byte) {
	next := func() []byte {
		if len(block) < 4 || int64(le.Uint32(block)) > int64(len(block)-4) {
			block = nil
			return nil
		}
		text := block[4:][:le.Uint32(block)]
		block = block[4+len(text):]
		return text
	}
	next()                             // the encoder's name
	block = block[min(4, len(block)):] // the count, which the block's end tells as well

	var length int64
	for len(block) > 0 {
		key, value, _ := bytes.Cut(next(), []byte("="))
		switch strings.ToUpper(strings.NewReplacer("_", "", "-", "").Replace(string(key))) {
		case "LOOPSTART":
			h.LoopStart = h.parseFrame(string(value))
		case "LOOPEND":
			h.LoopEnd = h.parseFrame(string(value))
		case "LOOPLENGTH":
			length = h.parseFrame(string(value))
		}
	}
	if length > 0 {
		h.LoopEnd = h.LoopStart + length
	}
}

// parseFrame reads a number of frames, or a time such as 1:02.5. It returns 0 for anything else.
func (h *Header) parseFrame(text string) int64 {
	var value float64
	for part := range strings.SplitSeq(text, ":") {
		n, _ := strconv.ParseFloat(strings.TrimSpace(part), 64)
		value = 60*value + n
	}
	if strings.ContainsAny(text, ":.") {
		value *= float64(h.Rate)
	}
	if !(value > 0 && value < 1<<53) {
		return 0
	}
	return int64(math.Round(value))
}

// clampLoop keeps the loop within the sound. One that is empty, or all of it, is none.
func (h *Header) clampLoop() {
	if h.LoopEnd <= 0 || h.LoopEnd > h.Frames {
		h.LoopEnd = h.Frames
	}
	if h.LoopStart >= h.LoopEnd || h.LoopEnd-h.LoopStart == h.Frames {
		h.LoopStart, h.LoopEnd = 0, 0
	}
}
