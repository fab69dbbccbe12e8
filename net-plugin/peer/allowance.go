package peer

import (
	"time"

	"golang.org/x/time/rate"

	"github.com/ogkernel/ogkernel/internal/online"
)

// What one peer may send to the game.
const (
	messagesPerSecond = 256
	bytesPerSecond    = 4 * online.MaxMessage
	// burstSeconds' worth may come at once, as it does after a stall of the network.
	burstSeconds = 4
)

// allowance limits one peer's messages. Each goes into the journal, so a peer that talks more than a game
// could want is not heard.
type allowance struct {
	messages, bytes *rate.Limiter
	warned          bool
}

func newAllowance() *allowance {
	return &allowance{
		messages: rate.NewLimiter(messagesPerSecond, burstSeconds*messagesPerSecond),
		bytes:    rate.NewLimiter(bytesPerSecond, burstSeconds*bytesPerSecond),
	}
}

// take reports whether a message of some bytes, which came at a time, may pass.
func (a *allowance) take(at time.Duration, bytes int) bool {
	now := time.Unix(0, 0).Add(at)
	return bytes <= online.MaxMessage && a.messages.AllowN(now, 1) && a.bytes.AllowN(now, bytes)
}
