package devicetape

import (
	"cmp"
	"fmt"

	"github.com/ogkernel/ogkernel/render-gl/internal/device"
	"github.com/ogkernel/ogkernel/render-gl/internal/tape"
)

// MaxReplayBytes bounds the buffers and textures that one replay creates.
const MaxReplayBytes = 4 << 30

// player is one run through a tape.
type player struct {
	device.Device
	blobs    map[string][]byte
	live     map[string]device.Resource
	textures map[string]device.TextureDesc
	views    map[string]*createView
	reserved float64
	pass     *beginPass // nil between passes
	state    []call     // what the pass has set, to set again after a readback
	err      error
}

func (p *player) fail(format string, args ...any) { p.err = cmp.Or(p.err, fmt.Errorf(format, args...)) }

func lookup[H device.Resource](p *player, id string) H {
	h, ok := p.live[id].(H)
	if !ok {
		p.fail("%q is not a live %T", id, h)
	}
	return h
}

func destroy[H device.Resource](p *player, id string) {
	p.Destroy(lookup[H](p, id))
	delete(p.live, id)
}

func (p *player) reserve(bytes float64) bool {
	p.reserved += bytes
	if bytes < 0 || p.reserved > MaxReplayBytes {
		p.fail("the tape's resources are outside 0..%d MiB", MaxReplayBytes>>20)
	}
	return p.err == nil
}

func (p *player) slice(s tape.Slice) []byte {
	blob, ok := p.blobs[s.Hash]
	if !ok || s.Offset < 0 || s.Length < 0 || s.Offset > len(blob) || s.Length > len(blob)-s.Offset {
		p.fail("no blob %q holds %d bytes at %d", s.Hash, s.Length, s.Offset)
		return nil
	}
	return blob[s.Offset:][:s.Length]
}

// run plays one event.
func (p *player) run(c call) {
	if inside, ok := c.(interface{ pass() string }); ok {
		if p.pass == nil || p.pass.ID != inside.pass() {
			p.fail("pass %q is not open", inside.pass())
			return
		}
		if !c.kind().IsWork() {
			p.state = append(p.state, c)
		}
	}
	c.play(p)
}

// restore creates a bootstrap resource, and fills it.
func (p *player) restore(b tape.Bootstrap, create call) {
	if b.Create.Created() != b.ID || create.kind().Makes() != b.Kind {
		p.fail("it does not create the %s %s", b.Kind, b.ID)
		return
	}
	create.play(p)
	for _, s := range b.InitialData {
		data := p.slice(s)
		if buffer, ok := p.live[b.ID].(device.Buffer); ok {
			p.WriteBuffer(buffer, 0, data)
			continue
		}
		texture := lookup[device.Texture](p, b.ID)
		desc := p.textures[b.ID]
		for at := range images(desc) {
			size := at.Width * at.Height * desc.Format.TexelBytes()
			if size > len(data) {
				p.fail("its data ends before level %d of layer %d", at.Mip, at.Layer)
				return
			}
			p.WriteTexture(texture, at, data[:size])
			data = data[size:]
		}
	}
}

// picture returns what the open pass has drawn so far: its first colour attachment,
// or else its depth. The pass carries on afterwards.
func (p *player) picture() (*Readback, error) {
	id := p.pass.Depth
	resumed := p.pass.desc(p, false)
	if len(p.pass.Colors) > 0 {
		id = p.pass.Colors[0]
	}
	view := p.views[id]
	texture := lookup[device.Texture](p, view.Texture)
	desc := p.textures[view.Texture]
	p.EndPass()
	if desc.Samples > 1 {
		desc.Samples = 1
		texture = p.CreateTexture(desc)
		defer p.Destroy(texture)
		from := lookup[device.View](p, id)
		to := p.CreateView(texture, device.ViewDesc{})
		resolve := device.PassDesc{Colors: []device.ColorAttachment{{View: from, Resolve: to}}}
		if desc.Format == device.Depth24 {
			resolve = device.PassDesc{Depth: device.DepthAttachment{View: from, Resolve: to}}
		}
		p.BeginPass(resolve)
		p.EndPass()
	}
	picture, err := p.readTexture(id, texture, desc, view.Desc.Mip, view.Desc.Layer)
	p.BeginPass(resumed)
	p.resume()
	return picture, err
}

// resume sets the pass's state again, less whatever has been destroyed since.
func (p *player) resume() {
	for _, c := range p.state {
		c.play(p)
	}
	p.err = nil
	_ = p.Err()
}

func (p *player) readTexture(
	id string, texture device.Texture, desc device.TextureDesc, mip, layer int,
) (*Readback, error) {
	data, err := p.ReadTexture(texture, mip, layer)
	if err != nil {
		return nil, tape.ReadbackFailed.At("readback", "%s: %v", id, err)
	}
	width, height := desc.MipSize(mip)
	return &Readback{
		ID:     id,
		Kind:   "texture",
		Format: desc.Format,
		Width:  width,
		Height: height,
		Mip:    mip,
		Layer:  layer,
		Bytes:  data,
	}, nil
}

// close frees all that the run made.
func (p *player) close() {
	if p.pass != nil {
		p.EndPass()
	}
	for _, h := range p.live {
		p.Destroy(h)
	}
	_ = p.Err() // a failed run has reported its own
}
