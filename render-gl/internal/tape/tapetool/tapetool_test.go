package tapetool

import (
	"context"
	"errors"
	"image/color"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/ogkernel/ogkernel/plugins/fault"
	"github.com/ogkernel/ogkernel/render-gl/internal/device"
	"github.com/ogkernel/ogkernel/render-gl/internal/device/opengl/gltest"
	"github.com/ogkernel/ogkernel/render-gl/internal/tape"
)

// fixture is a frame of 16x8 pixels: on blue, a red box and a green sprite, each with
// a half of the picture. It is what users have stored, so it is never to be changed.
const fixture = "testdata/format7.rhitape"

func open(t *testing.T) (*Summary, GPU) {
	t.Helper()
	summary, err := load(fixture)
	if err != nil {
		t.Fatal(err)
	}
	gl := gltest.Open(t)
	return summary, func(use func(device.Device) error) error { return use(gl) }
}

func TestFormat7Replays(t *testing.T) {
	summary, gpu := open(t)
	var labels []string
	for _, p := range summary.Model.Passes {
		labels = append(labels, summary.label(p))
	}
	if !slices.Equal(labels, []string{"Main", "ToneMap"}) || len(summary.Model.Works) != 3 {
		t.Errorf("it has passes %v and %d draws", labels, len(summary.Model.Works))
	}
	found, err := summary.inspect(gpu, Query{})
	if err != nil {
		t.Fatal(err)
	}
	for x, want := range map[int]color.NRGBA{0: {B: 255, A: 255}, 4: {R: 255, A: 255}, 12: {G: 255, A: 255}} {
		if got := found.Attachment.Image().NRGBAAt(x, 4); got != want {
			t.Errorf("pixel %d,4 is %v, want %v", x, got, want)
		}
	}
}

func TestANewerTapeIsRefused(t *testing.T) {
	file, err := os.ReadFile(fixture)
	if err != nil {
		t.Fatal(err)
	}
	file[len("RHITAPE")] = 8
	path := filepath.Join(t.TempDir(), "newer.rhitape")
	if err := os.WriteFile(path, file, 0o644); err != nil {
		t.Fatal(err)
	}
	var complaint strings.Builder
	status := Main([]string{"summary", path}, io.Discard, &complaint, nil)
	if status != 1 || !strings.Contains(complaint.String(), "tape-version-unsupported: the tape has format version 8") {
		t.Errorf("status %d: %s", status, &complaint)
	}
}

func TestPartOfABuffer(t *testing.T) {
	summary, gpu := open(t)
	box := summary.Model.Works[0].IndexBuffer.Buffer // its second face is 4 5 6, 4 6 7
	found, err := summary.inspect(gpu, Query{Resource: box, Offset: 12, Size: new(6)})
	if err != nil || !slices.Equal(found.Bytes, []byte{4, 0, 5, 0, 6, 0}) {
		t.Errorf("got %+v, %v", found, err)
	}
	for _, q := range []Query{{Offset: -1}, {Offset: 73}, {Offset: 70, Size: new(3)}, {Size: new(-1)}} {
		q.Resource = box
		if _, err := summary.inspect(gpu, q); fault.Code(err) != "replay-position-invalid" {
			t.Errorf("%+v gives %v", q, err)
		}
	}
}

func TestAStuckRecordingTimesOut(t *testing.T) {
	s := &server{record: func(ctx context.Context) (*tape.Tape, error) {
		<-ctx.Done()
		return nil, ctx.Err()
	}}
	_, err := s.tape(t.Context(), tapeParams{TimeoutMs: 1})
	late, ok := errors.AsType[*tape.Error](err)
	if !ok || late.Code != "capture-timeout" || late.Detail.TimeoutMs != 1 {
		t.Errorf("got %v", err)
	}
}
