package peer

import (
	"cmp"
	"context"
	"crypto/rand"
	"time"

	"github.com/ogkernel/ogkernel/internal/contract"
	"github.com/ogkernel/ogkernel/net-plugin/internal/link"
	"github.com/ogkernel/ogkernel/net-plugin/internal/session"
	"github.com/ogkernel/ogkernel/plugins"
	"github.com/ogkernel/ogkernel/plugins/input"
)

// codeLength makes the name of a new room short enough to read out to a friend,
// and one of a thousand million.
const codeLength = 6

// callIdentity asks the game for the parts of an identity that only it knows.
var callIdentity = plugins.NewCall[struct{}, session.Identity](contract.MethodIdentity, "")

// serveRequests does what the game has asked for since the last Pace.
func (p *plugin) serveRequests(ctx context.Context) {
	p.mu.Lock()
	requests := p.requests
	p.requests = nil
	p.mu.Unlock()
	for _, r := range requests {
		switch {
		case r.Join != nil:
			p.leave(nil)
			r.Join.Room = cmp.Or(r.Join.Room, rand.Text()[:codeLength])
			if _, err := p.enter(ctx, cursor{Join: r.Join}, false); err != nil {
				p.kernel.Log.Warn("cannot join a room: " + err.Error())
				p.leave(err)
			}
		case r.Leave:
			p.leave(nil)
		case r.Send != nil && p.membership != nil:
			p.membership.send(*r.Send)
		}
	}
}

// enter starts the membership of a room.
func (p *plugin) enter(ctx context.Context, c cursor, resumed bool) (*membership, error) {
	k, config := p.kernel, p.config
	config.Name = cmp.Or(c.Join.Name, config.Name)
	config.Players = cmp.Or(c.Join.Players, config.Players)
	if err := config.validate(); err != nil {
		return nil, err
	}
	address, err := link.ParseAddress(config.Relay, c.Join.Room)
	if err != nil {
		return nil, err
	}
	identity, err := callIdentity.Call(ctx, k, struct{}{})
	if err != nil {
		return nil, err
	}
	identity.Game = k.Settings.Game
	identity.TickRate = k.Settings.TickRate
	rules := session.Config{
		Identity: identity,
		Players:  config.Players, Seats: max(config.Seats, config.Players), Delay: config.InputDelay,
		Spectator: config.Spectate || c.Join.Spectate, Wait: config.Lobby == "wait",
		TickLength: time.Second / time.Duration(k.Settings.TickRate), Timeout: duration(config.Timeout, time.Second),
		Predict:  input.Predict,
		Snapshot: func(tick uint64) ([]byte, error) { return k.SharedSnapshot(p.life, tick) },
		Warn:     func(text string) { k.Log.Warn(text) },
	}
	if config.Mode == modeRollback {
		rules.Prediction = config.Prediction
	}
	if c.Place.Session != 0 {
		rules.Resume = &c.Place
	}
	room := newMembership(*c.Join, c.Bound, k.Log, rules, link.Options{
		Address: address, Token: config.Token, Name: config.Name, Reconnect: duration(config.Reconnect, time.Second),
		Resumed: resumed,
		Delay:   duration(config.Link.Delay, time.Millisecond), Jitter: duration(config.Link.Jitter, time.Millisecond),
		Seed: k.Settings.Seed,
	})
	p.mu.Lock()
	defer p.mu.Unlock()
	p.membership, p.last = room, room
	return room, nil
}

// leave ends the membership, if there is one. The game hears why, if there is a why.
func (p *plugin) leave(why error) {
	p.game.offline = ""
	if why != nil {
		p.game.offline = why.Error()
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	if room := p.membership; room != nil {
		p.membership = nil
		p.leaving.Go(room.close)
	}
}
