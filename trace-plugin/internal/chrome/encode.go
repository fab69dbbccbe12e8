package chrome

import (
	"encoding/json"
	"fmt"
	"strconv"

	"github.com/ogkernel/ogkernel/internal/span"
)

const (
	// maxRows is how many threads one track may take up.
	maxRows = 16
	// rowStride separates the thread ids of a track's rows; tracks have 16 bits.
	rowStride = 100_000
	// maxNames bounds the cache of quoted names.
	maxNames = 4096
)

// standardTracks names the tracks from span.Engine on.
var standardTracks = []string{"engine", "render", "load", "cook", "gpu", "audio", "net", "probe"}

// encoder turns records into events, each on a line of its own after a comma.
type encoder struct {
	out    []byte
	origin span.Time
	rows   map[span.Track][]*row
	named  map[int64]bool
	quoted map[string][]byte
}

func newEncoder(origin span.Time) encoder {
	return encoder{origin: origin, rows: map[span.Track][]*row{}, named: map[int64]bool{}, quoted: map[string][]byte{}}
}

// micros rounds every time the same way, so spans that nest go on nesting.
func (e *encoder) micros(t span.Time) int64 { return max(t.Sub(e.origin).Microseconds(), 0) }

// record adds a record, and reports whether there was a place for it.
func (e *encoder) record(r *span.Record, slots map[span.Track]string) bool {
	name := r.Name()
	ts := e.micros(r.Start)
	switch r.Kind {
	case span.KindSpan:
		end := max(e.micros(r.Start+span.Time(r.Value)), ts)
		tid, ok := e.place(r.Track, interval{ts, end})
		if !ok {
			return false
		}
		e.nameThread(tid, slots)
		kind := category(r.Track, name)
		e.begin(name, kind, "X", tid, ts)
		e.out = strconv.AppendInt(append(e.out, `,"dur":`...), end-ts, 10)
		if kind == "tick" || kind == "frame" {
			e.arg(kind, int64(r.Number))
		}
	case span.KindCounter:
		e.begin(name, "counter", "C", int64(r.Track), ts)
		e.arg(name, r.Value)
	case span.KindMark:
		e.nameThread(int64(r.Track), slots)
		e.begin(name, "mark", "i", int64(r.Track), ts)
		e.out = append(e.out, `,"s":"t"`...)
	default:
		return false
	}
	e.out = append(e.out, '}')
	return true
}

// place finds the first row of a track in which a span nests.
func (e *encoder) place(track span.Track, s interval) (tid int64, ok bool) {
	for n := range maxRows {
		if n == len(e.rows[track]) {
			e.rows[track] = append(e.rows[track], newRow(int64(track)+int64(n)*rowStride))
		}
		if r := e.rows[track][n]; r.take(s) {
			return r.tid, true
		}
	}
	return 0, false
}

func category(track span.Track, name string) string {
	switch {
	case track == span.Engine && name == "tick", track == span.Render && name == "frame":
		return name
	case track == span.Engine && IsPhase(name):
		return "phase"
	case track == span.Engine:
		return "system"
	case track == span.Render:
		return "pass"
	case track >= span.Load && track <= span.Probe:
		return standardTracks[track-span.Engine]
	}
	return "work"
}

// IsPhase reports whether a span of the engine's track is a phase of a tick.
func IsPhase(name string) bool { return name == "input" || name == "step" || name == "late" }

func trackName(track span.Track, slots map[span.Track]string) string {
	switch {
	case slots[track] != "":
		return slots[track]
	case track >= span.Engine && track <= span.Probe:
		return standardTracks[track-span.Engine]
	case track >= span.FirstLane && track < span.FirstCookWorker:
		return fmt.Sprint("lane ", track-span.FirstLane)
	case track >= span.FirstCookWorker && track < span.FirstPlugin:
		return fmt.Sprint("cook ", track-span.FirstCookWorker)
	}
	return fmt.Sprint("track ", track)
}

func (e *encoder) nameThread(tid int64, slots map[span.Track]string) {
	if e.named[tid] {
		return
	}
	e.named[tid] = true
	track := tid % rowStride
	n := tid / rowStride
	name := trackName(span.Track(track), slots)
	if n > 0 {
		name = fmt.Sprintf("%s (%d)", name, n+1)
	}
	const metadata = ",\n" + `{"name":%q,"cat":"__metadata","ph":"M","pid":1,"tid":%d,"ts":0,"args":{%q:%s}}`
	e.out = fmt.Appendf(e.out, metadata, "thread_name", tid, "name", e.quote(name))
	e.out = fmt.Appendf(e.out, metadata, "thread_sort_index", tid, "sort_index", fmt.Sprint(track*maxRows+n))
}

// begin starts an event, and leaves its object open.
func (e *encoder) begin(name, category, phase string, tid, ts int64) {
	out := append(e.out, ",\n"+`{"name":`...)
	out = append(out, e.quote(name)...)
	out = append(out, `,"cat":"`...)
	out = append(out, category...)
	out = append(out, `","ph":"`...)
	out = append(out, phase...)
	out = append(out, `","pid":1,"tid":`...)
	out = strconv.AppendInt(out, tid, 10)
	out = append(out, `,"ts":`...)
	e.out = strconv.AppendInt(out, ts, 10)
}

func (e *encoder) arg(name string, value int64) {
	out := append(e.out, `,"args":{`...)
	out = append(out, e.quote(name)...)
	out = append(out, ':')
	out = strconv.AppendInt(out, value, 10)
	e.out = append(out, '}')
}

func (e *encoder) quote(name string) []byte {
	quoted, ok := e.quoted[name]
	if !ok {
		if len(e.quoted) == maxNames {
			clear(e.quoted)
		}
		quoted, _ = json.Marshal(name) // any string can be
		e.quoted[name] = quoted
	}
	return quoted
}
