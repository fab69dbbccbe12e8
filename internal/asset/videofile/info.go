// Package videofile is what can be known of a video without running a program.
//
// A simulation must not depend on which programs a machine has, so what it may know of
// a video, its [Info], is kept in a sidecar: a small TOML file named after it.
package videofile

import (
	"errors"
	"fmt"
	"io/fs"
	"slices"

	"github.com/ogkernel/ogkernel/internal/asset/tomlasset"
	"github.com/ogkernel/ogkernel/plugins/asset"
	"github.com/ogkernel/ogkernel/plugins/fault"
)

// The limits of a video.
const (
	maxSide = 4096
	maxRate = 240
)

// SidecarExt is added to a video's path to make its sidecar's.
const SidecarExt = ".toml"

const sidecarVersion = 1

// File is the id of a video file.
type File asset.ID

// AssetKind implements [asset.Ref].
func (File) AssetKind() string { return "video" }

// Extensions lists those of the containers that can be played.
func Extensions() []string {
	return []string{".mp4", ".m4v", ".mov", ".webm", ".mkv", ".ogv", ".avi", ".mpg", ".mpeg"}
}

// IsFile reports whether a path has the extension of a video.
func IsFile(path string) bool { return slices.Contains(Extensions(), asset.Ext(path)) }

// Info is the size and the length of a video.
type Info struct {
	Width, Height int
	Rate          [2]int // frames, in so many seconds
	Frames        int
	Bytes         int64 // of the file, by which a sidecar is known to be out of date
}

// FPS is the frames in one second, or 0 for the zero Info.
func (i Info) FPS() float64 { return float64(i.Rate[0]) / float64(max(i.Rate[1], 1)) }

// Seconds is the length, or 0 for the zero Info.
func (i Info) Seconds() float64 {
	return float64(i.Frames) * float64(i.Rate[1]) / float64(max(i.Rate[0], 1))
}

// FrameAt is the frame that shows at a time. After the end that is the last, unless it loops.
func (i Info) FrameAt(seconds float64, loop bool) int {
	if !(seconds > 0) || i.Frames == 0 {
		return 0
	}
	const slack = 1e-3 // of a frame: ticks do not add up exactly
	n := int64(min(seconds*i.FPS()+slack, 1<<53))
	if loop {
		return int(n % int64(i.Frames))
	}
	return int(min(n, int64(i.Frames-1)))
}

// Check says which limit a video is past, if any.
func Check(i Info) error {
	switch {
	case min(i.Width, i.Height) < 1 || max(i.Width, i.Height) > maxSide:
		return fmt.Errorf("it is %dx%d; a side must be from 1 to %d", i.Width, i.Height, maxSide)
	case min(i.Rate[0], i.Rate[1]) < 1 || i.FPS() > maxRate:
		return fmt.Errorf("it has %d frames in %d s; the limit is %d in one", i.Rate[0], i.Rate[1], maxRate)
	case i.Frames < 1:
		return errors.New("it has no frames")
	}
	return nil
}

// Sidecar is the text of the sidecar that holds an Info.
func Sidecar(i Info) []byte {
	return fmt.Appendf(nil, "# Written by `ogkernel check --fix`. Commit it with its video.\n"+
		"version = %d\nwidth = %d\nheight = %d\nrate = [%d, %d] # frames, in so many seconds\nframes = %d\n"+
		"bytes = %d\n",
		sidecarVersion, i.Width, i.Height, i.Rate[0], i.Rate[1], i.Frames, i.Bytes)
}

// Infos loads with [LoadInfo].
var Infos = asset.NewLoader(LoadInfo)

// LoadInfo reads the sidecar of the video at a path. It runs no program.
func LoadInfo(fsys fs.FS, path string) (Info, error) {
	const rewrite = "run ogkernel check --fix"
	stat, err := fs.Stat(fsys, path)
	if err != nil {
		_, err = asset.Read(fsys, path) // for its fault
		return Info{}, err
	}
	name := path + SidecarExt
	var info Info
	_, err = tomlasset.Read(fsys, name, sidecarVersion, &info)
	if errors.Is(err, fs.ErrNotExist) {
		return Info{}, fault.New("video-no-sidecar", "without %s, the game cannot know the video's length", name).
			At(path, 0).Fix(rewrite)
	} else if err != nil {
		return Info{}, err
	}
	err = Check(info)
	if err == nil && info.Bytes != stat.Size() {
		err = errors.New("the video has changed since")
	}
	if err != nil {
		return Info{}, fault.New("video-sidecar", "%w", err).At(name, 0).Fix(rewrite)
	}
	return info, nil
}
