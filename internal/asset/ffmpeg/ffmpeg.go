// Package ffmpeg measures and decodes video files, with the programs ffprobe and ffmpeg.
package ffmpeg

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/ogkernel/ogkernel/internal/asset/videofile"
	"github.com/ogkernel/ogkernel/plugins/asset"
	"github.com/ogkernel/ogkernel/plugins/fault"
)

// probeLimit bounds the counting of a video's frames.
const probeLimit = 5 * time.Minute

// source is a video on the disk. Containers need seeking, so it is passed by name.
type source struct {
	path, onDisk string
	size         int64
}

func locate(fsys fs.FS, path string) (source, error) {
	file, err := fsys.Open(path)
	if err != nil {
		_, err = asset.Read(fsys, path) // for its fault
		return source{}, err
	}
	defer file.Close()
	onDisk, ok := file.(*os.File)
	stat, err := file.Stat()
	if err != nil || !ok {
		return source{}, source{path: path}.broken(cmp.Or(err, errors.New("it is not a file on a disk")))
	}
	return source{path, onDisk.Name(), stat.Size()}, nil
}

// command runs a program on the video. Only containers are allowed: ffmpeg would
// follow a playlist, whatever its extension, out of the assets folder.
func (s source) command(ctx context.Context, program string, before []string, after ...string) (*exec.Cmd, *bytes.Buffer) {
	input := []string{"-v", "error", "-protocol_whitelist", "file", "-format_whitelist", "mov,matroska,ogg,avi,mpeg,mpegvideo", "-i", "file:" + s.onDisk}
	cmd, complaints := exec.CommandContext(ctx, program, slices.Concat(before, input, after)...), new(bytes.Buffer)
	cmd.Stderr = complaints
	return cmd, complaints
}

// failure is the fault for a program that did not run, or did not like the file.
func (s source) failure(err error, complaints *bytes.Buffer) error {
	if missing, ok := errors.AsType[*exec.Error](err); ok {
		return fault.New("video-no-ffmpeg", "video needs the program %s, which is not on the PATH", missing.Name).At(s.path, 0).Fix("install ffmpeg")
	}
	if text := strings.TrimSpace(complaints.String()); text != "" {
		err = errors.New(strings.TrimPrefix(text[strings.LastIndexByte(text, '\n')+1:], "file:"+s.onDisk+": "))
	}
	return s.broken(err)
}

func (s source) broken(cause error) error {
	return fault.New("video-broken", "the video cannot be played: %w", cause).At(s.path, 0).Fix("export it again as MP4 or WebM")
}

// stream is what ffprobe says of the first video stream.
type stream struct {
	Width, Height int
	Average       string                   `json:"avg_frame_rate"`
	Nominal       string                   `json:"r_frame_rate"`
	Frames        string                   `json:"nb_read_frames"`
	SideData      []struct{ Rotation int } `json:"side_data_list"`
}

// Probe measures a video by decoding all of it with ffprobe.
func Probe(fsys fs.FS, path string) (videofile.Info, error) {
	s, err := locate(fsys, path)
	if err != nil {
		return videofile.Info{}, err
	}
	ctx, cancel := context.WithTimeout(context.Background(), probeLimit)
	defer cancel()
	cmd, complaints := s.command(ctx, "ffprobe", nil, "-select_streams", "v:0", "-count_frames", "-show_streams", "-of", "json")
	out, err := cmd.Output()
	if err != nil {
		return videofile.Info{}, s.failure(err, complaints)
	}
	var report struct{ Streams []stream }
	if json.Unmarshal(out, &report) != nil || len(report.Streams) == 0 {
		return videofile.Info{}, s.broken(errors.New("it has no picture"))
	}
	v := report.Streams[0]
	info := videofile.Info{Width: v.Width, Height: v.Height, Bytes: s.size}
	info.Frames, _ = strconv.Atoi(v.Frames) // check refuses what does not parse
	for _, rate := range []string{v.Nominal, v.Average} {
		if frames, seconds := 0, 0; scanRate(rate, &frames, &seconds) {
			info.Rate = [2]int{frames, seconds}
		}
	}
	if slices.ContainsFunc(v.SideData, func(d struct{ Rotation int }) bool { return d.Rotation%180 != 0 }) {
		info.Width, info.Height = info.Height, info.Width // as a phone held upright records
	}
	if err := videofile.Check(info); err != nil {
		return videofile.Info{}, s.broken(err)
	}
	return info, nil
}

func scanRate(text string, frames, seconds *int) bool {
	_, err := fmt.Sscanf(text, "%d/%d", frames, seconds)
	return err == nil && *seconds > 0
}

// Measure is the Info in a video's sidecar or, failing that, from [Probe]. It is for
// presenters and tools: a simulation uses [videofile.Infos].
var Measure = asset.NewLoader(func(fsys fs.FS, path string) (videofile.Info, error) {
	if info, err := videofile.LoadInfo(fsys, path); err == nil {
		return info, nil
	}
	return Probe(fsys, path)
})
