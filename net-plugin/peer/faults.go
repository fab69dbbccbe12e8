package peer

import (
	"context"
	"strconv"
	"time"

	"github.com/ogkernel/ogkernel/net-plugin/internal/settings"
	"github.com/ogkernel/ogkernel/plugins"
	"github.com/ogkernel/ogkernel/plugins/fault"
)

// maxOutage is the longest fault that a script may ask for, in seconds.
const maxOutage = 3600

// faultActions are the script actions that do to this peer what a bad machine or network would.
func (p *plugin) faultActions() []plugins.Method {
	return []plugins.Method{
		p.faultAction("room_stall", "Freeze this peer, and wake it later.", func(outage time.Duration) {
			p.pacing.stalled = p.network.Now() + outage
		}),
		p.faultAction("room_drop", "Break this peer's connection, and mend it later.", func(outage time.Duration) {
			p.report() // so that what is lost does not depend on when the kernel last asked
			p.membership.conn.Cut(outage)
		}),
	}
}

func (p *plugin) faultAction(name, doc string, cause func(outage time.Duration)) plugins.Method {
	usage := name + ":<seconds>"
	return plugins.NewAction(name, usage, doc, func(_ context.Context, args []string) (plugins.Artifact, error) {
		seconds := -1.0
		if len(args) == 1 {
			if parsed, err := strconv.ParseFloat(args[0], 64); err == nil {
				seconds = parsed
			}
		}
		if !(seconds >= 0 && seconds <= maxOutage) {
			return plugins.Artifact{}, fault.New(plugins.CodeInvalidParams, "%s needs a time", name).
				Fix("write %s, from 0 to %d", usage, maxOutage)
		}
		p.mu.Lock()
		defer p.mu.Unlock()
		if p.membership == nil {
			return plugins.Artifact{}, fault.New(plugins.CodeRefused, "%s: the game is in no room", name)
		}
		cause(settings.Duration(seconds, time.Second))
		return plugins.Artifact{}, nil
	})
}
