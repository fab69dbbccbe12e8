package mixer

import (
	"github.com/ogkernel/ogkernel/internal/audio/record"
	"github.com/ogkernel/ogkernel/plugins/geom"
	"github.com/ogkernel/ogkernel/plugins/sound"
)

// busGraph takes what voices have put on the buses to the output.
type busGraph struct {
	faders  sound.Mix
	buses   [record.MaxBuses]bus
	inUse   int // the buses after these have had no voice and no setting
	master  fader
	limiter limiter
}

// fader is a gain with a meter after it.
type fader struct {
	gain  float32 // at the end of the last block
	meter meter
}

// bus is a sum of voices and of other buses, and the effects that it goes through.
type bus struct {
	fader
	settings sound.BusSettings
	block    [2 * blockFrames]float32
	used     bool // block holds sound

	lowPass lowPass
	delay   delay
	reverb  reverb
	ringing int // frames for which the effects sound on with no input

	ducked float32 // how far it has given way, from 0 to 1
	level  float32 // the RMS of its last block, if another bus ducks under it
	keys   bool    // one does
}

// Buses is how many buses the game has used, with the three that all have.
func (g *busGraph) Buses() int { return g.inUse }

// Into is the bus that one of the game's own goes into.
func (g *busGraph) Into(b sound.Bus) sound.Bus { return g.buses[b].settings.Into }

// Level is the RMS of the last 1024 frames that left a bus.
func (g *busGraph) Level(b sound.Bus) float64 { return g.buses[b].meter.level() }

// MasterLevel is the RMS of the last 1024 frames of output.
func (g *busGraph) MasterLevel() float64 { return g.master.meter.level() }

func (g *busGraph) use(b sound.Bus) { g.inUse = max(g.inUse, int(b)+1, record.StandardBuses) }

func (g *busGraph) configure(buses *sound.Buses) {
	plain := record.NewBuses().Settings[0]
	g.use(sound.BusVoice)
	for i := range g.buses {
		g.buses[i].keys = false
	}
	for i, s := range buses.Settings {
		b := &g.buses[i]
		b.settings = s
		b.delay.prepare(&s)
		b.reverb.prepare(&s)
		if s.Duck > 0 {
			g.buses[s.DuckUnder].keys = true
		}
		if s != plain {
			g.use(sound.Bus(i))
		}
	}
}

// settle puts every gain and filter where it is headed.
func (g *busGraph) settle() {
	g.master.gain = gainOf(&g.faders.Master)
	for i := range g.buses {
		if b := &g.buses[i]; b.ringing == 0 {
			b.gain = g.target(i)
			b.resetEffects()
		}
	}
}

func gainOf(f *sound.Fader) float32 {
	if f.Muted {
		return 0
	}
	return f.Gain
}

// target is the gain that a bus should have now.
func (g *busGraph) target(i int) float32 {
	b := &g.buses[i]
	gain := b.settings.Gain * (1 - b.settings.Duck*b.ducked)
	if i < record.StandardBuses {
		gain *= gainOf(record.Fader(&g.faders, sound.Bus(i)))
	}
	return gain
}

// mixBuses reports whether anything sounded.
func (g *busGraph) mixBuses(out []float32) (sounded bool) {
	// A game's own bus goes into one before it.
	for i := g.inUse - 1; i >= record.StandardBuses; i-- {
		if block := g.output(i, len(out)); block != nil {
			addTo(g.buses[g.buses[i].settings.Into].input(len(out)), block)
		}
	}
	clear(out)
	for i := range record.StandardBuses {
		if block := g.output(i, len(out)); block != nil {
			addTo(out, block)
			sounded = true
		}
	}
	g.master.slide(out, gainOf(&g.faders.Master), sounded)
	if sounded {
		g.limiter.apply(out)
	} else {
		g.limiter = limiter{gain: 1}
	}
	g.master.meter.add(out, sounded)
	return sounded
}

func addTo(sum, block []float32) {
	for k, s := range block {
		sum[k] += s
	}
}

// output finishes a bus's block, and returns it, or nil if it is silent.
func (g *busGraph) output(i, samples int) []float32 {
	b := &g.buses[i]
	b.applyEffects(samples)
	b.duck(g.buses[b.settings.DuckUnder].level, samples/2)
	block := b.block[:samples]
	b.slide(block, g.target(i), b.used)
	b.meter.add(block, b.used)
	b.level = 0
	if !b.used {
		return nil
	}
	if b.keys {
		_, rms := Measure(block)
		b.level = float32(rms)
	}
	b.used = false
	return block
}

// input returns the block that sound is added to.
func (b *bus) input(samples int) []float32 {
	if !b.used {
		clear(b.block[:samples])
		b.used = true
	}
	return b.block[:samples]
}

func (b *bus) applyEffects(samples int) {
	s := &b.settings
	if !b.used && b.ringing == 0 {
		b.resetEffects()
		return
	}
	if b.used {
		b.ringing = b.lowPass.tail(s) + b.delay.tail(s) + b.reverb.tail(s)
	} else {
		b.ringing = max(b.ringing-samples/2, 0)
	}
	block := pairs(b.input(samples))
	b.lowPass.apply(block, s)
	b.delay.apply(block, s)
	b.reverb.apply(block, s)
}

// resetEffects is for a bus that is silent, whose settings can jump.
func (b *bus) resetEffects() {
	b.lowPass = lowPass{cutoff: float64(b.settings.LowPass)}
	b.delay.reset(&b.settings)
	b.reverb.reset(&b.settings)
}

// How a bus ducks under another.
const (
	duckThreshold = 0.01 // the other's RMS, -40 dB, from which it gives way fully
	duckAttack    = 0.05 // seconds to give way
	duckRelease   = 0.5  // and to come back
)

func (b *bus) duck(under float32, frames int) {
	if b.settings.Duck == 0 {
		b.ducked = 0
		return
	}
	seconds := float32(frames) / Rate
	want := min(under/duckThreshold, 1)
	b.ducked = geom.Clamp(want, b.ducked-seconds/duckRelease, b.ducked+seconds/duckAttack)
}

// slide multiplies a block, if it holds sound, by a gain that slides from the last one to a new one.
func (f *fader) slide(block []float32, to float32, sounded bool) {
	gain := f.gain
	slope := (to - gain) / float32(len(block)/2)
	f.gain = to
	if !sounded || gain == 1 && slope == 0 {
		return
	}
	for k := 0; k+1 < len(block); k += 2 {
		block[k] *= gain
		block[k+1] *= gain
		gain += slope
	}
}
