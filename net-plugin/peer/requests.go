package peer

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"sync"
	"time"

	"github.com/zeebo/xxh3"

	"github.com/ogkernel/ogkernel/internal/online"
	"github.com/ogkernel/ogkernel/net-plugin/internal/identity"
	"github.com/ogkernel/ogkernel/net-plugin/internal/link"
	"github.com/ogkernel/ogkernel/net-plugin/internal/protocol"
	"github.com/ogkernel/ogkernel/net-plugin/internal/session"
	"github.com/ogkernel/ogkernel/net-plugin/internal/settings"
	"github.com/ogkernel/ogkernel/plugins"
	"github.com/ogkernel/ogkernel/plugins/fault"
)

// requests is what the game has asked for since the last Pace.
type requests struct {
	mu      sync.Mutex
	waiting []online.Request
}

func (r *requests) take() []online.Request {
	r.mu.Lock()
	defer r.mu.Unlock()
	waiting := r.waiting
	r.waiting = nil
	return waiting
}

// Present takes the game's requests.
func (p *plugin) Present(_ context.Context, batch plugins.Batch) error {
	p.requests.mu.Lock()
	defer p.requests.mu.Unlock()
	for _, effect := range batch.Effects {
		var request online.Request
		if effect.State != plugins.Confirmed || effect.Replayed {
			continue
		}
		if err := json.Unmarshal(effect.Data, &request); err != nil {
			return err
		}
		p.requests.waiting = append(p.requests.waiting, request)
	}
	return nil
}

func (p *plugin) serveRequests(ctx context.Context) {
	for _, r := range p.requests.take() {
		switch room := p.membership; {
		case r.Join != nil:
			p.leave(nil)
			if err := p.enter(ctx, cursor{Join: *r.Join}, false); err != nil {
				p.fail(err)
			}
		case r.Leave:
			p.leave(nil)
		case room == nil:
		case r.Send != nil:
			room.send(*r.Send)
		case r.Drop != 0:
			room.session.Drop(protocol.Peer(r.Drop))
		case r.Lock != nil:
			room.request(protocol.Request{Op: protocol.OpLock, Locked: *r.Lock})
		}
	}
}

// enter starts the membership of a room.
func (p *plugin) enter(ctx context.Context, c cursor, resumed bool) error {
	join, config := c.Join, p.config
	config.Name = cmp.Or(join.Name, config.Name)
	config.Spectate = config.Spectate || join.Spectate
	if join.Players != 0 {
		config.Players = &join.Players
	}
	if err := config.Validate(); err != nil {
		return err
	}
	rules, err := config.Session(ctx, p.kernel)
	if err != nil {
		return err
	}
	rules.Resume = c.Seating
	options, err := linkOptions(join, config, rules)
	if err != nil {
		return err
	}
	options.Key = p.player().Key
	options.Resumed = resumed
	options.Seed = p.kernel.Settings.Seed
	join.Room = options.Address.Room

	room := &membership{join: join, bound: c.Bound, players: config.Needed(), log: p.kernel.Log, network: p.network}
	room.open(rules, options)
	p.membership, p.last = room, room
	return nil
}

func linkOptions(join online.Join, config settings.Table, rules session.Config) (o link.Options, err error) {
	o = link.Options{
		Token:     config.Token,
		Entry:     protocol.Entry{Name: config.Name},
		Reconnect: settings.Duration(config.Reconnect, time.Second),
		Delay:     settings.Duration(config.Link.Delay, time.Millisecond),
		Jitter:    settings.Duration(config.Link.Jitter, time.Millisecond),
	}
	if join.Listed || join.Match { // with those who run the same build, and want as many players
		o.Entry.Listing = fmt.Sprintf("%016x", xxh3.Hash(fmt.Append(nil, rules.Identity, config.Needed())))
		o.Entry.Size = max(config.Seats, config.Needed())
	}
	switch {
	case join.Match:
		o.Address, err = link.AnyRoom(config.Relay)
		return o, err
	case join.Room == "":
		join.Room = cmp.Or(config.Playtest.Code, protocol.NewCode())
		o.Entry.Mode = protocol.CreateOnly
	case !join.Create:
		o.Entry.Mode = protocol.JoinOnly
	}
	o.Address, err = link.ParseAddress(config.Relay, join.Room)
	return o, err
}

// player returns who is playing.
func (p *plugin) player() identity.Identity {
	if p.identity != nil {
		return *p.identity
	}
	if place := p.config.Playtest.Place; place > 0 {
		return identity.Of(fmt.Sprint("playtest ", place))
	}
	id, err := identity.Load(p.kernel.Settings, p.config.Name)
	if err != nil {
		p.kernel.Log.Warn(fault.New("room-identity", "this player's seat will not outlast a restart: %w", err).
			Fix("name a writable place with --platform-store").Error())
	}
	p.identity = &id
	return id
}

// leave ends the membership, if there is one. The game hears why, if there is a why.
func (p *plugin) leave(why error) {
	p.game.offline = online.Status{}
	if why != nil {
		p.game.offline = online.Status{Error: why.Error(), Code: fault.Code(why)}
	}
	if room := p.membership; room != nil {
		p.membership = nil
		p.desync.leave()
		room.close()
	}
}
