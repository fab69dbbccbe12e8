package mixer

import (
	"cmp"
	"math"
	"slices"

	"github.com/ogkernel/ogkernel/internal/audio/record"
	"github.com/ogkernel/ogkernel/plugins/geom"
	"github.com/ogkernel/ogkernel/plugins/sound"
)

// Each effect has the same parts: apply changes a block in place and does nothing while it is off, and tail is the
// frames that it takes to die away by 100 dB.

// flush rounds away what is far too faint to hear, on which arithmetic would become very slow.
func flush(x float32) float32 {
	const faint = 1e-18
	return float32(x+faint) - faint
}

// lowPass is a Butterworth filter of the second order. As a state-variable filter it stays smooth while it moves.
type lowPass struct {
	cutoff    float64 // that it has got to, in Hz; 0 while it is off
	band, low [2]float32
}

const (
	openCutoff    = 22000 // from which it closes, and to which it opens before it is off
	octavesABlock = 0.25  // at most
)

func (f *lowPass) tail(s *sound.BusSettings) int {
	if s.LowPass == 0 {
		return 0
	}
	return int(3 * Rate / max(s.LowPass, 10))
}

func (f *lowPass) apply(block []stereo, s *sound.BusSettings) {
	if s.LowPass == 0 && (f.cutoff == 0 || f.cutoff == openCutoff) {
		f.cutoff = 0
		return
	}
	if f.cutoff == 0 {
		*f = lowPass{cutoff: openCutoff, low: [2]float32{block[0].Left, block[0].Right}}
	}
	step := math.Exp2(octavesABlock * float64(len(block)) / blockFrames)
	f.cutoff = geom.Clamp(cmp.Or(float64(s.LowPass), openCutoff), f.cutoff/step, f.cutoff*step)

	g := float32(math.Tan(math.Pi * f.cutoff / Rate))
	scale := 1 / (1 + g*(g+math.Sqrt2))
	filter := func(side int, in float32) float32 {
		band := (f.band[side] + g*(in-f.low[side])) * scale
		low := f.low[side] + g*band
		f.band[side] = flush(2*band - f.band[side])
		f.low[side] = flush(2*low - f.low[side])
		return low
	}
	for i, in := range block {
		block[i] = stereo{Left: filter(0, in.Left), Right: filter(1, in.Right)}
	}
}

// delay adds echoes.
type delay struct {
	ring  []stereo // nil until it is first on
	next  int
	dirty bool // the ring holds sound

	// As they were in the last block, from which the next slides.
	level  float32
	frames int
}

func delayFrames(s *sound.BusSettings) int { return geom.RoundInt(s.DelaySeconds * Rate) }

func (d *delay) prepare(s *sound.BusSettings) {
	if s.Delay > 0 && d.ring == nil {
		d.ring = make([]stereo, record.MaxDelay*Rate+1)
	}
}

func (d *delay) reset(s *sound.BusSettings) {
	if d.dirty {
		clear(d.ring)
		d.dirty = false
	}
	d.level = s.Delay
	d.frames = delayFrames(s)
}

func (d *delay) tail(s *sound.BusSettings) int {
	if s.Delay == 0 {
		return 0
	}
	echoes := 2 + int(-5/math.Log10(max(float64(s.DelayFeedback), 1e-6)))
	return echoes * delayFrames(s)
}

func (d *delay) apply(block []stereo, s *sound.BusSettings) {
	if s.Delay == 0 && d.level == 0 {
		d.reset(s)
		return
	}
	back := func(frames int) stereo { return d.ring[(d.next-frames+len(d.ring))%len(d.ring)] }
	frames := delayFrames(s)
	for i, in := range block {
		along := float32(i) / float32(len(block))
		was := back(d.frames)
		now := back(frames)
		left := geom.Lerp(was.Left, now.Left, along)
		right := geom.Lerp(was.Right, now.Right, along)
		d.ring[d.next] = stereo{
			Left:  flush(in.Left + s.DelayFeedback*left),
			Right: flush(in.Right + s.DelayFeedback*right),
		}
		d.next = (d.next + 1) % len(d.ring)
		level := geom.Lerp(d.level, s.Delay, along)
		block[i] = stereo{Left: in.Left + level*left, Right: in.Right + level*right}
	}
	d.level = s.Delay
	d.frames = frames
	d.dirty = true
}

// reverb is a feedback delay network: eight delays, each of which feeds all the others.
type reverb struct {
	lines [len(reverbLengths)]reverbLine
	level float32 // in the last block
	dirty bool
}

// reverbLengths are primes, from 21 to 73 ms, so that their echoes seldom meet.
var reverbLengths = [...]int{1009, 1327, 1627, 1949, 2311, 2707, 3109, 3511}

// reverbDamping is the share of each frame that is smeared into the next, so that high notes die sooner.
const reverbDamping = 0.25

type reverbLine struct {
	ring   []float32 // nil until it is first on
	next   int
	smooth float32
	keep   float32 // of its sound, each time round
}

func (r *reverb) prepare(s *sound.BusSettings) {
	if s.Reverb == 0 {
		return
	}
	for i, length := range reverbLengths {
		line := &r.lines[i]
		if line.ring == nil {
			line.ring = make([]float32, length)
		}
		line.keep = float32(math.Pow(10, -3*float64(length)/(float64(s.ReverbSeconds)*Rate)))
	}
}

func (r *reverb) reset(s *sound.BusSettings) {
	for i := 0; r.dirty && i < len(r.lines); i++ {
		clear(r.lines[i].ring)
		r.lines[i].smooth = 0
	}
	r.dirty = false
	r.level = s.Reverb
}

func (r *reverb) tail(s *sound.BusSettings) int {
	if s.Reverb == 0 {
		return 0
	}
	return int(s.ReverbSeconds*100/60*Rate) + slices.Max(reverbLengths[:])
}

func (r *reverb) apply(block []stereo, s *sound.BusSettings) {
	if s.Reverb == 0 && r.level == 0 {
		r.reset(s)
		return
	}
	// At this scale, a steady sound's reverberation is about as loud as the sound, however long it lasts.
	middle := r.lines[len(r.lines)/2].keep
	scale := geom.Sqrt(1-middle*middle) / 2
	for i, in := range block {
		var v [len(reverbLengths)]float32
		for k := range r.lines {
			line := &r.lines[k]
			line.smooth = flush(geom.Lerp(line.ring[line.next], line.smooth, reverbDamping))
			v[k] = line.smooth * line.keep
		}
		level := scale * geom.Lerp(r.level, s.Reverb, float32(i)/float32(len(block)))
		block[i].Left += level * (v[0] - v[2] + v[4] - v[6])
		block[i].Right += level * (v[1] - v[3] + v[5] - v[7])

		hadamard(&v)
		for k := range r.lines {
			line := &r.lines[k]
			line.ring[line.next] = v[k] + [2]float32{in.Left, in.Right}[k%2]
			line.next++
			if line.next == len(line.ring) {
				line.next = 0
			}
		}
	}
	r.level = s.Reverb
	r.dirty = true
}

// hadamard spreads each value over all eight, and keeps their energy.
func hadamard(v *[8]float32) {
	for step := 1; step < len(v); step *= 2 {
		for i := range v {
			if i&step == 0 {
				a := v[i]
				b := v[i+step]
				v[i] = (a + b) / math.Sqrt2
				v[i+step] = (a - b) / math.Sqrt2
			}
		}
	}
}
