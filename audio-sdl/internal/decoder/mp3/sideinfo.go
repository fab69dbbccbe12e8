package mp3

import "github.com/ogkernel/ogkernel/audio-sdl/internal/decoder/bitstream"

// blockKind says how a granule's subbands are transformed: whole, in three short windows, or the lowest two whole.
type blockKind int

const (
	longBlocks blockKind = iota
	shortBlocks
	mixedBlocks
)

// band is the lines that share a scale factor, in the order of the stream. A short band is there once for each window.
type band struct {
	start, end int
	window     int // or whole
}

const whole = -1

func (e edges) bands() (bands [3][]band) {
	const firstMixedShort = 3
	for i, start := range e.long[:len(e.long)-1] {
		b := band{start, e.long[i+1], whole}
		bands[longBlocks] = append(bands[longBlocks], b)
		if b.end <= 3*e.short[firstMixedShort] {
			bands[mixedBlocks] = append(bands[mixedBlocks], b)
		}
	}
	for i, start := range e.short[:len(e.short)-1] {
		width := e.short[i+1] - start
		for window := range 3 {
			b := band{3*start + window*width, 3*start + (window+1)*width, window}
			bands[shortBlocks] = append(bands[shortBlocks], b)
			if i >= firstMixedShort {
				bands[mixedBlocks] = append(bands[mixedBlocks], b)
			}
		}
	}
	return bands
}

type jointStereo struct{ midSide, intensity bool }

// sideInfo is what the start of a frame says of the rest.
type sideInfo struct {
	jointStereo
	lookBack int          // how many bytes before the frame's own its data begins
	granules [][2]granule // by time, then channel
}

// granule says how one channel is coded for 576 samples.
type granule struct {
	size       int // in bits
	pairs      int // of large values; quadruples of small ones follow
	gain       int
	compress   int // chooses the sizes of the scale factors
	reused     int // a bit for each group of scale factors that stays from the granule before
	kind       blockKind
	shape      int  // of a long window: 0 plain, 1 before short ones, 3 after them
	plainLow   bool // the lowest two subbands have a plain long window, whatever the others have
	bands      []band
	tables     [3]int // the Huffman code of each region
	regionEnds [2]int
	windowGain [3]int
	emphasised bool
	coarse     bool // scale factors step by 6 dB, not 3
	quadTable  int
}

func (d *Decoder) readSideInfo(r *bitstream.Reader) (s sideInfo) {
	const joint = 1
	r.At = 15
	checksummed := !r.Flag()
	r.At = 24
	if r.Read(2) == joint {
		s.jointStereo = jointStereo{r.Flag(), r.Flag()}
	}
	r.At = 32
	if checksummed {
		r.At += 16
	}
	if d.mpeg1 {
		s.granules = make([][2]granule, 2)
		s.lookBack = r.Read(9)
		r.At += 7 - 2*len(d.channels) // private bits
		for c := range d.channels {
			s.granules[1][c].reused = r.Read(4)
		}
	} else {
		s.granules = make([][2]granule, 1)
		s.lookBack = r.Read(8)
		r.At += len(d.channels)
	}
	for i := range s.granules {
		for c := range d.channels {
			d.readGranule(r, &s.granules[i][c])
		}
	}
	return s
}

func (d *Decoder) readGranule(r *bitstream.Reader, g *granule) {
	g.size = r.Read(12)
	g.pairs = min(r.Read(9), lines/2)
	g.gain = r.Read(8)
	if d.mpeg1 {
		g.compress = r.Read(4)
	} else {
		g.compress = r.Read(9)
	}
	if switched := r.Flag(); switched {
		d.readSwitchedWindow(r, g)
	} else {
		g.bands = d.bands[longBlocks]
		g.tables = [3]int{r.Read(5), r.Read(5), r.Read(5)}
		first := r.Read(4)
		second := min(first+1+r.Read(3), len(g.bands)-1)
		g.regionEnds = [2]int{g.bands[first].end, g.bands[second].end}
	}
	g.emphasised = d.mpeg1 && r.Flag()
	g.coarse = r.Flag()
	g.quadTable = 32 + r.Read(1)
}

func (d *Decoder) readSwitchedWindow(r *bitstream.Reader, g *granule) {
	const short = 2
	g.shape = r.Read(2)
	g.plainLow = r.Flag()
	lastOfRegion := 7
	if g.shape == short && g.plainLow {
		g.kind = mixedBlocks
	} else if g.shape == short {
		g.kind = shortBlocks
		lastOfRegion = 8
	}
	g.bands = d.bands[g.kind]
	g.regionEnds = [2]int{g.bands[lastOfRegion].end, lines}
	g.tables = [3]int{r.Read(5), r.Read(5)}
	g.windowGain = [3]int{r.Read(3), r.Read(3), r.Read(3)}
}
