package tape

import (
	"cmp"
	"fmt"

	"github.com/ogkernel/ogkernel/plugins/fault"
)

// Code names a way to fail. The format defines them.
type Code string

// Codes.
const (
	Invalid             Code = "tape-invalid"
	VersionUnsupported  Code = "tape-version-unsupported"
	CaptureUnavailable  Code = "capture-unavailable"
	CaptureBusy         Code = "capture-busy"
	CaptureTimeout      Code = "capture-timeout"
	SnapshotFailed      Code = "capture-snapshot-failed"
	CapabilityMismatch  Code = "replay-capability-mismatch"
	EventFailed         Code = "replay-event-failed"
	PositionInvalid     Code = "replay-position-invalid"
	ReadbackFailed      Code = "readback-failed"
	ReadbackUnsupported Code = "readback-unsupported"
)

// advice is, by code, what was expected and what to do.
var advice = map[Code][2]string{
	Invalid:            {"a whole, well-formed tape", "copy the file again, or record a new tape"},
	VersionUnsupported: {"a tape of format version 7", "open it with the tool that wrote it, or record a new tape"},
	CaptureUnavailable: {"a frame that has been recorded", "call tape first"},
	CaptureBusy:        {"one recording at a time", "wait for the recording to end"},
	CaptureTimeout:     {"a frame that is recorded in time", "record again with a larger timeoutMs"},
	SnapshotFailed: {
		"resources that can be read back", "record again; if it recurs, report it with the GPU's name",
	},
	CapabilityMismatch: {
		"a tape that this renderer can draw",
		"replay it with the engine that recorded it; tape summary works on any tape",
	},
	EventFailed: {
		"events that this GPU accepts", "replay it on the GPU that recorded it, or record a new tape here",
	},
	PositionInvalid: {"a draw, pixel or range that the tape has", "choose one that tape summary lists"},
	ReadbackFailed:  {"a GPU that returns the resource", "try again; if it recurs, report it with the GPU's name"},
	ReadbackUnsupported: {
		"a buffer, or a texture that is not multisampled", "choose one from the resources of tape summary",
	},
}

// Error is a failure in the format's own shape. It unwraps to a [fault.Error].
type Error struct {
	Code     Code   `json:"code"`
	Expected string `json:"expected"`
	Hint     string `json:"hint"`
	Detail   Detail `json:"detail"`
}

// Detail holds whichever facts an error's code calls for.
type Detail struct {
	Stage           string   `json:"stage,omitempty"`
	Cause           string   `json:"cause,omitempty"`
	Reason          string   `json:"reason,omitempty"`
	HandleID        string   `json:"handleId,omitempty"`
	ResourceID      string   `json:"resourceId,omitempty"`
	EventIndex      *int     `json:"eventIndex,omitempty"` // -1-i for bootstrap resource i
	Kind            Kind     `json:"kind,omitempty"`
	FoundVersion    *float64 `json:"foundVersion,omitempty"`
	ExpectedVersion int      `json:"expectedVersion,omitempty"`
	TimeoutMs       int      `json:"timeoutMs,omitempty"`
	Requested       *int     `json:"requested,omitempty"`
	Available       *int     `json:"available,omitempty"`
}

// With returns an error of this code.
func (c Code) With(d Detail) *Error {
	return &Error{Code: c, Expected: advice[c][0], Hint: advice[c][1], Detail: d}
}

// At returns an error of this code with a stage and a formatted cause.
func (c Code) At(stage, format string, args ...any) *Error {
	return c.With(Detail{Stage: stage, Cause: fmt.Sprintf(format, args...)})
}

func (e *Error) Error() string { return e.Unwrap().Error() }

// Unwrap returns the same failure as the engine words it.
func (e *Error) Unwrap() error {
	message := cmp.Or(e.Detail.Cause, e.Detail.Reason)
	if e.Detail.FoundVersion != nil {
		message = fmt.Sprintf("the tape has format version %v", *e.Detail.FoundVersion)
	}
	return fault.New(string(e.Code), "%s", message).Fix("%s", e.Hint)
}
