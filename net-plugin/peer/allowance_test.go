package peer

import (
	"strings"
	"testing"
	"time"

	"github.com/hashicorp/go-hclog"

	"github.com/ogkernel/ogkernel/net-plugin/internal/protocol"
)

func TestMessagesOutlastAStallButNotAFlood(t *testing.T) {
	var now time.Duration
	var log strings.Builder
	m := &membership{log: hclog.New(&hclog.LoggerOptions{Output: &log}), allowances: map[protocol.Peer]*allowance{}}
	receive := func(from protocol.Peer, count int) (heard int) {
		m.messages = nil
		for range count {
			m.queueMessage(now, protocol.Event{From: from, Content: protocol.Content{Bytes: []byte("hi")}})
		}
		return len(m.messages)
	}
	if heard := receive(1, 600); heard != 600 || log.Len() > 0 {
		t.Errorf("of three seconds at 200 a second, come at once, %d are heard; %s", heard, &log)
	}
	if heard := receive(2, 5000); heard != 1024 || strings.Count(log.String(), "room-flood") != 1 {
		t.Errorf("of a flood, %d are heard; %s", heard, &log)
	}
	now += time.Second
	if heard := receive(2, 5000); heard != 256 {
		t.Errorf("a second later, %d are heard", heard)
	}
}
