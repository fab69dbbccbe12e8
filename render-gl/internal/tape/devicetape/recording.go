package devicetape

import (
	"cmp"
	"encoding/json"
	"iter"
	"strings"

	"github.com/ogkernel/ogkernel/render-gl/internal/device"
	"github.com/ogkernel/ogkernel/render-gl/internal/tape"
)

// What a tape's header says of the renderer that made it. Replay needs all that are true.
const language = `"glsl330"`

var capabilities = map[string]json.RawMessage{
	"shaderLanguage":        json.RawMessage(language),
	"canvasFormat":          json.RawMessage(`"rgba8unorm"`),
	"rgba16floatRenderable": json.RawMessage("true"),
	"float32Filterable":     json.RawMessage("true"),
}

// recording is a tape that is being written.
type recording struct {
	device  device.Device
	tape    tape.Tape
	onTape  map[*resource]bool
	blobs   map[string]bool
	bytes   int
	encoder string
	pass    inPass
	err     error
}

// Record returns the tape of all that frame asks of r. An older resource goes on
// the tape, with its contents, when the frame first uses it.
func (r *Recorder) Record(frame func() error) (*tape.Tape, error) {
	if r.recording != nil {
		return nil, tape.CaptureBusy.At("start", "a frame is being recorded")
	}
	t := &recording{device: r.Device, onTape: map[*resource]bool{}, blobs: map[string]bool{}}
	r.recording = t
	defer func() { r.recording = nil }()
	if err := frame(); err != nil {
		return nil, err
	}
	t.add(&note{of: "frameMark", Frame: new(0)})
	if t.err != nil {
		return nil, tape.SnapshotFailed.At("snapshot", "%v", t.err)
	}
	if t.bytes > tape.MaxBytes {
		return nil, tape.SnapshotFailed.At("snapshot", "the frame uses %d MiB of data, and a tape holds %d",
			t.bytes>>20, tape.MaxBytes>>20)
	}
	t.tape.Header = tape.Header{
		FormatVersion: tape.Version,
		Caps:          capabilities,
		EventCount:    len(t.tape.Events),
		BlobCount:     len(t.tape.Blobs),
	}
	return &t.tape, nil
}

func (t *recording) event(c call) tape.Event {
	e, err := tape.NewEvent(c.kind(), c)
	t.err = cmp.Or(t.err, err)
	return e
}

func (t *recording) add(c call) { t.tape.Events = append(t.tape.Events, t.event(c)) }

// blob stores data once, under the hash of its contents.
func (t *recording) blob(data []byte) string {
	hash := strings.TrimPrefix(tape.Digest(data), "sha256:")
	if !t.blobs[hash] {
		t.blobs[hash] = true
		t.bytes += len(data)
		if t.bytes <= tape.MaxBytes {
			t.tape.Blobs = append(t.tape.Blobs, tape.Blob{Hash: hash, Bytes: append([]byte{}, data...)})
		}
	}
	return hash
}

func (t *recording) created(res *resource) {
	for _, other := range res.needs {
		t.use(other, true)
	}
	t.onTape[res] = true
	t.add(res.create)
}

func (t *recording) destroyed(res *resource) {
	switch res.handle.(type) {
	case device.Buffer:
		t.add(&destroyBuffer{handle{t.use(res, false)}})
	case device.Texture:
		t.add(&destroyTexture{handle{t.use(res, false)}})
	}
}

// use returns a resource's id, after putting it in the bootstrap if it is not on the tape yet.
func (t *recording) use(res *resource, withContents bool) string {
	if res == nil { // the device will report the bad handle
		return ""
	}
	if t.onTape[res] {
		return res.id
	}
	t.onTape[res] = true
	for _, other := range res.needs {
		t.use(other, true)
	}
	b := tape.Bootstrap{
		ID:          res.id,
		Kind:        res.create.kind().Makes(),
		Create:      t.event(res.create),
		InitialData: []tape.Slice{},
	}
	if withContents {
		if data := t.contents(res); len(data) > 0 {
			b.InitialData = append(b.InitialData, tape.Slice{Hash: t.blob(data), Length: len(data)})
		}
	}
	t.tape.Bootstrap = append(t.tape.Bootstrap, b)
	return res.id
}

// contents reads a buffer or texture back. The format stores no depth or multisampled texture.
func (t *recording) contents(res *resource) (data []byte) {
	if b, ok := res.handle.(device.Buffer); ok {
		data, err := t.device.ReadBuffer(b)
		t.err = cmp.Or(t.err, err)
		return data
	}
	if res.texture.Samples == 1 && res.texture.Format != device.Depth24 {
		for at := range images(res.texture) {
			data = append(data, t.read(res, at)...)
		}
	}
	return data
}

func (t *recording) read(res *resource, at device.Region) []byte {
	data, err := t.device.ReadTexture(res.handle.(device.Texture), at.Mip, at.Layer)
	t.err = cmp.Or(t.err, err)
	return data
}

// images yields a texture's images in the order of the format's tight layout.
func images(d device.TextureDesc) iter.Seq[device.Region] {
	return func(yield func(device.Region) bool) {
		for i := range d.Layers * d.Mips {
			width, height := d.MipSize(i % d.Mips)
			if !yield(device.Region{
				Rect:  device.Rect{Width: width, Height: height},
				Mip:   i % d.Mips,
				Layer: i / d.Mips,
			}) {
				return
			}
		}
	}
}
