package mp3

import (
	"math"
	"slices"
)

// separate turns the two spectra of joint stereo into left and right.
func (d *Decoder) separate(mode jointStereo) {
	const halfPower = math.Sqrt2 / 2
	left, right := &d.channels[0].spectrum, &d.channels[1].spectrum
	var panned [maxBands]bool
	if mode.intensity {
		panned = d.channels[1].emptyTop()
	}
	for i, b := range d.channels[1].granule.bands {
		toLeft, toRight, ok := float32(0), float32(0), false
		if panned[i] {
			toLeft, toRight, ok = d.pan(i)
		}
		for line := b.start; line < b.end; line++ {
			mid, side := left[line], right[line]
			if ok {
				left[line], right[line] = mid*toLeft, mid*toRight
			} else if mode.midSide {
				left[line], right[line] = (mid+side)*halfPower, (mid-side)*halfPower
			}
		}
	}
}

// emptyTop marks the bands above which the channel has nothing, window by window.
func (c *channel) emptyTop() (empty [maxBands]bool) {
	var heard [3]bool
	for i, b := range slices.Backward(c.granule.bands) {
		windows := heard[:]
		if b.window != whole {
			windows = heard[b.window:][:1]
		}
		if slices.ContainsFunc(c.spectrum[b.start:b.end], func(v float32) bool { return v != 0 }) {
			windows[0] = true
		}
		empty[i] = !slices.Contains(windows, true)
	}
	return empty
}

// pan returns how much of the left channel goes to each side in a band, unless the band has no position.
func (d *Decoder) pan(index int) (left, right float32, ok bool) {
	c := &d.channels[1]
	if b := c.granule.bands[index]; b.window == whole && b.end == lines {
		index-- // the highest band has the position of the one below
	} else if b.window != whole && index >= len(c.granule.bands)-3 {
		index -= 3
	}
	position := c.factors.values[index]
	if d.mpeg1 {
		sin, cos := math.Sincos(float64(position) * math.Pi / 12)
		return float32(sin / (sin + cos)), float32(cos / (sin + cos)), position < 7
	}
	ok = position == 0 || position != 1<<c.factors.sizes[index]-1
	quarters := (position + 1) / 2 << (c.granule.compress & 1)
	weaker := float32(math.Exp2(float64(-quarters) / 4))
	if position%2 == 1 {
		return weaker, 1, ok
	}
	return 1, weaker, ok
}
