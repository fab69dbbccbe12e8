package mixer

import "math"

// Clip is a decoded sound in stereo at the mixer's rate. It never changes, so
// any number of voices can share it.
type Clip struct{ frames []stereo }

// NewClip makes a clip of interleaved mono or stereo samples. This is the only
// place where a sound is resampled. Samples beyond full scale are clipped.
func NewClip(rate, channels int, samples []float32) *Clip {
	frames := make([]stereo, len(samples)/channels)
	for i := range frames {
		frames[i] = stereo{fullScale(samples[i*channels]), fullScale(samples[(i+1)*channels-1])}
	}
	if rate != Rate && len(frames) > 0 {
		frames = resample(frames, int(max((int64(len(frames))*Rate+int64(rate)/2)/int64(rate), 1)))
	}
	return &Clip{frames}
}

func fullScale(sample float32) float32 {
	if math.IsNaN(float64(sample)) {
		return 0
	}
	return min(max(sample, -1), 1)
}

// Bytes is the memory that the clip takes.
func (c *Clip) Bytes() int { return 8 * len(c.frames) }
