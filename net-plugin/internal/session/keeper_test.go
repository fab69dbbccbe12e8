package session

import (
	"math"
	"slices"
	"testing"
	"time"

	"github.com/ogkernel/ogkernel/net-plugin/internal/protocol"
	"github.com/ogkernel/ogkernel/net-plugin/internal/worldzip"
)

func TestAKeptWorldOutlastsItsPlayersAndItsKeeper(t *testing.T) {
	served(t, func(t *testing.T, sim *simulation, config Config) {
		a, b := sim.add(config, 10*ms, 0, 200), sim.add(config, 20*ms, 0, 200)
		sim.finish()
		together(t, a, b)
		left := sim.keeper.world
		if !a.session.Finished() || !b.session.Finished() || left.tick != 200+uint64(config.Delay) {
			t.Fatalf("the players have not finished, or the keeper is at tick %d", left.tick)
		}
		sim.keep()
		sim.runFor(time.Minute)
		if sim.keeper.world != left {
			t.Fatalf("the world was left as %v, and is now %v", left, sim.keeper.world)
		}
		b.last = 400
		b = b.revive() // alone, and before the other
		sim.finish()
		sim.agree()
		if status := b.session.Status(); status.Seat != 1 || status.StartTick != left.tick || b.world.tick != 400 {
			t.Errorf("%+v", status)
		}
	})
}

func TestThePeerThatDiffersIsPutRightAndNobodyWaits(t *testing.T) {
	sim := newSimulation(t, 1)
	sim.keep()
	config := rollback
	config.Delay = 2
	honest, meddler := sim.add(config, 30*ms, 0, 600), sim.add(config, 30*ms, 0, 600)
	meddler.corrupt = 200
	sim.finish()
	d, status := meddler.session.Desync(), meddler.session.Status()
	if d == nil || d.Tick != 200 || d.Remote.Snapshot == nil ||
		status.Wrong || status.Repairs != 1 || status.Matches != 1 {
		t.Fatalf("%+v, %+v", d, status)
	}
	if honest.session.Desync() != nil || meddler.world != honest.world || history(honest, 1) != "p" ||
		honest.session.Status().Waits > 1 || len(honest.warnings) > 0 {
		t.Errorf("%+v, %q", honest.session.Status(), honest.warnings)
	}
}

// meddle has a seated player say, again and again, what forge returns.
func meddle(n *node, forge func(m *match) []message) {
	if m := n.session.match; m != nil {
		for _, forged := range forge(m) {
			forged.Session = m.ledger.Session
			n.link.send(1, forged.encode()) // to one peer alone, if the relay let it
		}
	}
	if !n.stopped {
		n.sim.at(n.sim.now+7*ms, func() { meddle(n, forge) })
	}
}

func TestAMeddlerSpoilsNothing(t *testing.T) {
	forged := worldzip.Append(nil, world{tick: 5, state: 666}.bytes())
	served(t, func(t *testing.T, sim *simulation, config Config) {
		config.Seats = 3
		honest := sim.add(config, 20*ms, 0, 500)
		meddler := sim.add(config, 0, 0, 500)
		sim.runFor(time.Second)
		meddle(meddler, func(m *match) (all []message) {
			l := m.ledger
			for _, t := range l.Terms {
				for next := t.next(); next < t.next()+3 && t != m.seat; next++ {
					all = append(all, message{Evict: &eviction{t.Peer, next}})
				}
			}
			for _, h := range l.Holds {
				all = append(all, message{Vacate: &expiry{h.Seat, h.From}})
			}
			own := newLedger(9, 5, Seating{Seats: 3}, []claimant{{Peer: m.session.self.Peer}})
			own.Keeper = m.session.self.Peer
			return append(all,
				message{Hashes: &hashRun{m.tick, []uint64{1, 2, 3}}},
				message{Evidence: &evidence{Tick: m.tick}, packed: forged},
				message{Start: own, packed: forged},
				message{Welcome: &welcome{Serial: 1, Ledger: own}, packed: forged},
				message{Ask: &ask{Host: l.Keeper, Repair: true}},
			)
		})
		late := sim.add(config, 20*ms, 0, 500)
		sim.runFor(2 * time.Second)
		late.kill()
		sim.runFor(time.Second)
		late = late.revive()
		sim.finish()
		together(t, honest, late)
		if history(honest, honest.session.Status().Seat) != "p" || history(honest, 2) != "epap" ||
			len(honest.warnings) > 0 {
			t.Errorf("the late seat went %q; %q", history(honest, 2), honest.warnings)
		}
		if served := sim.keeper.session.Status().Repairs; served > 40 {
			t.Errorf("the keeper made %d snapshots for the meddler in 8 s", served)
		}
	})
}

func TestAPlayerWhoTricklesInputRunsOutOfTime(t *testing.T) {
	sim := newSimulation(t, 1)
	sim.keep()
	honest, trickler := sim.add(lockstep, ms, 0, math.MaxInt), sim.add(lockstep, ms, 0, math.MaxInt)
	sim.runFor(time.Second)
	trickler.frozen = time.Hour
	for range 12 {
		sim.runFor(time.Second)
		if m := trickler.session.match; m != nil {
			trickler.link.send(protocol.Everyone, message{Input: &input{tick: m.seat.next()}}.encode())
		}
	}
	seated := honest.session.Status().Seated
	if slices.ContainsFunc(seated, func(p Player) bool { return p.Peer == trickler.link.Peer }) || len(seated) != 1 {
		t.Errorf("after 12 s at one input a second, with a timeout of 10 s: %+v", seated)
	}
}
