package session

import (
	"math"
	"time"

	"github.com/ogkernel/ogkernel/net-plugin/internal/protocol"
)

const (
	leadUnit      = 64  // parts of a tick in which a lead is sent
	leadSmoothing = 12  // ticks over which it is averaged, to see through jitter
	leadSlack     = 1.5 // ticks by which leads may differ before anyone yields
	yieldRate     = 60  // a peer yields this part of a tick for each tick of difference
	maxYield      = 0.1 // of a tick, so that nobody sees it
)

// timeSync shares the cost of latency evenly. A player's lead is how far it
// runs ahead of the inputs that it has; one whose lead is greater than another's
// is early, predicts more than its share, and slows down a little.
type timeSync struct {
	lead   float64
	others [protocol.MaxPeers]float64 // by seat
}

func (t *timeSync) measure(tick, known uint64) {
	lead := max(float64(tick)-float64(known), -maxUnconfirmed)
	t.lead += (lead - t.lead) / leadSmoothing
}

func (t *timeSync) report() int16 { return int16(math.Round(t.lead * leadUnit)) }

func (t *timeSync) receive(seat int, lead int16) { t.others[seat] = float64(lead) / leadUnit }

// delay is how long to put off the next tick.
func (t *timeSync) delay(l *ledger, own *seatTerm, tick time.Duration) time.Duration {
	least := t.lead
	for _, other := range l.Terms {
		if !other.Closed && other != own && len(other.Records) > 0 {
			least = min(least, t.others[other.Seat])
		}
	}
	if own == nil || t.lead-least < leadSlack {
		return 0
	}
	return time.Duration(min((t.lead-least)/yieldRate, maxYield) * float64(tick))
}
