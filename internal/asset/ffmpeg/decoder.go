package ffmpeg

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"image"
	"io"
	"io/fs"
	"slices"
	"time"

	"github.com/ogkernel/ogkernel/internal/asset/videofile"
	"github.com/ogkernel/ogkernel/plugins/asset"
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
	source source
	info   videofile.Info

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
	return &Decoder{source: s, info: info, stop: func() {}}, nil
}

// Frame returns frame n, counting from 0. Told not to wait, it returns the nearest
// that it has, which is nil at first. Pictures are never changed once returned.
func (d *Decoder) Frame(n int, wait bool) (*image.NRGBA, error) {
	behind := n < d.next-1 || n < d.first
	if d.err == nil && (d.frames == nil || behind || d.indexed() && float64(n-d.next) > jumpSeconds*d.info.FPS()) {
		d.start(n)
	}
	for d.err == nil && d.next <= n && (wait || len(d.frames) > 0) {
		select {
		case picture, ok := <-d.frames:
			if !ok { // the file is shorter than its Info, so its last frame stays
				d.err = *d.ending
				return d.picture, d.err
			}
			d.picture, d.next = picture, d.next+1
		case <-time.After(frameLimit):
			d.stop()
			d.err = d.source.broken(fmt.Errorf("ffmpeg gave no frame in %v", frameLimit))
		}
	}
	return d.picture, d.err
}

// Close ends ffmpeg. It also ends by itself when this process does.
func (d *Decoder) Close() { d.stop() }

// indexed reports whether the container can be sought to an exact frame.
func (d *Decoder) indexed() bool {
	return slices.Contains([]string{".mp4", ".m4v", ".mov", ".webm", ".mkv"}, asset.Ext(d.source.path))
}

func (d *Decoder) start(first int) {
	d.stop()
	ctx, stop := context.WithCancel(context.Background())
	frames, ending := make(chan *image.NRGBA, readAhead), new(error)
	d.frames, d.ending, d.stop, d.first, d.next = frames, ending, stop, first, first

	// Timestamps are replaced by a count, so that ffmpeg neither repeats nor drops a frame.
	seek, skip := []string{"-nostdin"}, first
	if d.indexed() && float64(first) > jumpSeconds*d.info.FPS() {
		seek, skip = append(seek, "-ss", fmt.Sprintf("%f", (float64(first)-0.5)/d.info.FPS())), 0
	}
	filters := fmt.Sprintf("trim=start_frame=%d,settb=1,setpts=N,scale=%d:%d", skip, d.info.Width, d.info.Height)
	cmd, complaints := d.source.command(ctx, "ffmpeg", seek, "-map", "0:v:0", "-vf", filters, "-r", "1", "-f", "rawvideo", "-pix_fmt", "rgba", "-")
	size := image.Rect(0, 0, d.info.Width, d.info.Height)
	go func() {
		defer close(frames)
		out, err := cmd.StdoutPipe()
		if err = cmp.Or(err, cmd.Start()); err == nil {
			count := pump(ctx, out, size, frames)
			if err = cmd.Wait(); err == nil && count == 0 {
				err = fmt.Errorf("it has no frame %d", first)
			}
		}
		if err != nil && !errors.Is(ctx.Err(), context.Canceled) {
			*ending = d.source.failure(err, complaints)
		}
	}()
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
