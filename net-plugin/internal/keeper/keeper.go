// Package keeper is the net plugin of a dedicated server's own peer. It plays one room with no seat, and stores its
// world. What it decides for the players is in package session.
package keeper

import (
	"context"
	"encoding/json"
	"errors"
	"time"

	"github.com/ogkernel/ogkernel/internal/online"
	"github.com/ogkernel/ogkernel/net-plugin/internal/link"
	"github.com/ogkernel/ogkernel/net-plugin/internal/protocol"
	"github.com/ogkernel/ogkernel/net-plugin/internal/session"
	"github.com/ogkernel/ogkernel/net-plugin/internal/settings"
	"github.com/ogkernel/ogkernel/plugins"
)

// Variable is the environment variable that makes the net plugin a keeper. It holds the JSON of its [Orders].
const Variable = "OG_KEEPER"

// Orders is what a server tells a keeper, besides the room's address. With no File, it only checks that it could keep
// a room.
type Orders struct {
	Secret    string        `json:"secret"`
	File      string        `json:"file"`
	SaveEvery time.Duration `json:"saveEvery"`
}

// ReportPrefix starts the line that a keeper prints after each save. The JSON of a [Report] follows.
const ReportPrefix = "kept: "

// Report is what a keeper has done since its last.
type Report struct {
	Ticks   uint64 `json:"ticks"`
	Repairs uint64 `json:"repairs"`
}

const (
	// idleWait is how long Pace waits for the players when it has no tick to run.
	idleWait = 100 * time.Millisecond
	// gather is how long it then lets their inputs pile up. Nobody waits for a keeper, and waking costs more than a
	// small game's tick does.
	gather = 40 * time.Millisecond
)

type keeper struct {
	config settings.Table
	orders string
	kernel *plugins.Kernel

	network   *link.Internet
	conn      link.Conn
	session   *session.Session
	store     *store
	dismissed bool // the server has hung up
	reported  Report
	ticks     uint64
}

// New returns the plugin that carries out the orders in the value of [Variable].
func New(orders string) plugins.Plugin { return &keeper{config: settings.Defaults(), orders: orders} }

func (p *keeper) Info() plugins.Info {
	return plugins.Info{
		Name: "net-plugin", Version: plugins.Version, Config: &p.config, Effects: []string{online.EffectRequest},
	}
}

// Present takes the game's requests, which are meant for a player's peer.
func (p *keeper) Present(context.Context, plugins.Batch) error { return nil }

func (p *keeper) Start(ctx context.Context, k *plugins.Kernel) error {
	p.kernel = k
	var orders Orders
	if err := errors.Join(json.Unmarshal([]byte(p.orders), &orders), p.config.Validate()); err != nil {
		return err
	}
	rules, err := p.config.Session(ctx, k)
	if err != nil || orders.File == "" {
		return err
	}
	rules.Spectator = true
	rules.Wait = true
	address, err := link.ParseAddress("", p.config.Room)
	if err != nil {
		return err
	}
	p.store, err = openStore(ctx, k, orders, address.Room, &rules)
	if err != nil {
		return err
	}
	p.network = link.NewInternet()
	p.conn = p.network.Connect(link.Options{Address: address, Token: orders.Secret})
	rules.Send = func(to protocol.Peer, message []byte) { p.conn.Send(protocol.Pack(to, message)) }
	p.session = session.New(p.network.Now(), rules)
	return nil
}

// Pace runs each tick once its inputs are all there.
func (p *keeper) Pace(ctx context.Context, progress plugins.Progress) (plugins.Plan, error) {
	if p.session == nil {
		return plugins.Plan{Confirmed: progress.Tick}, nil
	}
	p.session.Report(p.network.Now(), progress)
	if progress.Ran {
		p.ticks++
	}
	if p.store.due(p.network.Now(), progress.Tick, p.session) {
		p.save(ctx, progress.Tick)
	}
	plan, err := p.plan(progress)
	idle := plan.Turn == nil && plan.Load == nil
	switch {
	case err != nil:
		plan.End = err
	case idle && p.dismissed:
		return plan, p.kernel.Quit(ctx)
	case idle && progress.MayRun:
		p.await(ctx)
	}
	if plan.Turn != nil {
		plan.Confirmed = plan.Turn.Tick + 1 // it guesses nothing
	}
	return plan, nil
}

func (p *keeper) plan(progress plugins.Progress) (plugins.Plan, error) {
	for _, a := range p.conn.Take() {
		switch {
		case a.Dropped != nil || a.Failed != nil && p.dismissed:
			p.dismissed = true // and the session is left to run the ticks that it has
		case a.Failed != nil:
			return plugins.Plan{}, a.Failed
		default:
			p.session.Receive(a.At, a.Event)
		}
	}
	return p.session.Plan(p.network.Now(), progress), p.session.Err()
}

func (p *keeper) await(ctx context.Context) {
	ctx, cancel := context.WithTimeout(ctx, idleWait)
	defer cancel()
	if p.network.Wait(ctx) && p.session.Status().Running {
		time.Sleep(gather)
	}
}

// save stores the world. If it cannot, the room goes on, and it tries again later.
func (p *keeper) save(ctx context.Context, tick uint64) bool {
	if err := p.store.save(ctx, p.network.Now(), tick, p.session.Seating()); err != nil {
		p.kernel.Log.Error("the room's world could not be stored: " + err.Error())
		return false
	}
	p.session.Stored(tick)
	total := Report{Ticks: p.ticks, Repairs: uint64(p.session.Status().Repairs)}
	line, _ := json.Marshal(Report{total.Ticks - p.reported.Ticks, total.Repairs - p.reported.Repairs}) // two numbers
	p.reported = total
	_ = p.kernel.Print(ctx, ReportPrefix+string(line)) // it is only for the server's metrics
	return true
}

// Stop stores the world, unless the game has failed in it.
func (p *keeper) Stop(ctx context.Context) (plugins.Report, error) {
	if p.session == nil {
		return plugins.Report{}, nil
	}
	defer p.store.close()
	defer p.network.Close()
	defer p.conn.Close()
	status, err := p.kernel.Status(ctx)
	if err != nil || status.Failure != nil || !p.store.stale(status.Tick, p.session) {
		return plugins.Report{}, err
	}
	return plugins.Report{Failed: !p.save(ctx, status.Tick)}, nil
}
