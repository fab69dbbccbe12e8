//go:build !js

package ffmpeg

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"math"
	"slices"
	"time"

	"github.com/ogkernel/ogkernel/internal/asset/videofile"
	"github.com/ogkernel/ogkernel/plugins/asset"
	"github.com/ogkernel/ogkernel/plugins/fault"
)

// probeLimit bounds one run of ffprobe.
const probeLimit = 5 * time.Minute

// report is the parts of what ffprobe can say that we ask for.
type report struct {
	Streams []stream
	Packets []struct {
		Time *float64 `json:"pts_time,string"`
	}
	Format struct {
		Start float64 `json:"start_time,string"`
	}
}

type stream struct {
	Kind          string `json:"codec_type"`
	Codec         string `json:"codec_name"`
	Width, Height int
	Channels      int
	PixelShape    string  `json:"sample_aspect_ratio"`
	Average       string  `json:"avg_frame_rate"`
	Nominal       string  `json:"r_frame_rate"`
	Start         float64 `json:"start_time,string"`
	Frames        int     `json:"nb_read_frames,string"`

	SideData []struct{ Rotation int } `json:"side_data_list"`
	Tags     struct {
		Alpha string `json:"alpha_mode"`
	}
}

func (s source) probe(ctx context.Context, args ...string) (r report, err error) {
	ctx, cancel := context.WithTimeout(ctx, probeLimit)
	defer cancel()
	cmd, complaints := s.command(ctx, "ffprobe", nil, append(args, "-of", "json")...)
	out, err := cmd.Output()
	if err != nil {
		return r, s.failure(err, complaints)
	}
	if err := json.Unmarshal(out, &r); err != nil {
		return r, s.broken(err)
	}
	return r, nil
}

// headers is what a file says of itself, which is quick to find out.
type headers struct {
	picture  stream
	start    float64 // the first timestamp of any stream; the picture's may be later
	channels int     // of its sound; 0 if it has none
}

func (s source) headers(ctx context.Context) (headers, error) {
	r, err := s.probe(ctx, "-show_streams", "-show_format")
	if err != nil {
		return headers{}, err
	}
	find := func(kind string) int {
		return slices.IndexFunc(r.Streams, func(s stream) bool { return s.Kind == kind })
	}
	if find("video") < 0 {
		return headers{}, s.broken(errors.New("it has no picture"))
	}
	h := headers{picture: r.Streams[find("video")], start: r.Format.Start}
	if sound := find("audio"); sound >= 0 {
		h.channels = r.Streams[sound].Channels
	}
	return h, nil
}

// size is the picture's in square pixels, the right way up.
func (v stream) size() (width, height int) {
	width, height = v.Width, v.Height
	if shape, ok := parseRatio(v.PixelShape, ":"); ok {
		width = (width*shape[0] + shape[1]/2) / shape[1]
	}
	for _, d := range v.SideData {
		if d.Rotation%180 != 0 { // as a phone held upright records
			return height, width
		}
	}
	return width, height
}

func (v stream) rate() [2]int {
	if average, ok := parseRatio(v.Average, "/"); ok {
		return average
	}
	nominal, _ := parseRatio(v.Nominal, "/")
	return nominal
}

func parseRatio(text, separator string) (ratio [2]int, ok bool) {
	_, err := fmt.Sscanf(text, "%d"+separator+"%d", &ratio[0], &ratio[1])
	return ratio, err == nil && min(ratio[0], ratio[1]) > 0
}

// Probe measures a video with ffprobe, which reads all of it.
func Probe(fsys fs.FS, path string) (videofile.Info, error) {
	s, err := locate(fsys, path)
	if err != nil {
		return videofile.Info{}, err
	}
	h, err := s.headers(context.Background())
	if err != nil {
		return videofile.Info{}, err
	}
	info := videofile.Info{Rate: h.picture.rate(), Bytes: s.size}
	if s.timestamped() && !(info.FPS() > 0 && info.FPS() < 1000) { // a browser's recording has only a clock
		info.Rate = [2]int{60, 1}
	}
	info.Width, info.Height = h.picture.size()
	info.Frames, err = s.countFrames(h.picture.Start, info.FPS())
	if err != nil {
		return videofile.Info{}, err
	}
	if err := videofile.Check(info); err != nil {
		return videofile.Info{}, s.broken(err)
	}
	return info, nil
}

// countFrames is how many frames a video has at a steady rate, even if its own varies.
func (s source) countFrames(start, rate float64) (int, error) {
	if !s.timestamped() {
		r, err := s.probe(context.Background(), "-select_streams", "v:0", "-count_frames", "-show_streams")
		if err != nil || len(r.Streams) == 0 {
			return 0, err
		}
		return r.Streams[0].Frames, nil
	}
	r, err := s.probe(context.Background(), "-select_streams", "v:0", "-show_entries", "packet=pts_time")
	frames := 0.0
	for _, p := range r.Packets {
		if p.Time != nil {
			frames = max(frames, math.Round((*p.Time-start)*rate)+1)
		}
	}
	return int(min(frames, math.MaxInt32)), err
}

// Verify is [videofile.LoadInfo], but also asks ffprobe whether the sidecar has the picture's true shape.
func Verify(fsys fs.FS, path string) (videofile.Info, error) {
	info, err := videofile.LoadInfo(fsys, path)
	if err != nil {
		return info, err
	}
	s, err := locate(fsys, path)
	if err != nil {
		return info, err
	}
	// If this fails, decoding will too, and says why.
	if h, err := s.headers(context.Background()); err == nil {
		if width, height := h.picture.size(); width != info.Width || height != info.Height {
			return info, fault.New("video-sidecar", "the picture is %dx%d in square pixels", width, height).
				At(path+videofile.SidecarExt, 0).Fix("run ogkernel check --fix")
		}
	}
	return info, nil
}

// Measure is the Info in a video's sidecar or, failing that, from [Probe]. It is for
// presenters and tools: a simulation uses [videofile.Infos].
var Measure = asset.NewLoader(func(fsys fs.FS, path string) (videofile.Info, error) {
	if info, err := videofile.LoadInfo(fsys, path); err == nil {
		return info, nil
	}
	return Probe(fsys, path)
})
