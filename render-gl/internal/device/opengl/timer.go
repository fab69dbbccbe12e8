package opengl

import (
	"slices"
	"time"

	"github.com/go-gl/gl/v3.3-core/gl"

	"github.com/ogkernel/ogkernel/render-gl/internal/device"
)

// maxPendingPasses bounds the timer queries in flight; passes beyond it get no GPU time.
const maxPendingPasses = 1024

// timer times passes on the CPU and, with queries, on the GPU.
type timer struct {
	cpu     device.PassLog
	onGPU   bool
	queries [2]uint32 // of the open pass; zero when it is not timed
	pending []pendingPass
	spare   [][2]uint32
}

type pendingPass struct {
	device.PassTime
	queries [2]uint32
}

func (t *timer) begin(label string) {
	t.cpu.Begin(label)
	t.queries = [2]uint32{}
	if !t.onGPU || len(t.pending) >= maxPendingPasses {
		return
	}
	if last := len(t.spare) - 1; last >= 0 {
		t.queries = t.spare[last]
		t.spare = t.spare[:last]
	} else {
		fresh := make([]uint32, 2)
		gl.GenQueries(2, &fresh[0])
		t.queries = [2]uint32(fresh)
	}
	gl.QueryCounter(t.queries[0], gl.TIMESTAMP)
}

func (t *timer) end() {
	pass := t.cpu.End()
	if t.queries[0] != 0 {
		gl.QueryCounter(t.queries[1], gl.TIMESTAMP)
		t.pending = append(t.pending, pendingPass{pass, t.queries})
	}
}

// EndFrame implements [device.Device].
func (d *Device) EndFrame() {
	if d.pass.open {
		d.fail("the frame ends inside pass %q", d.pass.label)
		d.EndPass()
	}
	gl.Flush()
	d.timer.cpu.EndFrame()
}

// Passes returns the CPU's side of the last whole frame. It is valid until the next EndFrame.
func (d *Device) Passes() []device.PassTime { return d.timer.cpu.Passes() }

// TimeGPU starts or stops timer queries round each pass, where the device has them.
func (d *Device) TimeGPU(on bool) { d.timer.onGPU = on && d.caps.Timestamps }

// AppendGPUPasses appends the passes that the GPU has finished since the last
// call, oldest first, with its times moved onto the CPU's clock. It never waits.
func (d *Device) AppendGPUPasses(passes []device.PassTime) []device.PassTime {
	t := &d.timer
	if len(t.pending) == 0 {
		return passes
	}
	var gpuNow, ready, stamp int64
	gl.GetInteger64v(gl.TIMESTAMP, &gpuNow)
	now := time.Now()
	read := func(query uint32) time.Time {
		gl.GetQueryObjecti64v(query, gl.QUERY_RESULT, &stamp)
		return now.Add(time.Duration(stamp - gpuNow))
	}
	done := 0
	for _, p := range t.pending {
		gl.GetQueryObjecti64v(p.queries[1], gl.QUERY_RESULT_AVAILABLE, &ready)
		if ready == 0 {
			break
		}
		p.Start, p.End = read(p.queries[0]), read(p.queries[1])
		passes = append(passes, p.PassTime)
		t.spare = append(t.spare, p.queries)
		done++
	}
	t.pending = slices.Delete(t.pending, 0, done)
	return passes
}
