//go:build !amd64 || purego

package mixer

func (r run) add(out, in []stereo) { r.addPortable(out, in) }
