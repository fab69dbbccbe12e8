package chrome

import (
	"cmp"
	"fmt"
	"io"
	"maps"
	"slices"
	"unique"
)

// maxErrors is how many of a trace's faults are spelt out.
const maxErrors = 100

// Trace is a document's spans, nested thread by thread.
type Trace struct {
	threads map[int64]*thread
	marks   map[string]int
	dropped uint64
	errors  []string
	more    int // errors beyond maxErrors
}

type thread struct {
	name   string
	named  bool
	gpu    bool // it has a span of the category "gpu"
	slices []slice
}

// slice is a span; times are in microseconds.
type slice struct {
	interval
	name unique.Handle[string]

	children  int
	covered   int64 // by its children
	childsEnd int64 // of its last child
	gaps      bool  // a child starts later than it could
	top       bool
}

type interval struct{ start, end int64 }

// Load reads a document. What is wrong with it is for [Trace.Check] to say.
func Load(r io.Reader) *Trace {
	t := &Trace{threads: map[int64]*thread{}, marks: map[string]int{}}
	other, err := read(r, func(e *event, raw []byte) { t.add(e, raw) })
	if cutOff(err) {
		t.fail("the file ends in the middle of its JSON")
	} else if err != nil {
		t.fail("%v", err)
	}
	t.dropped = other.Dropped
	for _, tid := range t.tids() {
		t.nest(tid)
	}
	return t
}

func (t *Trace) tids() []int64 { return slices.Sorted(maps.Keys(t.threads)) }

func (t *Trace) fail(format string, args ...any) {
	if len(t.errors) == maxErrors {
		t.more++
		return
	}
	t.errors = append(t.errors, fmt.Sprintf(format, args...))
}

func (t *Trace) thread(tid int64) *thread {
	if t.threads[tid] == nil {
		t.threads[tid] = &thread{}
	}
	return t.threads[tid]
}

func (t *Trace) add(e *event, raw []byte) {
	_, pidOK := integer(e.Pid)
	tid, tidOK := integer(e.Tid)
	if !pidOK || !tidOK {
		t.fail("%v: pid/tid not integers", e.Name)
	}
	name, hasName := e.Name.(string)
	switch e.Ph {
	case "M":
		label, ok := e.label()
		if !ok && (name == "thread_name" || name == "process_name") {
			t.fail("%s metadata without args.name", name)
		} else if name == "thread_name" {
			th := t.thread(tid)
			th.name = label
			th.named = true
		}
	case "i":
		t.marks[name]++
	case "X":
		ts, tsOK := integer(e.Ts)
		dur, durOK := integer(e.Dur)
		if !hasName || !tsOK || !durOK || dur < 0 {
			t.fail("malformed span %.120s", raw)
			return
		}
		th := t.thread(tid)
		th.slices = append(th.slices, slice{interval: interval{ts, ts + dur}, name: unique.Make(name)})
		th.gpu = th.gpu || e.Cat == "gpu"
	}
}

// nest finds the parent of each span of a thread: the one that it starts in.
func (t *Trace) nest(tid int64) {
	th := t.threads[tid]
	slices.Reverse(th.slices) // of two spans with the same times, the one written later is the parent
	slices.SortStableFunc(th.slices, func(a, b slice) int {
		return cmp.Or(cmp.Compare(a.start, b.start), cmp.Compare(b.end, a.end))
	})
	var stack []*slice
	for i := range th.slices {
		s := &th.slices[i]
		for len(stack) > 0 && stack[len(stack)-1].end <= s.start {
			stack = stack[:len(stack)-1]
		}
		s.top = len(stack) == 0
		if !s.top {
			parent := stack[len(stack)-1]
			if s.end > parent.end {
				t.fail("thread %d: %s [%d, %d] overlaps %s [%d, %d] without nesting",
					tid, s.name.Value(), s.start, s.end, parent.name.Value(), parent.start, parent.end)
				continue
			}
			parent.gaps = parent.gaps || s.start != parent.childsEnd
			parent.children++
			parent.covered += s.end - s.start
			parent.childsEnd = s.end
		}
		s.childsEnd = s.start
		stack = append(stack, s)
	}
}
