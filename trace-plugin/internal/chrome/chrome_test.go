package chrome

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/ogkernel/ogkernel/internal/span"
	"github.com/ogkernel/ogkernel/plugins/fault"
)

const namedThread = `{"name":"thread_name","ph":"M","pid":1,"tid":1,"args":{"name":"engine"}}`

func document(events ...string) string { return `{"traceEvents":[` + strings.Join(events, ",") + `]}` }

func x(name, category string, ts, dur int) string {
	return fmt.Sprintf(`{"name":%q,"cat":%q,"ph":"X","pid":1,"tid":1,"ts":%d,"dur":%d}`, name, category, ts, dur)
}

// laid is parents with two children each, end to end but for a gap in the last.
func laid(category string, parents, gap int) string {
	events := []string{namedThread}
	for i := range parents {
		second := 100*i + 10
		if i == parents-1 {
			second += gap
		}
		events = append(events, x("a", category, 100*i, 10), x("b", category, second, 10),
			x("parent", category, 100*i, 50))
	}
	return document(events...)
}

func TestCheckAppliesEachRule(t *testing.T) {
	for name, c := range map[string]struct{ document, want string }{
		"nested": {document(namedThread, x("child", "", 5, 5), x("parent", "", 0, 10),
			x("next", "", 10, 0)), ""},
		"byte-order mark": {"\ufeff" + document(namedThread), ""},
		"overlap": {document(namedThread, x("a", "", 0, 10),
			x("b", "", 5, 6)), "b [5, 11] overlaps a [0, 10]"},
		"derived":         {laid("", 8, 0), "derived, not recorded"},
		"too few to tell": {laid("", 7, 0), ""},
		"one gap":         {laid("", 8, 1), ""},
		"gpu":             {laid("gpu", 8, 0), ""},
		"unnamed thread":  {document(x("a", "", 0, 1)), "thread 1 has spans and no name"},
		"negative length": {document(namedThread, x("a", "", 0, -1)), "malformed span"},
		"fractional start": {document(namedThread,
			`{"name":"a","ph":"X","pid":1,"tid":1,"ts":0.5,"dur":1}`), "malformed span"},
		"nameless span":  {document(namedThread, `{"ph":"X","pid":1,"tid":1,"ts":0,"dur":1}`), "malformed span"},
		"text for a pid": {document(`{"name":"c","ph":"C","pid":"1","tid":1}`), "c: pid/tid not integers"},
		"empty metadata": {document(`{"name":"process_name","ph":"M","pid":1,"tid":0}`), "without args.name"},
		"no list":        {`{"traceEvents":{}}`, "not a list"},
		"bare list":      {`[]`, "not a list"},
		"cut off":        {document(namedThread)[:40], "ends in the middle"},
	} {
		got := Load(strings.NewReader(c.document)).Check().Errors
		if len(got) != min(len(c.want), 1) || c.want != "" && !strings.Contains(got[0], c.want) {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}

func TestSummarySeparatesSelfFromChildren(t *testing.T) {
	got := Load(strings.NewReader(document(namedThread,
		x("tick", "", 1000, 4000), x("move", "", 1500, 3000), x("tick", "", 7000, 2000),
		x("move", "", 7000, 1000)))).Summary()
	want := Summary{Ms: 8, Marks: map[string]int{}, Threads: []ThreadSummary{{1, "engine", 6, []Total{
		{"move", 2, 4, 4, 2, 1, 3}, {"tick", 2, 2, 6, 3, 2, 4},
	}}}}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestAChildAsLongAsItsParentKeepsItsTime(t *testing.T) {
	spans := Load(strings.NewReader(document(namedThread, x("system", "", 5, 9), x("phase", "", 5, 9)))).
		Summary().Threads[0].Spans
	if spans[0].Name != "system" || spans[1].SelfMs != 0 {
		t.Errorf("got %+v", spans)
	}
}

func FuzzLoad(f *testing.F) {
	f.Add(laid("", 2, 1))
	f.Add(`{"otherData":{"dropped":3},"traceEvents":[null,{"ph":"i","args":[]}]}`)
	f.Fuzz(func(t *testing.T, text string) {
		trace := Load(strings.NewReader(text))
		_, err := json.Marshal(trace.Summary())
		if err != nil || len(trace.Check().Errors) == 0 && !strings.Contains(text, "]") {
			t.Errorf("passed, or cannot be reported: %v", err)
		}
	})
}

func record(track span.Track, name string, start span.Time, length time.Duration) span.Record {
	r := span.Record{Track: track, Start: start, Value: int64(length)}
	r.SetName(name)
	return r
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func load(path string) *Trace { return Load(strings.NewReader(string(must(os.ReadFile(path))))) }

func TestTheFileIsValidAfterEveryWriteWhateverOverlaps(t *testing.T) {
	path := filepath.Join(t.TempDir(), "new folder", "trace.json")
	rapid.Check(t, func(t *rapid.T) {
		w := must(Create(path, Options{MaxBytes: 1 << 20}))
		defer w.Close()
		records := rapid.SliceOf(rapid.Custom(func(t *rapid.T) span.Record {
			track := rapid.SampledFrom([]span.Track{span.Load, span.FirstLane + 1, span.FirstPlugin}).Draw(t, "track")
			return record(track, rapid.String().Draw(t, "name"), span.Time(rapid.IntRange(0, 40000).Draw(t, "start")),
				time.Duration(rapid.IntRange(0, 20000).Draw(t, "length")))
		}))
		sent := 0
		for range 3 {
			batch := records.Draw(t, "batch")
			sent += len(batch) + 2
			if err := w.Write(batch, 2, map[span.Track]string{span.FirstPlugin: "heatmap"}); err != nil {
				t.Fatal(err)
			}
			if v := load(path).Check(); len(v.Errors) > 0 || v.Spans+int(v.Dropped) != sent || v.Dropped > 6 {
				t.Fatalf("%d sent: %+v", sent, v)
			}
		}
	})
}

func TestMemoryAndFileStayBounded(t *testing.T) {
	path := filepath.Join(t.TempDir(), "trace.json")
	w := must(Create(path, Options{MaxBytes: 1 << 16}))
	defer w.Close()
	var records []span.Record
	for i := range 2000 {
		records = append(records, record(span.Engine, "tick", span.Time(i*5000), 3000))
	}
	if err := w.Write(records, 0, nil); err != nil {
		t.Fatal(err)
	}
	v := load(path).Check()
	size := must(os.Stat(path)).Size()
	if len(v.Errors) > 0 || v.Spans+int(v.Dropped) != 2000 || size > 1<<16+200 {
		t.Errorf("%d bytes: %+v", size, v)
	}

	r := newRow(1)
	for i := range int64(5 * rowMemory) {
		r.take(interval{10 * i, 10*i + 8})
	}
	if len(r.recent) > 2*rowMemory || r.take(interval{4, 50 * rowMemory}) {
		t.Errorf("the row holds %d spans, or took one that crosses a forgotten one", len(r.recent))
	}
}

func TestAppendKeepsTheEventsAndTheOrigin(t *testing.T) {
	path := filepath.Join(t.TempDir(), "trace.json")
	now := span.Now()
	run := func(began span.Time) error {
		w, err := Create(path, Options{Origin: began, Append: true, MaxBytes: 1 << 20})
		if err != nil {
			return err
		}
		defer w.Close()
		return w.Write([]span.Record{
			record(span.Cook, "build", began, time.Second), record(span.Engine, "tick", began, 0),
		}, 1, nil)
	}
	if err := run(now.Add(-time.Hour)); err != nil {
		t.Fatal(err)
	}
	if err := os.Truncate(path, must(os.Stat(path)).Size()-20); err != nil { // into the tick
		t.Fatal(err)
	}
	if err := run(now); err != nil {
		t.Fatal(err)
	}
	trace := load(path)
	if v := trace.Check(); len(v.Errors) > 0 || v.Spans != 3 || v.Dropped != 2 {
		t.Errorf("%+v", v)
	}
	if length := trace.Summary().Ms; length < 3_600_000 || length > 3_602_000 {
		t.Errorf("the trace lasts %v ms, want an hour and a second", length)
	}

	const notes = "not a trace"
	if err := os.WriteFile(path, []byte(notes), 0o666); err != nil {
		t.Fatal(err)
	}
	if err := run(now); err == nil || string(must(os.ReadFile(path))) != notes {
		t.Errorf("appending to another kind of file: %v", err)
	}
}

// The file is of a released format, and is never to be changed.
func TestFormat1IsReadAndContinued(t *testing.T) {
	text := string(must(os.ReadFile("testdata/format1.json")))
	path := filepath.Join(t.TempDir(), "trace.json")
	reopen := func(text string) error {
		if err := os.WriteFile(path, []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
		w, err := Create(path, Options{Origin: span.Now(), Append: true, MaxBytes: 1 << 20})
		if err != nil {
			return err
		}
		return w.Close()
	}
	if err := reopen(text); err != nil {
		t.Fatal(err)
	}
	want := Summary{Ms: 4, Dropped: 2, Marks: map[string]int{"reload": 1},
		Threads: []ThreadSummary{{1, "engine", 4, []Total{
			{"move", 1, 3, 3, 3, 3, 3}, {"tick", 1, 1, 4, 4, 4, 4},
		}}}}
	for _, file := range []string{"testdata/format1.json", path} {
		diff := cmp.Diff(want, load(file).Summary())
		if diff != "" || !strings.Contains(string(must(os.ReadFile(file))), ":1767225600000.000") {
			t.Errorf("%s differs, or has another origin: %s", file, diff)
		}
	}

	newer := strings.Replace(text, `"version":1`, `"version":2`, 1)
	if err := reopen(newer); fault.Code(err) != "trace-version" || string(must(os.ReadFile(path))) != newer {
		t.Errorf("continuing a newer version: %v", err)
	}
	if got := load(path).Check().Errors; len(got) != 1 || !strings.Contains(got[0], "trace-version") {
		t.Errorf("checking a newer version: %q", got)
	}
}

// BenchmarkSpan is the whole cost of a span: to the code that makes it, then to the plugin that writes it.
// It reports the median batch, which other processes disturb less than the mean.
func BenchmarkSpan(b *testing.B) {
	ring := new(span.Ring)
	recorder := ring.Recorder(span.Engine)
	w := must(Create(filepath.Join(b.TempDir(), "trace.json"), Options{MaxBytes: 1 << 40}))
	defer w.Close()
	const batch = 1000
	var records []span.Record
	var recording, writing []time.Duration
	for b.Loop() {
		start := time.Now()
		for range batch {
			recorder.Begin("system").End()
		}
		recorded := time.Now()
		records, _ = ring.Drain(records[:0])
		if err := w.Write(records, 0, nil); err != nil {
			b.Fatal(err)
		}
		recording = append(recording, recorded.Sub(start))
		writing = append(writing, time.Since(recorded))
	}
	slices.Sort(recording)
	slices.Sort(writing)
	b.ReportMetric(float64(Percentile(recording, 0.5))/batch, "record-ns/span")
	b.ReportMetric(float64(Percentile(writing, 0.5))/batch, "write-ns/span")
}
