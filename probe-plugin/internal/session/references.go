package session

import (
	"bytes"
	"context"
	"fmt"
	"image"
	"image/png"
	"os"
	"path/filepath"
	"strings"

	"github.com/ogkernel/ogkernel/internal/atomicfile"
	"github.com/ogkernel/ogkernel/probe-plugin/internal/observe"
	"github.com/ogkernel/ogkernel/probe-plugin/protocol"
)

// references are the pictures that frames are compared with.
type references struct {
	game   *observe.Game
	files  *Files
	update bool
	// provisional marks a check that will be made again if it fails, and so leaves no pictures.
	provisional bool
}

// Reference reads a screenshot of this run, or else a picture relative to the
// manifest, which it first draws anew, at the size that it had, when references
// are being updated.
func (r references) Reference(ctx context.Context, name string) (image.Image, error) {
	if own := filepath.Join(string(r.files.dir), name); r.files.written[own] {
		return readPNG(own)
	}
	path := InProject(r.game.Kernel.Settings.Dir, name)
	picture, err := readPNG(path)
	if r.update {
		if err := r.redraw(ctx, name, picture); err != nil {
			return nil, err
		}
		picture, err = readPNG(path)
	}
	if err != nil {
		return nil, fmt.Errorf("cannot read the reference %s, relative to the manifest: %w; "+
			"ogkernel test --update writes it", name, err)
	}
	return picture, nil
}

// InProject returns the path of a file that is named relative to the manifest's folder, which need
// not be the working folder of a linked probe.
func InProject(dir, name string) string {
	if filepath.IsAbs(name) {
		return name
	}
	return filepath.Join(dir, name)
}

func readPNG(path string) (image.Image, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	header, err := png.DecodeConfig(bytes.NewReader(data))
	if err != nil {
		return nil, err
	}
	if max(header.Width, header.Height) > observe.MaxFrameEdge {
		return nil, fmt.Errorf("it is %dx%d, and a frame is at most %d a side",
			header.Width, header.Height, observe.MaxFrameEdge)
	}
	return png.Decode(bytes.NewReader(data))
}

// redraw replaces a reference, whose old picture is nil if it had none.
func (r references) redraw(ctx context.Context, name string, old image.Image) error {
	if !filepath.IsLocal(name) || !strings.EqualFold(filepath.Ext(name), ".png") {
		return fmt.Errorf("%s is not a .png inside the game's folder, so it is not updated", name)
	}
	var size observe.Shot
	if old != nil {
		size = observe.Shot{Width: old.Bounds().Dx(), Height: old.Bounds().Dy()}
	}
	picture, err := r.game.Capture(ctx, size)
	if err != nil {
		return err
	}
	path := InProject(r.game.Kernel.Settings.Dir, name)
	return atomicfile.Put(path, picture.PNG)
}

// Mismatch writes the pictures that explain a failed frame.
func (r references) Mismatch(name string, expected, actual, difference image.Image) (*protocol.FrameImages, error) {
	if r.provisional {
		return nil, nil
	}
	stem := strings.TrimSuffix(filepath.Base(name), filepath.Ext(name))
	stem += fmt.Sprintf("-%06d", r.files.clock.Status.Tick)
	var images protocol.FrameImages
	for _, shown := range []struct {
		role    string
		picture image.Image
		path    *string
	}{
		{"actual", actual, &images.Actual},
		{"difference", difference, &images.Difference},
		{"expected", expected, &images.Expected},
	} {
		var file bytes.Buffer
		if err := png.Encode(&file, shown.picture); err != nil {
			return nil, err
		}
		path, err := r.files.write(stem+"-"+shown.role+".png", file.Bytes())
		if err != nil {
			return nil, err
		}
		*shown.path = path
	}
	return &images, nil
}
