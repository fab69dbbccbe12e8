package session

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"image"
	"image/png"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/google/renameio/v2/maybe"
	"github.com/ogkernel/ogkernel/plugins/fault"
	"github.com/ogkernel/ogkernel/plugins/inspect"
	"github.com/ogkernel/ogkernel/probe-plugin/internal/expect"
	"github.com/ogkernel/ogkernel/probe-plugin/protocol"
)

// subject is the held game as an expectation sees it.
type subject struct {
	*Session
	fence tally
	// provisional marks a check that will be made again if it fails, and so
	// leaves no pictures.
	provisional bool
}

func (s subject) Entity(ctx context.Context, id string) (inspect.EntityDump, error) {
	return ask[inspect.EntityDump](ctx, s.Session, inspect.CallEntity, inspect.Target{ID: id})
}

func (s subject) Position(ctx context.Context, id string) ([3]float64, error) {
	return ask[[3]float64](ctx, s.Session, inspect.CallPosition, inspect.Target{ID: id})
}

func (s subject) VisibleBox(ctx context.Context, id string) (expect.Box, error) {
	dump, err := s.Entity(ctx, id)
	if err != nil {
		return expect.Box{}, err
	}
	return s.visibleBox(ctx, dump.ID)
}

func (s subject) EventCount(ctx context.Context, name string) (int, error) {
	if count, seen := s.events.tally().Counts[name]; seen {
		return count - s.fence.Counts[name], nil
	}
	names, err := ask[inspect.Names](ctx, s.Session, inspect.CallNames, nil)
	if err == nil && !slices.Contains(names.Events, name) {
		err = fmt.Errorf("the game has no event %s; %s", name, fault.Suggest(name, names.Events))
	}
	return 0, err
}

func (s subject) UI(ctx context.Context) ([]inspect.UIElement, error) {
	dump, err := s.ui(ctx)
	return slices.DeleteFunc(dump.Elements, func(e inspect.UIElement) bool { return e.Clipped }), err
}

func (s subject) Facts(ctx context.Context) (json.RawMessage, error) {
	return ask[json.RawMessage](ctx, s.Session, inspect.CallFacts, nil)
}

func (s subject) Timings(ctx context.Context, drawn bool) (protocol.Timings, error) {
	if drawn { // a headless run draws no frame unasked
		if err := s.kernel.Call(ctx, callRenderStats, map[string]bool{"draw": true}, nil); unserved(err) {
			return protocol.Timings{}, expect.ErrNoRenderer
		}
	}
	return s.timings(ctx)
}

func (s subject) Frame(ctx context.Context, size image.Point) (image.Image, error) {
	picture, err := s.capture(ctx, frameSize{size.X, size.Y})
	if err != nil {
		return nil, err
	}
	return png.Decode(bytes.NewReader(picture.PNG))
}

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
	return maybe.WriteFile(path, picture.PNG, 0o666)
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
