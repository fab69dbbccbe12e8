package chrome

import "fmt"

// endToEndAfter is how many parents it takes to tell derived starts from chance.
const endToEndAfter = 8

// Verdict is what [Trace.Check] found.
type Verdict struct {
	Errors  []string         `json:"errors"`
	Spans   int              `json:"spans"`
	Threads map[int64]string `json:"threads"`
	Dropped uint64           `json:"dropped"`
}

// Check holds a trace to the format, and to two promises: the spans of a thread
// nest, and they lie where they ran. Recorded starts leave a gap somewhere, so a
// thread on which all children are laid end to end has had them made up. A GPU
// is exempt, because one timestamp ends a pass and begins the next.
func (t *Trace) Check() Verdict {
	v := Verdict{Errors: append([]string{}, t.errors...), Threads: map[int64]string{}, Dropped: t.dropped}
	if t.more > 0 {
		v.Errors = append(v.Errors, fmt.Sprintf("and %d more", t.more))
	}
	for _, tid := range t.tids() {
		th := t.threads[tid]
		v.Spans += len(th.slices)
		if th.named {
			v.Threads[tid] = th.name
		} else {
			v.Errors = append(v.Errors, fmt.Sprintf("thread %d has spans and no name", tid))
		}
		parents := 0
		gaps := false
		for _, s := range th.slices {
			if s.children >= 2 {
				parents++
				gaps = gaps || s.gaps
			}
		}
		if parents >= endToEndAfter && !gaps && !th.gpu {
			v.Errors = append(v.Errors, fmt.Sprintf(
				"thread %d (%s): the children of all %d parents are laid end to end from the parent's start: starts "+
					"were derived, not recorded",
				tid, th.name, parents))
		}
	}
	return v
}
