// Package peer is the net plugin: it joins a session and a link to the kernel,
// and keeps the game told about its room.
package peer

import (
	"cmp"
	"context"
	"encoding/json"
	"os"
	"sync"
	"time"

	"github.com/ogkernel/ogkernel/internal/online"
	"github.com/ogkernel/ogkernel/net-plugin/internal/identity"
	"github.com/ogkernel/ogkernel/net-plugin/internal/link"
	"github.com/ogkernel/ogkernel/net-plugin/internal/session"
	"github.com/ogkernel/ogkernel/net-plugin/internal/settings"
	"github.com/ogkernel/ogkernel/plugins"
)

// network is a [link.Network] that is ours to close.
type network interface {
	link.Network
	Close()
}

// plugin is the net plugin.
type plugin struct {
	config   settings.Table
	kernel   *plugins.Kernel
	requests requests

	mu         sync.Mutex // guards the rest, and is held across calls to the kernel
	network    network
	identity   *identity.Identity // loaded for the first room
	membership *membership        // nil outside a room
	last       *membership        // the latest, for the summary
	pacing     pacing
	game       gameNotifier
	cursor     cursor
	desync     desyncReport
}

// cursor is what a restarted plugin needs to get back to its seat.
type cursor struct {
	Join    online.Join     `json:"join"` // zero outside a room
	Bound   bool            `json:"bound"`
	Seating session.Seating `json:"seating,omitzero"`
}

// New returns the net plugin, to be served or linked.
func New() plugins.Plugin { return &plugin{config: settings.Defaults()} }

// Info describes the plugin. It takes the control role only to keep a cursor.
func (p *plugin) Info() plugins.Info {
	return plugins.Info{
		Name: "net-plugin", Version: plugins.Version, Config: &p.config,
		Roles: []plugins.Role{plugins.Control}, Effects: []string{online.EffectRequest},
	}
}

// Methods lists what the plugin serves.
func (p *plugin) Methods() []plugins.Method {
	return append(p.faultActions(), online.CallDesync.Method(p.dump))
}

// Start joins the room that the manifest names, or that an earlier process was in.
func (p *plugin) Start(ctx context.Context, k *plugins.Kernel) error {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.kernel = k
	p.game.kernel = k
	p.network = link.NewInternet()
	p.config.Token = cmp.Or(p.config.Token, os.Getenv("OG_RELAY_TOKEN"))
	if err := p.config.Validate(); err != nil || k.Settings.Replay {
		return err
	}
	k.Exact() // or a request could be missed
	start, err := p.firstRoom()
	if err != nil {
		return err
	}
	if place := p.config.Playtest.Place; place > 0 {
		simulation, err := link.Simulate(ctx, p.config.Relay, place, time.Second/time.Duration(k.Settings.TickRate))
		if err != nil {
			return err
		}
		p.network = simulation
		p.pacing.simulated = true
	}
	if start.Join == (online.Join{}) {
		return nil
	}
	if err := p.enter(ctx, start, k.Cursor != nil); err != nil || k.Cursor != nil || p.pacing.simulated {
		return err
	}
	return p.membership.awaitRoom(ctx)
}

func (p *plugin) firstRoom() (cursor, error) {
	var start cursor
	if p.config.Room != "" {
		address, err := link.ParseAddress(p.config.Relay, p.config.Room)
		if err != nil {
			return start, err
		}
		p.config.Relay = address.Relay
		start = cursor{Join: online.Join{Room: address.Room, Create: true}, Bound: true}
	}
	if p.kernel.Cursor == nil {
		return start, nil
	}
	var resumed cursor
	err := json.Unmarshal(p.kernel.Cursor, &resumed)
	return resumed, err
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
	p.mu.Lock()
	defer p.mu.Unlock()
	defer p.network.Close()
	if p.identity != nil {
		defer p.identity.Release()
	}
	room := p.last
	if room == nil {
		return plugins.Report{}, nil
	}
	p.report()
	lockstep := p.lockstep(room.session.Status())
	if p.membership != nil {
		p.finish(ctx, room)
		p.leave(nil)
	}
	p.desync.close(ctx, p.kernel)

	var report plugins.Report
	if p.desync.stands() {
		lockstep.Desync = &p.desync.found.Tick
		report.Failed = true
		report.Lines = []string{p.desync.line}
	}
	report.Summary = &summary{Lockstep: lockstep, Outputs: p.desync.files}
	return report, nil
}

func (p *plugin) lockstep(status session.Status) online.Lockstep {
	l := online.Lockstep{
		Running:     status.Running,
		Mode:        p.config.Mode,
		Waits:       status.Waits,
		Joins:       status.Matches,
		Rollbacks:   status.Rollbacks,
		Resimulated: status.Resimulated,
		Repairs:     status.Repairs,
		InputDelay:  status.Delay,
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
	return l
}

// finish has the run's last tick checked like any other.
func (p *plugin) finish(ctx context.Context, room *membership) {
	status, err := p.kernel.Status(ctx)
	if err != nil || status.Failure != nil {
		room.crashed = true
		return
	}
	_, hash, err := p.kernel.Hashes(ctx)
	if err != nil {
		return
	}
	room.session.Finish(p.network.Now(), plugins.TickHash{Tick: status.Tick, Hash: hash})
	room.await(ctx, room.session.Finished)
	p.desync.update(ctx, p.kernel, room.session)
}
