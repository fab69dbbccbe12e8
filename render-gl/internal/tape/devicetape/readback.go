package devicetape

import (
	"bytes"
	"fmt"
	"image"

	"github.com/ogkernel/ogkernel/render-gl/internal/device"
	"github.com/ogkernel/ogkernel/render-gl/internal/tape"
)

// Readback is the contents of a buffer, or of one image of a texture.
type Readback struct {
	ID     string        `json:"resourceId"`
	Kind   string        `json:"kind"` // buffer or texture
	Format device.Format `json:"format,omitempty"`
	Width  int           `json:"width,omitempty"`
	Height int           `json:"height,omitempty"`
	Mip    int           `json:"mipLevel,omitempty"`
	Layer  int           `json:"arrayLayer,omitempty"`
	Bytes  []byte        `json:"-"` // a texture's rows are tightly packed
}

func (r *Readback) texels() tape.TexelFormat {
	if r.Format == device.Depth24 {
		return tape.TexelFormats[string(device.R32F)]
	}
	return tape.TexelFormats[string(r.Format)]
}

// Image returns a texture's texels as stored, clamped to 8 bits. Depth is grey.
func (r *Readback) Image() *image.NRGBA { return r.texels().Image(r.Bytes, r.Width, r.Height) }

func (r *Readback) texel(at image.Point) []byte {
	size := r.Format.TexelBytes()
	return r.Bytes[(at.Y*r.Width+at.X)*size:][:size]
}

// Picture plays through a draw, and returns the attachment that it drew to.
func (r *Replay) Picture(d device.Device, work int) (picture *Readback, err error) {
	count, err := r.through(work)
	if err != nil {
		return nil, err
	}
	err = r.play(d, count, nil, func(p *player) (err error) {
		picture, err = p.picture()
		return err
	})
	return picture, err
}

// Resource returns a buffer, or one image of a texture or view, as it stood after
// a draw; or before the frame, if work is nil.
func (r *Replay) Resource(d device.Device, id string, mip, layer int, work *int) (found *Readback, err error) {
	count := 0
	if work != nil {
		count, err = r.through(*work)
		if err != nil {
			return nil, err
		}
	}
	err = r.play(d, count, nil, func(p *player) (err error) {
		found, err = p.resource(id, mip, layer)
		return err
	})
	return found, err
}

func (p *player) resource(id string, mip, layer int) (*Readback, error) {
	unsupported := func(format string, args ...any) error {
		return tape.ReadbackUnsupported.With(tape.Detail{
			Stage:      "readback",
			ResourceID: id,
			Reason:     fmt.Sprintf(format, args...),
		})
	}
	if p.pass != nil {
		(&endPass{}).play(p)
	}
	source := id
	if view := p.views[id]; view != nil {
		source = view.Texture
		mip = view.Desc.Mip + mip
		layer = view.Desc.Layer + layer
	}
	switch h := p.live[source].(type) {
	case device.Buffer:
		data, err := p.ReadBuffer(h)
		if err != nil {
			return nil, tape.ReadbackFailed.At("readback", "%s: %v", id, err)
		}
		return &Readback{ID: id, Kind: "buffer", Bytes: data}, nil
	case device.Texture:
		desc := p.textures[source]
		if desc.Samples > 1 || mip < 0 || mip >= desc.Mips || layer < 0 || layer >= desc.Layers {
			return nil, unsupported("%s has %d levels, %d layers and %d samples",
				source, desc.Mips, desc.Layers, desc.Samples)
		}
		return p.readTexture(id, h, desc, mip, layer)
	case nil:
		return nil, unsupported("%s does not exist at that point; one that the frame creates needs a draw to be named",
			id)
	}
	return nil, unsupported("%s has no contents", id)
}

// Change is one draw's effect on a pixel.
type Change struct {
	tape.WorkEntry
	Label      string     `json:"pass"`
	Attachment string     `json:"attachment"`
	Before     tape.Texel `json:"before"`
	After      tape.Texel `json:"after"`
}

// History lists the draws, up to and with work, that changed a pixel. It looks at
// every attachment of the same size as that draw's, so it follows a picture from
// pass to pass.
func (r *Replay) History(d device.Device, at image.Point, work int) ([]Change, error) {
	final, err := r.Picture(d, work)
	if err != nil {
		return nil, err
	}
	if !at.In(image.Rect(0, 0, final.Width, final.Height)) {
		return nil, tape.PositionInvalid.At("readback", "pixel %d,%d is outside the %dx%d picture",
			at.X, at.Y, final.Width, final.Height)
	}
	changes := []Change{}
	next := 0
	var before *Readback // nil in a pass of another size
	err = r.play(d, r.works[work].Event+1, func(p *player, event int) error {
		_, begins := r.events[event].(*beginPass)
		draws := r.works[next].Event == event
		if draws {
			defer func() { next++ }()
		}
		if !begins && (!draws || before == nil) {
			return nil
		}
		after, err := p.picture()
		if err != nil || after.Width != final.Width || after.Height != final.Height {
			before = nil
			return err
		}
		if draws && !bytes.Equal(before.texel(at), after.texel(at)) {
			decode := after.texels().Texel
			changes = append(changes, Change{
				r.works[next], p.pass.Desc.Label, after.ID, decode(before.texel(at)), decode(after.texel(at)),
			})
		}
		before = after
		return nil
	}, func(*player) error { return nil })
	return changes, err
}
