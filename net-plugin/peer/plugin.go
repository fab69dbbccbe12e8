// Package peer is the net plugin: it joins a session and a link to the kernel,
// and keeps the game told about its room.
package peer

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"os"
	"sync"
	"time"

	"github.com/ogkernel/ogkernel/internal/online"
	"github.com/ogkernel/ogkernel/net-plugin/internal/link"
	"github.com/ogkernel/ogkernel/net-plugin/internal/session"
	"github.com/ogkernel/ogkernel/plugins"
)

const (
	// networkWait is how long Pace waits for the network when it cannot run a tick that is due.
	networkWait = 5 * time.Millisecond
	// closeTimeout is how long the end of a membership waits for the others' last hashes,
	// and then for its own frames to leave.
	closeTimeout = 2 * time.Second
)

// plugin is the net plugin.
type plugin struct {
	config config
	kernel *plugins.Kernel
	life   context.Context

	mu         sync.Mutex
	membership *membership      // nil outside a room
	last       *membership      // the latest, for the summary
	requests   []online.Request // from the game, for the next Pace

	// Pace's alone, and then Stop's.
	game    gameNotifier
	cursor  cursor
	desync  desyncReport
	leaving sync.WaitGroup
}

// cursor is what a restarted plugin needs to get back to its seat.
type cursor struct {
	Join  *online.Join  `json:"join"` // nil outside a room
	Bound bool          `json:"bound"`
	Place session.Place `json:"place,omitzero"`
}

// New returns the net plugin, to be served or linked.
func New() plugins.Plugin { return &plugin{config: defaults()} }

// Info describes the plugin. It takes the control role only to keep a cursor.
func (p *plugin) Info() plugins.Info {
	return plugins.Info{
		Name: "net-plugin", Version: plugins.Version, Config: &p.config,
		Roles: []plugins.Role{plugins.Control}, Effects: []string{online.EffectRequest},
	}
}

// Methods lists what the plugin serves.
func (p *plugin) Methods() []plugins.Method {
	return []plugins.Method{online.CallDesync.Method(p.dump)}
}

// Start joins the room that the manifest names, or that an earlier process was in.
func (p *plugin) Start(ctx context.Context, k *plugins.Kernel) error {
	p.kernel = k
	p.life = context.WithoutCancel(ctx)
	p.game.kernel = k
	p.config.Token = cmp.Or(p.config.Token, os.Getenv("OG_RELAY_TOKEN"))
	if err := p.config.validate(); err != nil || k.Settings.Replay {
		return err
	}
	k.Exact() // or a request could be missed
	start := cursor{Bound: true}
	if p.config.Room != "" {
		address, err := link.ParseAddress(p.config.Relay, p.config.Room)
		if err != nil {
			return err
		}
		p.config.Relay = address.Relay
		start.Join = &online.Join{Room: address.Room}
	}
	if k.Cursor != nil {
		if err := json.Unmarshal(k.Cursor, &start); err != nil {
			return err
		}
	}
	if start.Join == nil {
		return nil
	}
	room, err := p.enter(ctx, start, k.Cursor != nil)
	if err != nil || k.Cursor != nil {
		return err
	}
	return room.awaitRoom(ctx)
}

// Present takes the game's requests.
func (p *plugin) Present(_ context.Context, batch plugins.Batch) error {
	p.mu.Lock()
	defer p.mu.Unlock()
	for _, effect := range batch.Effects {
		var request online.Request
		if effect.State != plugins.Confirmed || effect.Replayed {
			continue
		}
		if err := json.Unmarshal(effect.Data, &request); err != nil {
			return err
		}
		p.requests = append(p.requests, request)
	}
	return nil
}

// Pace says what may run next.
func (p *plugin) Pace(ctx context.Context, progress plugins.Progress) (plugins.Plan, error) {
	p.serveRequests(ctx)
	room := p.membership // which only Pace changes
	if room == nil {
		p.game.notify(ctx, update{status: online.Status{Error: p.game.offline}})
		return plugins.Plan{Free: true, Confirmed: progress.Tick}, p.saveCursor(ctx, cursor{})
	}
	plan, update := room.plan(progress)
	p.game.notify(ctx, update)
	p.desync.update(ctx, p.kernel, update.desync)
	switch err := update.failure; {
	case err == nil:
	case !room.bound:
		p.kernel.Log.Warn("left the room: " + err.Error())
		p.leave(err)
	case errors.Is(err, session.ErrOver):
		p.kernel.Log.Info(err.Error())
		plan.Confirmed = progress.Tick
		return plan, p.kernel.Quit(ctx)
	default:
		plan.End = err
	}
	return plan, p.saveCursor(ctx, cursor{&room.join, room.bound, update.place})
}

// saveCursor has the kernel remember c, if it does not yet.
func (p *plugin) saveCursor(ctx context.Context, c cursor) error {
	if c == p.cursor {
		return nil
	}
	p.cursor = c
	data, err := json.Marshal(c)
	if err != nil {
		return err
	}
	return p.kernel.Release(ctx, data)
}

// summary is the plugin's share of the run's.
type summary struct {
	Lockstep online.Lockstep `json:"lockstep"`
	Outputs  []string        `json:"outputs,omitempty"`
}

// Stop compares the last ticks with the others, leaves, and reports.
func (p *plugin) Stop(ctx context.Context) (plugins.Report, error) {
	defer p.leaving.Wait()
	room := p.last
	if room == nil {
		return plugins.Report{}, nil
	}
	status := room.status()
	if p.membership != nil {
		p.finish(ctx, room)
		p.leave(nil)
	}
	p.desync.close(ctx, p.kernel)

	l := online.Lockstep{
		Running:     status.Running,
		Mode:        p.config.Mode,
		Waits:       status.Waits,
		Joins:       status.Matches,
		Rollbacks:   status.Rollbacks,
		Resimulated: status.Resimulated,
	}
	if status.Peer != 0 {
		l.Peer = new(uint32(status.Peer))
	}
	if status.Matches > 0 {
		l.StartTick, l.Players = &status.StartTick, &status.Seats
	}
	if status.Seat >= 0 {
		l.Player = &status.Seat
	}
	var report plugins.Report
	if d := p.desync.found; d != nil {
		l.Desync = &d.Tick
		report.Failed = true
		report.Lines = []string{p.desync.line}
	}
	report.Summary = &summary{Lockstep: l, Outputs: p.desync.files}
	return report, nil
}

// finish has the run's last tick checked like any other.
func (p *plugin) finish(ctx context.Context, room *membership) {
	status, err := p.kernel.Status(ctx)
	if err != nil || status.Failure != nil {
		return
	}
	if _, hash, err := p.kernel.Hashes(ctx); err == nil {
		p.desync.update(ctx, p.kernel, room.finish(ctx, plugins.TickHash{Tick: status.Tick, Hash: hash}))
	}
}
