// Package tapetool is how users reach tapes: the `ogkernel tape` command, and the
// calls that the renderer serves to the probe.
package tapetool

import (
	"fmt"
	"image"

	"github.com/ogkernel/ogkernel/render-gl/internal/device"
	"github.com/ogkernel/ogkernel/render-gl/internal/tape"
	"github.com/ogkernel/ogkernel/render-gl/internal/tape/devicetape"
)

// GPU runs a function on a fresh device.
type GPU func(func(device.Device) error) error

// Artifact identifies a tape's file.
type Artifact struct {
	Path   string `json:"path,omitempty"`
	Digest string `json:"digest"`
	Bytes  int    `json:"byteLength"`
}

// Summary is all that a tape says without being played.
type Summary struct {
	Artifact Artifact    `json:"artifact"`
	Model    *tape.Model `json:"model"`

	tape *tape.Tape
}

func summarize(path string, file []byte) (*Summary, error) {
	t, err := tape.Decode(file)
	if err != nil {
		return nil, err
	}
	return &Summary{Artifact{path, tape.Digest(file), len(file)}, t.Model(), t}, nil
}

// label is the innermost debug label round a pass.
func (s *Summary) label(p tape.Pass) string {
	if group := s.Model.Commands[p.Begin].Group; len(group) > 0 {
		return group[len(group)-1]
	}
	return fmt.Sprintf("%s pass", p.Kind)
}

// Query says what to look at in a tape.
type Query struct {
	Work     *int    `json:"work"` // the last draw if nil; for a resource, before the frame
	Resource string  `json:"resource"`
	Mip      int     `json:"mipLevel"`
	Layer    int     `json:"arrayLayer"`
	Offset   int     `json:"offset"` // into a buffer
	Size     *int    `json:"size"`   // the rest of it if nil
	Pixel    *[2]int `json:"pixel"`
}

// part is the range of a buffer that is asked for.
func (q *Query) part(buffer []byte) ([]byte, error) {
	size := len(buffer) - q.Offset
	if q.Size != nil {
		size = *q.Size
	}
	if q.Offset < 0 || size < 0 || size > len(buffer)-q.Offset {
		return nil, tape.PositionInvalid.At("readback", "%s has %d bytes, and so not %d at %d",
			q.Resource, len(buffer), size, q.Offset)
	}
	return buffer[q.Offset:][:size], nil
}

// Inspection is the answer to a query.
type Inspection struct {
	*tape.Work
	Attachment *devicetape.Readback `json:"attachment,omitempty"`
	Resource   *devicetape.Readback `json:"resource,omitempty"`
	Pixel      *PixelHistory        `json:"pixel,omitempty"`
	Bytes      []byte               `json:"bytes,omitempty"` // of a buffer
	PNG        []byte               `json:"png,omitempty"`
}

// PixelHistory is the draws that changed a pixel.
type PixelHistory struct {
	X       int                 `json:"x"`
	Y       int                 `json:"y"`
	Changes []devicetape.Change `json:"changes"`
}

// contents is what was read back: the resource asked for, or else the draw's attachment.
func (i *Inspection) contents() *devicetape.Readback {
	if i.Resource != nil {
		return i.Resource
	}
	return i.Attachment
}

func (s *Summary) inspect(gpu GPU, q Query) (*Inspection, error) {
	replay, err := devicetape.Open(s.tape)
	if err != nil {
		return nil, err
	}
	work := replay.Works() - 1
	if q.Work != nil {
		work = *q.Work
	}
	found := &Inspection{}
	err = gpu(func(d device.Device) (err error) {
		if q.Resource != "" {
			found.Resource, err = replay.Resource(d, q.Resource, q.Mip, q.Layer, q.Work)
		} else {
			found.Attachment, err = replay.Picture(d, work)
		}
		if err == nil && q.Resource == "" {
			found.Work = &s.Model.Works[work]
		}
		if err == nil && q.Pixel != nil {
			found.Pixel = &PixelHistory{X: q.Pixel[0], Y: q.Pixel[1]}
			found.Pixel.Changes, err = replay.History(d, image.Pt(q.Pixel[0], q.Pixel[1]), work)
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	if found.contents().Kind == "buffer" {
		found.Resource.Bytes, err = q.part(found.Resource.Bytes)
		if err != nil {
			return nil, err
		}
		found.Bytes = found.Resource.Bytes
	}
	return found, nil
}
