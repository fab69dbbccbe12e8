package protocol

import (
	"context"
	"time"

	"github.com/coder/websocket"
)

// KeepAlive pings the other end until ctx ends, and closes conn when a ping
// goes unanswered for timeout. Someone must be reading conn.
func KeepAlive(ctx context.Context, conn *websocket.Conn, timeout time.Duration) {
	var timer *time.Timer
	armed := make(chan struct{})
	timer = time.AfterFunc(timeout/4, func() {
		<-armed
		if ctx.Err() != nil {
			return
		}
		ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), timeout)
		defer cancel()
		if err := conn.Ping(ctx); err != nil {
			_ = conn.CloseNow() // the reader reports it
			return
		}
		timer.Reset(timeout / 4)
	})
	close(armed)
}
