// Command recorder is a plugin that films a game as an animated GIF. It adds the script
// actions film_start and film_stop, and the probe member film.status.
//
//	[plugins.recorder]
//	build = "../recorder"
//
//	ogkernel --headless --commands "0:film_start;0:key_down:ArrowRight;3:film_stop:run.gif"
package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"image/gif"
	"image/png"
	"math"
	"strings"
	"sync"

	"github.com/ogkernel/ogkernel/plugins"
)

// maxFrames bounds a film's memory: a minute at the default rate.
const maxFrames = 1200

func main() { plugins.Serve(&recorder{config: config{Every: 3, Width: 480}}) }

type config struct {
	Every uint8  `json:"every" doc:"The ticks between two frames."`
	Width uint16 `json:"width" doc:"The film's width in pixels."`
}

// capture is the renderer's call that draws the tick at which the run is held.
var capture = plugins.NewCall[frameSize, struct{ PNG []byte }]("capture", "Draws this tick.")

type frameSize struct {
	Width  int `json:"width"`
	Height int `json:"height"`
}

type recorder struct {
	config config
	kernel *plugins.Kernel

	mu     sync.Mutex
	film   *gif.GIF // nil unless filming
	next   uint64   // the tick of the next frame
	failed error
}

func (r *recorder) Info() plugins.Info {
	return plugins.Info{Name: "recorder", Version: "1.0.0", Config: &r.config, Roles: []plugins.Role{plugins.Control}}
}

func (r *recorder) Start(ctx context.Context, k *plugins.Kernel) error {
	if r.config.Every == 0 || r.config.Width == 0 {
		return errors.New("every and width must be more than 0")
	}
	r.kernel = k
	go r.follow(ctx)
	return k.Release(ctx, nil) // an earlier process may have died holding the run
}

func (r *recorder) Stop(context.Context) (plugins.Report, error) { return plugins.Report{}, nil }

func (r *recorder) Methods() []plugins.Method {
	return []plugins.Method{
		plugins.NewAction("film_start", "film_start", "Starts filming at this tick.", r.start),
		plugins.NewAction("film_stop", "film_stop[:path]", "Stops filming, and writes the GIF.", r.stop),
		plugins.NewMethod("film.status", "Says whether it is filming: {filming, frames}.", r.status),
	}
}

// follow takes a frame whenever the run reaches the recorder's hold, so none is ever skipped.
func (r *recorder) follow(ctx context.Context) {
	for {
		status, err := r.kernel.Await(ctx)
		if err != nil {
			return
		}
		r.mu.Lock()
		r.takeFrame(ctx, status.Tick)
		r.mu.Unlock()
		if status.Ended {
			_ = r.kernel.Release(ctx, nil)
			return
		}
	}
}

// takeFrame takes the frame that is due at a tick, if one is, and holds the run at the next.
func (r *recorder) takeFrame(ctx context.Context, tick uint64) {
	if r.film == nil || tick < r.next {
		return
	}
	r.next = tick + uint64(r.config.Every)
	r.failed = r.addFrame(ctx)
	if r.failed != nil || len(r.film.Image) == maxFrames {
		r.next = math.MaxUint64
	}
	_, _ = r.kernel.Hold(ctx, r.next, nil) // fails only when the run is over
}

func (r *recorder) addFrame(ctx context.Context) error {
	s := r.kernel.Settings
	width := int(r.config.Width)
	shot, err := capture.Call(ctx, r.kernel, frameSize{Width: width, Height: max(1, width*s.Height/s.Width)})
	if err != nil {
		return fmt.Errorf("filming needs a renderer: %w", err)
	}
	picture, err := png.Decode(bytes.NewReader(shot.PNG))
	if err != nil {
		return err
	}
	// A GIF counts hundredths of a second; rounding each frame's end keeps the whole true to time.
	end := func(frame int) int { return frame * int(r.config.Every) * 100 / s.TickRate }
	n := len(r.film.Image)
	r.film.Image = append(r.film.Image, paletted(picture))
	r.film.Delay = append(r.film.Delay, end(n+1)-end(n))
	return nil
}

func (r *recorder) start(ctx context.Context, _ []string) (plugins.Artifact, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	status, err := r.kernel.Status(ctx)
	if err != nil {
		return plugins.Artifact{}, err
	}
	r.film = &gif.GIF{}
	r.next = status.Tick
	r.takeFrame(ctx, status.Tick)
	return plugins.Artifact{}, r.failed
}

func (r *recorder) stop(ctx context.Context, args []string) (plugins.Artifact, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.film == nil {
		return plugins.Artifact{}, errors.New("nothing is being filmed: use film_start first")
	}
	status, err := r.kernel.Status(ctx)
	r.takeFrame(ctx, status.Tick)
	var file bytes.Buffer
	encodeErr := gif.EncodeAll(&file, r.film)
	releaseErr := r.kernel.Release(ctx, nil)
	r.film = nil
	err = errors.Join(err, r.failed, encodeErr, releaseErr)
	return plugins.Artifact{Path: strings.Join(args, ":"), Extension: "gif", Data: file.Bytes()}, err
}

type status struct {
	Filming bool `json:"filming"`
	Frames  int  `json:"frames"`
}

func (r *recorder) status(context.Context, struct{}) (status, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.film == nil {
		return status{}, nil
	}
	return status{Filming: true, Frames: len(r.film.Image)}, nil
}
