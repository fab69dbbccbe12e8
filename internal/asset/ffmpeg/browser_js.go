package ffmpeg

import (
	"context"
	"image"
	"io/fs"
	"syscall/js"

	"github.com/ogkernel/ogkernel/internal/asset/videofile"
	"github.com/ogkernel/ogkernel/internal/browser"
	"github.com/ogkernel/ogkernel/plugins/asset"
	"github.com/ogkernel/ogkernel/plugins/fault"
)

// A page can start no program, so there the browser's own decoders stand in for ffmpeg.

// Measure is the Info in a video's sidecar.
var Measure = videofile.Infos

// Decoder gives the frames of one video, by number. It is for one goroutine at a time.
type Decoder struct {
	path    string
	info    videofile.Info
	video   js.Value
	picture *image.NRGBA // the last that came
}

// NewDecoder hands a video to the browser.
func NewDecoder(fsys fs.FS, path string, info videofile.Info) (*Decoder, error) {
	file, err := asset.Read(fsys, path)
	if err != nil {
		return nil, err
	}
	video := browser.Page.Call("openVideo", browser.Array(file), info.Width, info.Height, info.FPS())
	return &Decoder{path: path, info: info, video: video}, nil
}

// Frame returns frame n, counting from 0. Told not to wait, it returns the nearest
// that it has, which is nil at first. Pictures are never changed once returned.
func (d *Decoder) Frame(n int, wait bool) (*image.NRGBA, error) {
	pixels, err := browser.Await(d.video.Call("frame", n, wait))
	if err != nil {
		return d.picture, fault.New("video-broken", "the browser cannot play the video: %w", err).At(d.path, 0).
			Fix("export it again as MP4 or WebM")
	}
	if !pixels.IsNull() {
		d.picture = image.NewNRGBA(image.Rect(0, 0, d.info.Width, d.info.Height))
		js.CopyBytesToGo(d.picture.Pix, pixels)
	}
	return d.picture, nil
}

// Close lets go of the video.
func (d *Decoder) Close() { d.video.Call("close") }

// Soundtrack is a video's sound, in stereo. The samples stay in the page.
type Soundtrack struct{ samples js.Value }

// OpenSoundtrack decodes a video's sound. It fails for one that has none.
func OpenSoundtrack(_ context.Context, fsys fs.FS, path string, rate int) (*Soundtrack, error) {
	file, err := asset.Read(fsys, path)
	if err != nil {
		return nil, err
	}
	samples, err := browser.Await(browser.Page.Call("decodeSound", browser.Array(file), rate, 2))
	if err != nil {
		return nil, err
	}
	return &Soundtrack{samples}, nil
}

// Read returns as many of a range of frames as there are, interleaved.
func (t *Soundtrack) Read(from, to int64) []float32 {
	const frameBytes = 2 * 4
	return browser.Samples(t.samples.Call("subarray", from*frameBytes, to*frameBytes))
}
