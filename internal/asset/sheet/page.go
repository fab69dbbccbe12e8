package sheet

import (
	"image"
	"io/fs"

	"github.com/ogkernel/ogkernel/internal/asset/picture"
	"github.com/ogkernel/ogkernel/plugins/asset"
	"github.com/ogkernel/ogkernel/plugins/geom"
)

// page is the picture that an atlas's frames are in.
type page struct {
	fsys  fs.FS
	path  string
	width int // read when a rotated frame needs it
}

// place gives a frame its pixels, which lie in a box of the page, turned a quarter clockwise if it is rotated.
func (p *page) place(frame *Frame, box image.Rectangle, rotated bool) error {
	frame.Image = p.path
	frame.Source = box
	switch {
	case box.Empty():
		frame.Image = p.view(picture.Blank)
	case rotated:
		if p.width == 0 {
			size, err := asset.LoadImageSize(p.fsys, p.path)
			if err != nil {
				return err
			}
			p.width = size.X
		}
		frame.Image = p.view(picture.Turned)
		frame.Source = picture.Upright(box, p.width)
	}
	if frame.Canvas.X == 0 || frame.Canvas.Y == 0 {
		frame.Canvas = frame.Source.Size()
	}
	return nil
}

func (p *page) view(view string) string { return picture.Ref{File: p.path, View: view}.String() }

// pivotAt converts a pivot that is given in shares of a frame from its top left.
func pivotAt(share geom.Vec2) geom.Vec2 { return geom.V2(share.X-0.5, 0.5-share.Y) }
