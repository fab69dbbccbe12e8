package mailbox

import (
	"bytes"
	"errors"
	"fmt"
	"testing"

	"github.com/ogkernel/ogkernel/internal/contract"
)

// Whatever a game leaves in the mailbox, the kernel reads an outcome that means the same when it is written again.
func FuzzOutcome(f *testing.F) {
	box, other := &Box{layout: new(layout)}, &Box{layout: new(layout)}
	box.WriteOutcome(contract.Outcome{
		Effects: []contract.Emitted{{Tick: 7, Kind: "event:Hit", Data: []byte("{}"), Shared: true}},
		Asks:    []contract.Ask{{Name: "load", Data: []byte("a")}},
		Err:     errors.New("refused"),
	})
	f.Add(bytes.Clone(box.reply.body[:box.reply.length]))
	f.Fuzz(func(t *testing.T, body []byte) {
		box.reply.length = uint32(copy(box.reply.body[:], body))
		first := box.ReadOutcome()
		other.WriteOutcome(first)
		second := other.ReadOutcome()
		summary := func(o contract.Outcome) string {
			return fmt.Sprintf("%v %v %q %t", o.Effects, o.Asks, o.Result, o.Err == nil)
		}
		if summary(first) != summary(second) {
			t.Errorf("%s became %s", summary(first), summary(second))
		}
	})
}
