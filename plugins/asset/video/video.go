// Package video measures video files, for tools and viewers. A game plays them with package game/video.
package video

import (
	"github.com/ogkernel/ogkernel/internal/asset/ffmpeg"
	"github.com/ogkernel/ogkernel/internal/asset/videofile"
)

// File is the id of a video file.
type File = videofile.File

// Info is a video's Width, Height, Rate and number of Frames.
type Info = videofile.Info

// Measure loads the Info in a video's sidecar or, failing that, asks ffprobe. So its answer depends on the
// machine, and a simulation must not.
var Measure = ffmpeg.Measure

// Extensions lists those of the containers that can be played.
func Extensions() []string { return videofile.Extensions() }
