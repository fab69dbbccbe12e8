//go:build !purego

package mixer

// add is addPortable, two frames at a time.
func (r run) add(out, in []stereo) {
	even := len(out) &^ 1
	if even > 0 {
		_ = in[r.after(even-1).place/unit+1] // the assembly checks no bounds
		second := r.after(1).gain
		addSSE(out[:even], &in[0], r.place, r.step, &[4]stereo{r.gain, second, r.slope, r.slope})
	}
	r.after(even).addPortable(out[even:], in)
}

// addSSE takes an even number of frames. The gains are those of the first two
// frames, then the slope twice.
//
//go:noescape
func addSSE(out []stereo, in *stereo, place, step uint64, gains *[4]stereo)
