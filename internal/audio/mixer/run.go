package mixer

import (
	"unsafe"

	"github.com/ogkernel/ogkernel/internal/audio/clip"
)

// stereo is one frame, or a gain for each side.
type stereo = clip.Frame

// pairs views interleaved samples as frames.
func pairs(samples []float32) []stereo {
	return unsafe.Slice((*stereo)(unsafe.Pointer(unsafe.SliceData(samples))), len(samples)/2)
}

// unit is one frame in the 32.32 fixed point of places in a clip.
const unit = 1 << 32

// run is a reading of a clip at a steady speed, under a gain that slides.
type run struct {
	place, step uint64
	gain, slope stereo // slope is added after each frame
}

// after is the run so many frames on.
func (r run) after(frames int) run {
	n := float32(frames)
	r.place += uint64(frames) * r.step
	r.gain = stereo{Left: r.gain.Left + n*r.slope.Left, Right: r.gain.Right + n*r.slope.Right}
	return r
}

// addPortable adds the run to out, interpolating between the frames of in. This
// loop is where a mixer's time goes, so amd64 has its own, unless built with -tags purego.
func (r run) addPortable(out, in []stereo) {
	if len(out) == 0 {
		return
	}
	_ = in[r.after(len(out)-1).place/unit+1] // places only rise, so one check does for all
	place := r.place
	left := r.gain.Left
	right := r.gain.Right
	first := unsafe.Pointer(&in[0])
	for i := range out {
		pair := (*[2]stereo)(unsafe.Add(first, uintptr(place/unit)*unsafe.Sizeof(stereo{})))
		a, b := pair[0], pair[1]
		between := float32(int32(uint32(place)>>8)) * (1.0 / (1 << 24))
		out[i].Left += (a.Left + (b.Left-a.Left)*between) * left
		out[i].Right += (a.Right + (b.Right-a.Right)*between) * right
		place += r.step
		left += r.slope.Left
		right += r.slope.Right
	}
}
