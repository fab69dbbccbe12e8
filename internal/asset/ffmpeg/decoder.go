//go:build !js

package ffmpeg

import (
	"context"
	"fmt"
	"image"
	"io"
	"io/fs"
	"sync"
	"time"

	"github.com/ogkernel/ogkernel/internal/asset/videofile"
)

const (
	// readAhead is how many frames are decoded before they are asked for.
	readAhead = 3
	// jumpSeconds is how far ahead a frame must be for starting again to beat decoding up to it.
	jumpSeconds = 5
	// frameLimit bounds the wait for one frame.
	frameLimit = 30 * time.Second
)

// Decoder gives the frames of one video, by number. Going forwards is cheap; going
// back starts ffmpeg again. It is for one goroutine at a time.
type Decoder struct {
	source  source
	info    videofile.Info
	headers func() (headers, error) // asks ffprobe, once

	frames chan *image.NRGBA // from the running ffmpeg; closed when it ends
	ending *error            // why it ended, once frames is closed
	stop   context.CancelFunc
	first  int // the frame that it started at
	next   int // the frame that it gives next

	picture *image.NRGBA // the last that came
	err     error
}

// NewDecoder returns a decoder that has yet to start anything.
func NewDecoder(fsys fs.FS, path string, info videofile.Info) (*Decoder, error) {
	s, err := locate(fsys, path)
	if err != nil {
		return nil, err
	}
	ask := sync.OnceValues(func() (headers, error) { return s.headers(context.Background()) })
	return &Decoder{source: s, info: info, headers: ask, stop: func() {}}, nil
}

// Frame returns frame n, counting from 0. Told not to wait, it returns the nearest
// that it has, which is nil at first. Pictures are never changed once returned.
func (d *Decoder) Frame(n int, wait bool) (*image.NRGBA, error) {
	behind := n < d.next-1 || n < d.first
	farAhead := d.source.timestamped() && float64(n-d.next) > jumpSeconds*d.info.FPS()
	if d.err == nil && (d.frames == nil || behind || farAhead) {
		d.start(n)
	}
	for d.err == nil && d.next <= n && (wait || len(d.frames) > 0) {
		select {
		case picture, ok := <-d.frames:
			if !ok { // the file is shorter than its Info, so its last frame stays
				d.err = *d.ending
				return d.picture, d.err
			}
			d.picture = picture
			d.next++
		case <-time.After(frameLimit):
			d.stop()
			d.err = d.source.broken(fmt.Errorf("ffmpeg gave no frame in %v", frameLimit))
		}
	}
	return d.picture, d.err
}

// Close ends ffmpeg. It also ends by itself when this process does.
func (d *Decoder) Close() { d.stop() }

func (d *Decoder) start(first int) {
	d.stop()
	ctx, stop := context.WithCancel(context.Background())
	frames := make(chan *image.NRGBA, readAhead)
	ending := new(error)
	d.frames = frames
	d.ending = ending
	d.stop = stop
	d.first, d.next = first, first
	go func() {
		defer close(frames)
		if err := d.decode(ctx, first, frames); ctx.Err() == nil {
			*ending = err
		}
	}()
}

// decode runs ffmpeg from a frame to the end.
func (d *Decoder) decode(ctx context.Context, first int, frames chan<- *image.NRGBA) error {
	input, timing, err := d.options(first)
	if err != nil {
		return err
	}
	// Timestamps end as a count, so that ffmpeg neither repeats nor drops a frame as it writes them.
	filters := fmt.Sprintf("%s,settb=1,setpts=N,scale=%d:%d", timing, d.info.Width, d.info.Height)
	cmd, complaints := d.source.command(ctx, "ffmpeg", append(input, "-nostdin"),
		"-map", "0:v:0", "-vf", filters, "-r", "1", "-f", "rawvideo", "-pix_fmt", "rgba", "-")
	out, err := cmd.StdoutPipe()
	if err == nil {
		err = cmd.Start()
	}
	if err != nil {
		return d.source.failure(err, complaints)
	}
	count := pump(ctx, out, image.Rect(0, 0, d.info.Width, d.info.Height), frames)
	if err := cmd.Wait(); err != nil {
		return d.source.failure(err, complaints)
	}
	if count == 0 {
		return d.source.failure(fmt.Errorf("it has no frame %d", first), complaints)
	}
	return nil
}

// alphaDecoders keep the alpha of a WebM file, which ffmpeg's own decoders drop.
var alphaDecoders = map[string]string{"vp8": "libvpx", "vp9": "libvpx-vp9"}

// options returns the options for ffmpeg's input, and the filters that give the frames from one on.
func (d *Decoder) options(first int) (input []string, timing string, err error) {
	if !d.source.timestamped() {
		return nil, fmt.Sprintf("trim=start_frame=%d", first), nil
	}
	h, err := d.headers()
	if err != nil {
		return nil, "", err
	}
	input = []string{"-copyts"}
	if decoder := alphaDecoders[h.picture.Codec]; decoder != "" && h.picture.Tags.Alpha == "1" {
		input = append(input, "-c:v", decoder)
	}
	// Time is counted from the first picture, and each frame is whichever picture is up at its time.
	seconds := float64(first) / d.info.FPS()
	if seconds > jumpSeconds {
		const early = 0.5 // so as not to land among frames that need the key frame before
		input = append(input, "-noaccurate_seek", "-ss", fmt.Sprintf("%f", h.picture.Start-h.start+seconds-early))
	}
	timing = fmt.Sprintf("setpts=PTS-round((%f)/TB),fps=%d/%d:start_time=%f",
		h.picture.Start, d.info.Rate[0], d.info.Rate[1], seconds)
	return input, timing, nil
}

func pump(ctx context.Context, raw io.Reader, size image.Rectangle, frames chan<- *image.NRGBA) (count int) {
	for ; ; count++ {
		picture := image.NewNRGBA(size)
		if _, err := io.ReadFull(raw, picture.Pix); err != nil {
			return count
		}
		select {
		case frames <- picture:
		case <-ctx.Done():
			return count
		}
	}
}
