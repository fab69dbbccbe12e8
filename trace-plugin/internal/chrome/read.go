// Package chrome writes, checks and sums up traces in the JSON object form of
// the Trace Event Format, which Perfetto and Chrome's DevTools open.
package chrome

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"math"

	"github.com/ogkernel/ogkernel/plugins/fault"
)

// event is one entry of traceEvents. Its fields take any JSON, since wrong types
// are for [Trace.Check] to report.
type event struct {
	Name any `json:"name"`
	Cat  any `json:"cat"`
	Ph   any `json:"ph"`
	Ts   any `json:"ts"`
	Dur  any `json:"dur"`
	Pid  any `json:"pid"`
	Tid  any `json:"tid"`
	Args any `json:"args"`
}

// label is args.name, which is what metadata says.
func (e *event) label() (string, bool) {
	args, _ := e.Args.(map[string]any)
	name, ok := args["name"].(string)
	return name, ok
}

func integer(value any) (int64, bool) {
	f, ok := value.(float64)
	return int64(f), ok && f == math.Trunc(f) && math.Abs(f) <= 1<<53
}

// otherData is what a trace says about itself.
type otherData struct {
	Producer     any     `json:"producer"` // others give these two keys other types
	Version      any     `json:"version"`
	OriginUnixMs float64 `json:"originUnixMs"`
	Dropped      uint64  `json:"dropped"`
}

// formatVersion is that of the files that a [Writer] makes, and the newest that is read.
const formatVersion = 1

// newer refuses one of our traces from a later release.
func (o otherData) newer() error {
	if version, _ := integer(o.Version); o.Producer == "ogkernel" && version > formatVersion {
		return fault.New("trace-version", "the trace is of version %d, and this ogkernel reads up to %d",
			version, formatVersion).Fix("use a newer ogkernel")
	}
	return nil
}

var errNoEvents = errors.New("traceEvents is not a list")

// read streams a document's events to visit. After an error, it returns what it had found.
func read(r io.Reader, visit func(e *event, raw []byte)) (other otherData, err error) {
	in := bufio.NewReader(r)
	if start, _ := in.Peek(3); bytes.Equal(start, []byte("\ufeff")) {
		_, _ = in.Discard(len(start)) // they are buffered
	}
	decoder := json.NewDecoder(in)
	if err := open(decoder, '{'); err != nil {
		return other, err
	}
	missing := errNoEvents
	for decoder.More() {
		key, err := decoder.Token()
		switch {
		case err != nil:
		case key == "traceEvents":
			missing = nil
			err = readEvents(decoder, visit)
		case key == "otherData":
			err = decoder.Decode(&other)
			if err == nil {
				err = other.newer()
			}
		default:
			err = decoder.Decode(new(json.RawMessage))
		}
		if err != nil {
			return other, err
		}
	}
	if _, err := decoder.Token(); err != nil {
		return other, err
	}
	return other, missing
}

func readEvents(decoder *json.Decoder, visit func(*event, []byte)) error {
	if err := open(decoder, '['); err != nil {
		return err
	}
	var raw json.RawMessage
	for decoder.More() {
		var e event
		if err := decoder.Decode(&raw); err != nil {
			return err
		}
		if err := json.Unmarshal(raw, &e); err != nil {
			return errors.New("an event is not an object")
		}
		visit(&e, raw)
	}
	_, err := decoder.Token()
	return err
}

func open(decoder *json.Decoder, bracket json.Delim) error {
	token, err := decoder.Token()
	if err == nil && token != bracket {
		return errNoEvents
	}
	return err
}

// cutOff reports whether an error from read means that the document ends early.
func cutOff(err error) bool { return errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) }
