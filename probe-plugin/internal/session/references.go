package session

import (
	"bytes"
	"context"
	"fmt"
	"image"
	"image/png"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/ogkernel/ogkernel/internal/atomicfile"
	"github.com/ogkernel/ogkernel/probe-plugin/protocol"
)

// Reference reads a screenshot of this run, or else a picture relative to the
// manifest, which it first draws anew, at the size that it had, when references
// are being updated.
func (s subject) Reference(ctx context.Context, path string) (image.Image, error) {
	if own := filepath.Join(string(s.out), path); slices.Contains(s.Outputs, own) {
		_, picture, err := readPNG(own)
		return picture, err
	}
	size, picture, err := readPNG(path)
	if s.config.Update {
		if err := s.rewrite(ctx, path, size); err != nil {
			return nil, err
		}
		_, picture, err = readPNG(path)
	}
	if err != nil {
		return nil, fmt.Errorf("cannot read the reference %s, relative to the manifest: %w; ogkernel test --update writes it", path, err)
	}
	return picture, nil
}

func readPNG(path string) (frameSize, image.Image, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return frameSize{}, nil, err
	}
	header, err := png.DecodeConfig(bytes.NewReader(data))
	if err == nil && max(header.Width, header.Height) > maxFrameEdge {
		err = fmt.Errorf("it is %dx%d, and a frame is at most %d a side", header.Width, header.Height, maxFrameEdge)
	}
	if err != nil {
		return frameSize{}, nil, err
	}
	picture, err := png.Decode(bytes.NewReader(data))
	return frameSize{header.Width, header.Height}, picture, err
}

func (s subject) rewrite(ctx context.Context, path string, size frameSize) error {
	if !filepath.IsLocal(path) || !strings.EqualFold(filepath.Ext(path), ".png") {
		return fmt.Errorf("%s is not a .png inside the game's folder, so it is not updated", path)
	}
	picture, err := s.capture(ctx, size)
	if err != nil {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	return atomicfile.WriteFile(path, picture.PNG, 0o666)
}

func (s subject) Mismatch(reference string, expected, actual, difference image.Image) (*protocol.FrameImages, error) {
	if s.provisional {
		return nil, nil
	}
	stem := fmt.Sprintf("%s-%06d", strings.TrimSuffix(filepath.Base(reference), filepath.Ext(reference)), s.status.Tick)
	paths := map[string]string{}
	pictures := map[string]image.Image{"expected": expected, "actual": actual, "difference": difference}
	for _, role := range slices.Sorted(maps.Keys(pictures)) {
		var encoded bytes.Buffer
		err := png.Encode(&encoded, pictures[role])
		if err == nil {
			paths[role], err = s.write(stem+"-"+role+".png", encoded.Bytes())
		}
		if err != nil {
			return nil, err
		}
	}
	return &protocol.FrameImages{Expected: paths["expected"], Actual: paths["actual"], Difference: paths["difference"]}, nil
}
