package tapetool

import (
	"encoding/hex"
	"encoding/json"
	"fmt"
	"io"
	"strings"
	"text/tabwriter"

	"github.com/ogkernel/ogkernel/render-gl/internal/tape"
)

func table(w io.Writer) *tabwriter.Writer { return tabwriter.NewWriter(w, 0, 0, 2, ' ', 0) }

// describe returns the label, and the format and size, that a create event gives.
func describe(e *tape.Event) (label, shape string) {
	var event struct {
		Desc struct {
			Label, Format string
			Size          json.RawMessage
		}
	}
	if e != nil {
		_ = json.Unmarshal(e.JSON, &event) // what is malformed stays blank
	}
	return event.Desc.Label, strings.TrimSpace(event.Desc.Format + " " + string(event.Desc.Size))
}

func (s *Summary) print(out io.Writer) {
	m := s.Model
	fmt.Fprintf(out, "%s: %d bytes, %s\n%d events, %d passes, %d draws, %d resources\n\n",
		s.Artifact.Path, s.Artifact.Bytes, s.Artifact.Digest, len(m.Commands), len(m.Passes), len(m.Works),
		len(m.Resources))
	w := table(out)
	fmt.Fprintln(w, "PASS\tLABEL\tDRAWS\tTARGETS")
	for _, p := range m.Passes {
		draws := "none"
		targets := strings.Join(p.ColorViews, " ")
		if n := len(p.Works); n > 0 {
			draws = fmt.Sprintf("%d..%d", p.Works[0], p.Works[n-1])
		}
		if p.DepthView != nil {
			targets = strings.TrimSpace(targets + " depth " + *p.DepthView)
		}
		fmt.Fprintf(w, "%d\t%s\t%s\t%s\n", p.Index, s.label(p), draws, targets)
	}
	fmt.Fprintln(w, "\nRESOURCE\tLABEL\tORIGIN\tSIZE")
	for _, r := range m.Resources {
		if r.Kind == "buffer" || r.Kind == "texture" {
			label, shape := describe(&r.Descriptor)
			fmt.Fprintf(w, "%s\t%s\t%s\t%s\n", r.ID, label, r.Origin, shape)
		}
	}
	w.Flush()
}

// shownBytes is how much of a buffer is printed.
const shownBytes = 256

func (i *Inspection) print(out io.Writer) {
	w := table(out)
	if work := i.Work; work != nil {
		label, _ := describe(work.Pipeline.Descriptor)
		fmt.Fprintf(w, "draw %d\tevent %d in pass %d: %s\npipeline\t%s %s\n",
			work.Index, work.Event, work.Pass, work.Call.JSON, work.Pipeline.ID, label)
		for _, b := range work.Bindings {
			fmt.Fprintf(w, "group %d binding %d\t%s\n", b.Group, b.Binding, b.Resource)
		}
		for _, b := range work.VertexBuffers {
			fmt.Fprintf(w, "vertices\t%s at %d\n", b.Buffer, b.Offset)
		}
		if b := work.IndexBuffer; b != nil {
			fmt.Fprintf(w, "indices\t%s at %d, %s\n", b.Buffer, b.Offset, b.Format)
		}
	}
	if r := i.contents(); r.Kind == "texture" {
		fmt.Fprintf(w, "pixels\t%s, %dx%d %s\n", r.ID, r.Width, r.Height, r.Format)
	} else {
		fmt.Fprintf(w, "%s: %d bytes\n%s", r.ID, len(r.Bytes), hex.Dump(r.Bytes[:min(len(r.Bytes), shownBytes)]))
	}
	w.Flush()
	if p := i.Pixel; p != nil {
		fmt.Fprintf(w, "\n%d draws changed pixel %d,%d\n", len(p.Changes), p.X, p.Y)
		for _, c := range p.Changes {
			fmt.Fprintf(w, "draw %d\t%s\t%s\t%.3g\t-> %.3g\n", c.Index, c.Label, c.Attachment, c.Before, c.After)
		}
		w.Flush()
	}
}
