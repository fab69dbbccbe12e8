package tapetool

import (
	"bytes"
	"cmp"
	"context"
	"image/png"
	"sync/atomic"
	"time"

	"github.com/ogkernel/ogkernel/plugins"
	"github.com/ogkernel/ogkernel/plugins/fault"
	"github.com/ogkernel/ogkernel/render-gl/internal/tape"
	"github.com/ogkernel/ogkernel/render-gl/internal/tape/devicetape"
)

// Recording is the answer of the tape member.
type Recording struct {
	Artifact Artifact   `json:"artifact"`
	Passes   []PassName `json:"passes"`
	Data     []byte     `json:"data,omitempty"` // the file
}

// PassName is a pass's label with its draws.
type PassName struct {
	Label string `json:"label"`
	Works []int  `json:"workIndices"`
}

type server struct {
	record func(context.Context) (*tape.Tape, error)
	gpu    GPU
	last   atomic.Pointer[Summary]
}

// Methods returns the renderer's tape calls. record tapes the held tick's frame.
func Methods(record func(context.Context) (*tape.Tape, error), gpu GPU) []plugins.Method {
	s := &server{record: record, gpu: gpu}
	return []plugins.Method{
		plugins.NewMethod("tape",
			"Records this tick's frame: {artifact, passes, data}, where data is the .rhitape file in base64. "+
				"Takes {omitData, timeoutMs}.", s.tape),
		plugins.NewMethod("tape.summary", "The last tape's {artifact, model}.", s.summary),
		plugins.NewMethod("tape.inspect",
			"Replays the last tape. Takes {work, resource, mipLevel, arrayLayer, offset, size, pixel: [x, y]}, "+
				"all optional; a picture comes back as png, in base64.", s.inspect),
		plugins.NewAction("tape", "tape[:path]", "Records this tick's frame as a .rhitape file.", s.action),
	}
}

type tapeParams struct {
	OmitData  bool `json:"omitData"`
	TimeoutMs int  `json:"timeoutMs"`
}

const defaultTimeoutMs = 30_000

// recordWithin gives up on a recording that takes too long. A driver cannot be
// interrupted, so the recording goes on, and its tape is dropped.
func (s *server) recordWithin(ctx context.Context, timeoutMs int) (*tape.Tape, error) {
	var recorded *tape.Tape
	done := make(chan error, 1)
	go func() {
		var err error
		recorded, err = s.record(ctx)
		done <- err
	}()
	select {
	case err := <-done:
		return recorded, err
	case <-time.After(time.Duration(timeoutMs) * time.Millisecond):
		late := tape.CaptureTimeout.At("snapshot", "the frame was not recorded in %d ms", timeoutMs)
		late.Detail.TimeoutMs = timeoutMs
		return nil, late
	}
}

func (s *server) tape(ctx context.Context, params tapeParams) (*Recording, error) {
	t, err := s.recordWithin(ctx, cmp.Or(params.TimeoutMs, defaultTimeoutMs))
	if err != nil {
		return nil, err
	}
	file, err := tape.Encode(t, tape.Gzip)
	if err != nil {
		return nil, err
	}
	summary := &Summary{Artifact{Digest: tape.Digest(file), Bytes: len(file)}, t.Model(), t}
	s.last.Store(summary)
	r := &Recording{Artifact: summary.Artifact}
	for _, p := range summary.Model.Passes {
		r.Passes = append(r.Passes, PassName{summary.label(p), p.Works})
	}
	if !params.OmitData {
		r.Data = file
	}
	return r, nil
}

func (s *server) action(ctx context.Context, args []string) (plugins.Artifact, error) {
	file := plugins.Artifact{Extension: "rhitape"}
	if len(args) > 1 {
		return file, fault.New(plugins.CodeInvalidParams, "tape takes one argument at most").Fix("write tape[:path]")
	}
	if len(args) == 1 {
		file.Path = args[0]
	}
	r, err := s.tape(ctx, tapeParams{})
	if err == nil {
		file.Data = r.Data
	}
	return file, err
}

func (s *server) summary(context.Context, struct{}) (*Summary, error) {
	if last := s.last.Load(); last != nil {
		return last, nil
	}
	return nil, tape.CaptureUnavailable.At("start", "no frame has been recorded")
}

func (s *server) inspect(ctx context.Context, q Query) (*Inspection, error) {
	summary, err := s.summary(ctx, struct{}{})
	if err != nil {
		return nil, err
	}
	found, err := summary.inspect(s.gpu, q)
	if err == nil && found.contents().Kind == "texture" {
		found.PNG, err = encodePNG(found.contents())
	}
	return found, err
}

func encodePNG(r *devicetape.Readback) ([]byte, error) {
	if r.Kind != "texture" {
		return nil, tape.ReadbackUnsupported.With(tape.Detail{
			Stage:      "readback",
			ResourceID: r.ID,
			Reason:     r.ID + " is a buffer, which has no picture",
		})
	}
	var file bytes.Buffer
	err := (&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(&file, r.Image())
	return file.Bytes(), err
}
