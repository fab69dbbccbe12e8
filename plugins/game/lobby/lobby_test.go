package lobby_test

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/ogkernel/ogkernel/internal/inspect"
	"github.com/ogkernel/ogkernel/internal/online"
	"github.com/ogkernel/ogkernel/plugins/game"
	"github.com/ogkernel/ogkernel/plugins/game/gametest"
	"github.com/ogkernel/ogkernel/plugins/game/lobby"
	"github.com/ogkernel/ogkernel/plugins/game/ui"
	"github.com/ogkernel/ogkernel/plugins/input"
)

// player is at a game with a lobby. The test stands in for the net plugin.
type player struct {
	*gametest.Run
	t     *testing.T
	jumps int
}

func newPlayer(t *testing.T, options lobby.Options) *player {
	p := &player{t: t}
	p.Run = gametest.New(t, func(g *game.Game) {
		rooms := lobby.Use(g, options)
		menu, jump := g.Button("menu", game.Keys(input.Escape)), g.Button("jump", game.Keys(input.Space))
		g.Input("keys", func(t *game.Tick) {
			if menu.Pressed(t) {
				rooms.Open(t)
			}
			if jump.Pressed(t) {
				p.jumps++
			}
		})
		ui.Use(g, ui.Options{}, rooms.Show)
	}, gametest.Options{})
	p.Step(1)
	return p
}

func (p *player) hear(status online.Status) {
	if err := p.Edit(online.EditStatus, status, nil); err != nil {
		p.t.Fatal(err)
	}
	p.Step(3)
}

func (p *player) tap(keys ...input.Key) {
	for _, key := range keys {
		p.Key(key, input.Press)
		p.Step(3)
	}
}

func (p *player) elements() []inspect.UIElement {
	var dump inspect.UIDump
	if err := p.Call(inspect.CallUI.Name, nil, &dump); err != nil {
		p.t.Fatal(err)
	}
	return dump.Elements
}

func (p *player) texts() (all []string) {
	for _, e := range p.elements() {
		if e.Text != "" {
			all = append(all, e.Text)
		}
	}
	return all
}

func (p *player) click(id string) {
	p.t.Helper()
	all := p.elements()
	i := slices.IndexFunc(all, func(e inspect.UIElement) bool { return strings.HasSuffix("/"+e.ID, "/"+id) })
	if i < 0 {
		p.t.Fatalf("there is no %s in %+v", id, all)
	}
	x, y := all[i].X+all[i].Width/2, all[i].Y+all[i].Height/2
	p.Input(input.Event{Kind: input.KindPointer, Action: input.Click, Button: input.ButtonLeft, X: x, Y: y})
	p.Step(3)
}

func (p *player) write(id, text string) {
	p.click(id)
	p.Input(input.Event{Kind: input.KindText, Text: text})
	p.Step(3)
}

// asked requires that the game has made just these requests since the last call.
func (p *player) asked(want ...online.Request) {
	p.t.Helper()
	var got []online.Request
	for _, effect := range p.Effects {
		if effect.Kind != online.EffectRequest {
			continue
		}
		var request online.Request
		if err := json.Unmarshal(effect.Data, &request); err != nil {
			p.t.Fatal(err)
		}
		got = append(got, request)
	}
	p.Effects = nil
	if diff := cmp.Diff(want, got); diff != "" {
		p.t.Error(diff)
	}
}

func (p *player) sees(want ...string) {
	p.t.Helper()
	if diff := cmp.Diff(want, p.texts()); diff != "" {
		p.t.Error(diff)
	}
}

// waitingForBo is a match in which the step has waited so many seconds.
func waitingForBo(seconds float32) online.Status {
	return online.Status{
		State: online.Playing, Room: "DEN", Peer: 1, Host: 1, Waiting: seconds,
		Peers: []online.Peer{{Peer: 1}, {Peer: 2, Name: "Bo", Player: 1, Awaited: seconds > 0}},
	}
}

func TestTheMenuAsksForWhatThePlayerChose(t *testing.T) {
	p := newPlayer(t, lobby.Options{Players: 3})
	p.tap(input.Escape)
	p.write("name", " Zoë ")
	p.click("join") // with no code
	p.click("match")
	p.click("host")
	p.write("code", "k7q m2x ")
	p.click("join")
	p.asked(
		online.Request{Join: &online.Join{Name: "Zoë", Players: 3, Match: true}},
		online.Request{Join: &online.Join{Name: "Zoë", Players: 3}},
		online.Request{Join: &online.Join{Name: "Zoë", Players: 3, Room: "K7QM2X"}},
	)
}

func TestACodeIsTriedInCapitalsAndThenAsTyped(t *testing.T) {
	const refusal = "No such room. Check the code."
	p := newPlayer(t, lobby.Options{})
	p.tap(input.Escape)
	p.write("code", "den")
	p.click("join")
	for _, code := range []string{"DEN", "den"} {
		p.asked(online.Request{Join: &online.Join{Room: code}})
		if slices.Contains(p.texts(), refusal) {
			t.Errorf("it gave up before trying %s", code)
		}
		p.hear(online.Status{State: online.Connecting})
		p.hear(online.Status{Error: "no such room", Code: online.CodeNoRoom})
	}
	p.asked()
	if !slices.Contains(p.texts(), refusal) {
		t.Errorf("%q", p.texts())
	}
}

func TestAWaitIsShownAndThenCanBeEnded(t *testing.T) {
	p := newPlayer(t, lobby.Options{})
	p.hear(waitingForBo(0.3))
	p.sees()
	p.hear(waitingForBo(1))
	p.sees("Waiting for Bo… 1 s", "Leave")
	p.hear(waitingForBo(2))
	p.sees("Waiting for Bo… 2 s", "Play on without Bo", "Leave")
	p.click("drop2")
	p.click("leave")
	p.asked(online.Request{Drop: 2}, online.Request{Leave: true})
}

func TestAPlayerWhoGoesOnPressingKeysDoesNotLeaveByAccident(t *testing.T) {
	p := newPlayer(t, lobby.Options{})
	p.hear(waitingForBo(3))
	for _, key := range []input.Key{input.ArrowUp, input.ArrowDown, input.Tab, input.Enter} {
		p.tap(key, input.Space)
	}
	p.asked()
	if p.jumps != 4 {
		t.Errorf("the game saw %d presses of 4", p.jumps)
	}
}

func TestAFailureOpensTheMenuInThePlayersLanguage(t *testing.T) {
	p := newPlayer(t, lobby.Options{Translate: func(_ *ui.Frame, english string) string {
		return strings.ToUpper(english)
	}})
	p.hear(waitingForBo(0))
	p.hear(online.Status{Error: "lost the relay", Code: "room-lost"})
	texts := p.texts()
	untranslated := func(text string) bool { return text != strings.ToUpper(text) }
	if !slices.Contains(texts, "THE CONNECTION TO THE ROOM WAS LOST.") || slices.ContainsFunc(texts, untranslated) {
		t.Errorf("%q", texts)
	}
}
