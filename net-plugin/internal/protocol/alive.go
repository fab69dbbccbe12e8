package protocol

import (
	"context"
	"time"

	"github.com/coder/websocket"
)

// KeepAlive pings the other end until ctx ends, and closes conn when a ping
// goes unanswered for timeout. Someone must be reading conn.
func KeepAlive(
	ctx context.Context, conn *websocket.Conn, timeout time.Duration, measured func(roundTrip time.Duration),
) {
	var timer *time.Timer
	armed := make(chan struct{})
	timer = time.AfterFunc(min(timeout/4, time.Second), func() {
		<-armed
		if ctx.Err() != nil {
			return
		}
		ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), timeout)
		defer cancel()
		sent := time.Now()
		if err := conn.Ping(ctx); err != nil {
			_ = conn.CloseNow() // the reader reports it
			return
		}
		measured(time.Since(sent))
		timer.Reset(timeout / 4)
	})
	close(armed)
}
