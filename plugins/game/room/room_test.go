package room_test

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/ogkernel/ogkernel/internal/online"
	"github.com/ogkernel/ogkernel/plugins/game"
	"github.com/ogkernel/ogkernel/plugins/game/gametest"
	"github.com/ogkernel/ogkernel/plugins/game/room"
)

func TestRequestsLeaveAsEffects(t *testing.T) {
	run := gametest.New(t, func(g *game.Game) {
		rooms := room.Use(g)
		g.Input("menu", func(t *game.Tick) {
			rooms.Create(t, room.Options{Name: "Zoë", Players: 4})
			rooms.Join(t, "DEN", room.Options{Spectate: true})
			rooms.SendTo(t, 2, "chat", "hi")
			rooms.Send(t, "chat", strings.Repeat("x", online.MaxMessage+1))
			rooms.Leave(t)
		})
	}, gametest.Options{})
	run.Step(1)
	var got []online.Request
	for _, effect := range run.Effects {
		if effect.Kind == online.EffectRequest {
			got = append(got, online.Request{})
			if err := json.Unmarshal(effect.Data, &got[len(got)-1]); err != nil {
				t.Fatal(err)
			}
		}
	}
	want := []online.Request{
		{Join: &online.Join{Name: "Zoë", Players: 4}},
		{Join: &online.Join{Room: "DEN", Spectate: true}},
		{Send: &online.Message{Peer: 2, Channel: "chat", Data: []byte("hi")}},
		{Leave: true},
	}
	if diff := cmp.Diff(want, got); diff != "" || !strings.Contains(run.Log(), "room-message") {
		t.Errorf("%s\nlog: %s", diff, run.Log())
	}
}

func TestNewsIsLocalAndSeenOnce(t *testing.T) {
	var seen []string
	run := gametest.New(t, func(g *game.Game) {
		rooms := room.Use(g)
		g.Late("listen", func(t *game.Tick) {
			for m := range rooms.Messages.All() {
				s := rooms.Status()
				seen = append(seen, fmt.Sprintf("%s in %s on %s: %q",
					s.Peers.Items(t)[m.From-1].Name.In(t), s.Room.In(t), m.Channel.In(t), m.Data.In(t)))
			}
			for d := range rooms.Desyncs.All() {
				seen = append(seen, fmt.Sprintf("%+v", d))
			}
		})
	}, gametest.Options{})
	run.Step(1)
	hash := run.Hash()
	netHash := run.World.NetHash()
	for name, value := range map[string]any{
		online.EditStatus: online.Status{
			State: online.Playing,
			Room:  "DEN",
			Peer:  1,
			Peers: []online.Peer{{Peer: 1}, {Peer: 2, Name: "Bo", Player: 1}},
		},
		online.EditMessage: online.Message{Peer: 2, Channel: "chat", Data: []byte("hé\xff\x00")},
		online.EditDesync:  online.Desync{Desync: true, Tick: new(uint64(7)), Remote: &online.Side{Peer: 2, Player: 1}},
	} {
		if err := run.Edit(name, value, nil); err != nil {
			t.Fatal(err)
		}
	}
	if run.Hash() == hash || run.World.NetHash() != netHash {
		t.Error("the news did not go to the local partition alone")
	}
	run.Step(3)
	if diff := cmp.Diff([]string{`Bo in DEN on chat: "hé\xff\x00"`, "{Tick:7 Peer:2 Player:1}"}, seen); diff != "" {
		t.Error(diff)
	}
}
