// Package failure describes what went wrong in a playtest, for its reports.
package failure

import (
	"fmt"

	"github.com/ogkernel/ogkernel/probe-plugin/internal/launch"
	"github.com/ogkernel/ogkernel/probe-plugin/protocol"
)

// Failure is one thing that went wrong: in a process, or in Check.
type Failure struct {
	Message      string                  `json:"message"`
	Process      string                  `json:"process,omitempty"`      // such as "then-1/peer-2"; empty for the first
	Commands     string                  `json:"commands,omitempty"`     // the process's script
	Tick         uint64                  `json:"tick"`                   // where the process ended
	Expectations []protocol.ExpectResult `json:"expectations,omitempty"` // those that failed
	Evidence     *protocol.Evidence      `json:"evidence,omitempty"`     // about the first of them
	Replay       string                  `json:"replay,omitempty"`       // the file
	Play         []string                `json:"play,omitempty"`         // the command that plays it
}

// String returns the failure as a person reads it.
func (f Failure) String() string {
	text := f.Message
	if f.Evidence != nil {
		text = f.Evidence.String()
	}
	if f.Process != "" {
		text = f.Process + ": " + text
	}
	for i, result := range f.Expectations {
		if i > 0 || f.Evidence == nil {
			text += "\n  also:       " + result.String()
		}
		if images := result.Images; images != nil {
			text += fmt.Sprintf("\n  actual:     %s\n  difference: %s", images.Actual, images.Difference)
		}
	}
	if f.Play != nil {
		text += "\n  replay:     " + launch.Typed(f.Play)
	}
	return text
}
