package sheet

import (
	"bytes"
	"encoding/xml"
	"image"
	"io"
	"io/fs"
	"path"
	"strings"

	"github.com/ogkernel/ogkernel/internal/asset/assetfile"
	"github.com/ogkernel/ogkernel/plugins/asset"
	"github.com/ogkernel/ogkernel/plugins/fault"
	"github.com/ogkernel/ogkernel/plugins/geom"
)

// rawAtlas mirrors the XML of Starling and Sparrow, which Kenney's packs and Adobe Animate use too.
type rawAtlas struct {
	XMLName   xml.Name        `xml:"TextureAtlas"`
	ImagePath string          `xml:"imagePath,attr"`
	Textures  []rawSubTexture `xml:"SubTexture"`
}

type rawSubTexture struct {
	Name        string   `xml:"name,attr"`
	X           float32  `xml:"x,attr"`
	Y           float32  `xml:"y,attr"`
	Width       float32  `xml:"width,attr"` // as it lies in the picture
	Height      float32  `xml:"height,attr"`
	FrameX      float32  `xml:"frameX,attr"` // of the canvas, from the pixels that are kept
	FrameY      float32  `xml:"frameY,attr"`
	FrameWidth  float32  `xml:"frameWidth,attr"`
	FrameHeight float32  `xml:"frameHeight,attr"`
	PivotX      *float32 `xml:"pivotX,attr"`
	PivotY      *float32 `xml:"pivotY,attr"`
	Rotated     bool     `xml:"rotated,attr"`
}

func loadXML(fsys fs.FS, name string, data []byte) (*Sheet, error) {
	var raw rawAtlas
	decoder := xml.NewDecoder(bytes.NewReader(data))
	// Some exporters declare UTF-16 and write UTF-8; a file that is truly UTF-16 has been refused by now.
	decoder.CharsetReader = func(_ string, text io.Reader) (io.Reader, error) { return text, nil }
	if err := decoder.Decode(&raw); err != nil {
		line, _ := decoder.InputPos()
		return nil, fault.New("sheet-bad-xml", "cannot read the file as an atlas: %w", err).
			At(name, line).Fix("export it again for Starling or Sparrow")
	}
	if len(raw.Textures) == 0 {
		return nil, fault.New("sheet-bad-xml", "the atlas has no SubTexture").
			At(name, 0).Fix("export it again for Starling or Sparrow")
	}
	file, err := atlasPicture(fsys, name, raw.ImagePath)
	if err != nil {
		return nil, err
	}
	p := page{fsys: fsys, path: file}
	s := &Sheet{}
	pivots := map[string]geom.Vec2{}
	for _, t := range raw.Textures {
		frame := Frame{
			Name:     t.Name,
			Canvas:   rawRect{W: t.FrameWidth, H: t.FrameHeight}.size(),
			Offset:   image.Pt(pixel(-t.FrameX), pixel(-t.FrameY)),
			Duration: defaultDuration,
		}
		if err := p.place(&frame, rawRect{t.X, t.Y, t.Width, t.Height}.rect(), t.Rotated); err != nil {
			return nil, err
		}
		// A sequence may give its pivot on its first frame alone.
		sequence, _, _ := numbered(t.Name)
		if t.PivotX != nil && t.PivotY != nil {
			pivots[sequence] = geom.V2(*t.PivotX, *t.PivotY)
		}
		if pivot, ok := pivots[sequence]; ok && frame.Canvas.X > 0 && frame.Canvas.Y > 0 {
			frame.Pivot = pivotAt(pivot.Div(geom.V2(float32(frame.Canvas.X), float32(frame.Canvas.Y))))
		}
		s.Frames = append(s.Frames, frame)
	}
	return s, s.fits(name, 0)
}

// atlasPicture finds an atlas's picture. Starling itself ignores the name in the file, so that is often stale;
// then it is the PNG that is called as the atlas is.
func atlasPicture(fsys fs.FS, name, ref string) (string, error) {
	named, err := asset.Resolve(name, ref)
	if err == nil && ref != "" && assetfile.Exists(fsys, named) {
		return named, nil
	}
	if beside := strings.TrimSuffix(name, path.Ext(name)) + ".png"; ref == "" || assetfile.Exists(fsys, beside) {
		return beside, nil
	}
	return named, err
}
