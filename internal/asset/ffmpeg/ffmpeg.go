//go:build !js

// Package ffmpeg measures and decodes video files, with the programs ffprobe and ffmpeg.
package ffmpeg

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"io/fs"
	"os"
	"os/exec"
	"slices"
	"strings"

	"github.com/ogkernel/ogkernel/plugins/asset"
	"github.com/ogkernel/ogkernel/plugins/fault"
)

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

// timestamped reports whether the container has an index, and a time for every frame.
func (s source) timestamped() bool {
	return slices.Contains([]string{".mp4", ".m4v", ".mov", ".webm", ".mkv"}, asset.Ext(s.path))
}

// command runs a program on the video. Only containers are allowed: ffmpeg would
// follow a playlist, whatever its extension, out of the assets folder.
func (s source) command(
	ctx context.Context, program string, before []string, after ...string,
) (*exec.Cmd, *bytes.Buffer) {
	input := []string{
		"-v", "error", "-protocol_whitelist", "file", "-format_whitelist", "mov,matroska,ogg,avi,mpeg,mpegvideo", "-i",
		"file:" + s.onDisk,
	}
	cmd := exec.CommandContext(ctx, program, slices.Concat(before, input, after)...)
	complaints := new(bytes.Buffer)
	cmd.Stderr = complaints
	return cmd, complaints
}

// failure is the fault for a program that did not run, or did not like the file.
func (s source) failure(err error, complaints *bytes.Buffer) error {
	if missing, ok := errors.AsType[*exec.Error](err); ok {
		return fault.New("video-no-ffmpeg", "video needs the program %s, which is not on the PATH", missing.Name).
			At(s.path, 0).Fix("install ffmpeg")
	}
	if text := strings.TrimSpace(complaints.String()); text != "" {
		err = errors.New(strings.TrimPrefix(text[strings.LastIndexByte(text, '\n')+1:], "file:"+s.onDisk+": "))
	}
	return s.broken(err)
}

func (s source) broken(cause error) error {
	return fault.New("video-broken", "the video cannot be played: %w", cause).At(s.path, 0).
		Fix("export it again as MP4 or WebM")
}
