package chrome

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"github.com/ogkernel/ogkernel/internal/span"
	"github.com/ogkernel/ogkernel/plugins/fault"
)

// The start and the end of a file. The numbers in the header have fixed widths,
// so that it can be rewritten in place.
const (
	header = `{"displayTimeUnit":"ms","otherData":{"version":%d,"producer":"ogkernel",` +
		`"originUnixMs":%-20.3f,"dropped":%-20d},"traceEvents":[` +
		"\n" + `{"name":"process_name","cat":"__metadata","ph":"M","pid":1,"tid":0,"ts":0,"args":{"name":"ogkernel"}}`
	trailer = "\n]}\n"
)

// Writer streams records to a file. Each write ends with the closing brackets,
// and the next begins over them, so the file is whole if the process dies.
type Writer struct {
	encoder
	file  *os.File
	size  int64 // without the trailer
	limit int64
	other otherData
}

// Options says how to start a trace.
type Options struct {
	Origin   span.Time // of a new trace
	Append   bool      // keep the file's events and its origin, if it exists
	MaxBytes int64     // past this size, records are dropped
}

// Create starts a trace. The file that was at the path is replaced only on success.
func Create(path string, o Options) (_ *Writer, err error) {
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return nil, err
	}
	w := &Writer{encoder: newEncoder(o.Origin), limit: o.MaxBytes}
	w.other.OriginUnixMs = float64(time.Now().Add(o.Origin.Sub(span.Now())).UnixMicro()) / 1000
	draft := path + ".part"
	w.file, err = os.Create(draft)
	if err != nil {
		return nil, err
	}
	defer os.Remove(draft) // unless it has been renamed
	w.size = int64(len(w.header()))
	if o.Append {
		err = w.inherit(path)
	}
	for track := span.Engine; track <= span.Probe; track++ {
		w.nameThread(int64(track), nil)
	}
	// Windows cannot rename a file that is open.
	err = errors.Join(err, w.flush(), w.writeHeader(), w.file.Close())
	if err != nil {
		return nil, err
	}
	if err := os.Rename(draft, path); err != nil {
		return nil, err
	}
	w.file, err = os.OpenFile(path, os.O_WRONLY, 0)
	return w, err
}

// inherit copies an earlier trace, or as much of one as was written, and moves to its origin.
func (w *Writer) inherit(path string) error {
	earlier, err := os.Open(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err != nil {
		return err
	}
	defer earlier.Close()

	out := bufio.NewWriter(io.NewOffsetWriter(w.file, w.size))
	var last int64 // the latest end
	other, err := read(earlier, func(e *event, raw []byte) {
		tid, _ := integer(e.Tid)
		ts, _ := integer(e.Ts)
		dur, _ := integer(e.Dur)
		switch {
		case e.Ph == "M" && e.Name == "process_name" && e.Pid == 1.0:
			return // the header has it
		case e.Ph == "M" && e.Name == "thread_name":
			w.named[tid] = true
		case e.Ph == "X" && tid < rowStride:
			w.place(span.Track(tid), interval{ts, ts + dur})
		}
		last = max(last, ts+dur)
		n, _ := fmt.Fprintf(out, ",\n%s", raw) // Flush reports a failure
		w.size += int64(n)
	})
	if fault.Code(err) != "" {
		return err
	} else if err != nil && !cutOff(err) {
		return fmt.Errorf("it cannot be continued: %w", err)
	}
	if other.OriginUnixMs == 0 { // the file does not say when it was made, so this run follows on from it
		other.OriginUnixMs = w.other.OriginUnixMs - ms(last)
	}
	w.origin = w.origin.Add(time.Duration((other.OriginUnixMs - w.other.OriginUnixMs) * float64(time.Millisecond)))
	w.other = other
	return out.Flush()
}

// Write adds records, and counts some that were lost before they came. Slots
// names the tracks of third parties.
func (w *Writer) Write(records []span.Record, dropped uint64, slots map[span.Track]string) error {
	for i := range records {
		if w.size+int64(len(w.out)) > w.limit || !w.record(&records[i], slots) {
			dropped++
		}
	}
	w.other.Dropped += dropped
	if dropped > 0 {
		if err := w.writeHeader(); err != nil {
			return err
		}
	}
	return w.flush()
}

// Dropped is how many records the file lacks.
func (w *Writer) Dropped() uint64 { return w.other.Dropped }

// Close closes the file, which is already whole.
func (w *Writer) Close() error { return w.file.Close() }

func (w *Writer) header() []byte {
	return fmt.Appendf(nil, header, formatVersion, w.other.OriginUnixMs, w.other.Dropped)
}

func (w *Writer) writeHeader() error {
	_, err := w.file.WriteAt(w.header(), 0)
	return err
}

func (w *Writer) flush() error {
	out := append(w.out, trailer...)
	w.out = out[:0]
	if _, err := w.file.WriteAt(out, w.size); err != nil {
		// The disk may be full: put back the ending that there was room for.
		_, again := w.file.WriteAt([]byte(trailer), w.size)
		return errors.Join(err, again, w.file.Truncate(w.size+int64(len(trailer))))
	}
	w.size += int64(len(out) - len(trailer))
	return nil
}
