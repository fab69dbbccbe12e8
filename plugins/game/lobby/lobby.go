// Package lobby is a ready-made interface for online play: a menu to host, join or find a room, and notices that
// say when the match waits, and for whom.
//
//	online := lobby.Use(g, lobby.Options{})
//	ui.Use(g, ui.Options{}, func(t *game.Tick, f *ui.Frame) {
//		if f.With("top-right").Button("online", "Online") {
//			online.Open(t)
//		}
//		online.Show(t, f)
//	})
//
// docs/multiplayer.md is the manual.
package lobby

import (
	"fmt"
	"strings"

	"github.com/ogkernel/ogkernel/internal/online"
	"github.com/ogkernel/ogkernel/plugins/game"
	"github.com/ogkernel/ogkernel/plugins/game/room"
	"github.com/ogkernel/ogkernel/plugins/game/ui"
	"github.com/ogkernel/ogkernel/plugins/world"
)

// Options say how a lobby behaves. Its looks are the theme's.
type Options struct {
	// Players is how many must be present for a match to start. Zero keeps the manifest's setting.
	Players int
	// Translate gives each of the lobby's texts in the player's language. Some are formats for [fmt.Sprintf].
	Translate func(f *ui.Frame, english string) string
}

// Lobby shows a game's dealings with rooms.
type Lobby struct {
	options Options
	rooms   *room.Module
	state   world.Resource[state]
}

// state is this player's side of the menu.
type state struct {
	_          struct{} `og:"name=og.Lobby,unsaved"`
	Open       bool
	Name, Code game.Text
	Was        room.State // in the last frame
	Untried    game.Text  // a code as it was typed, while it is tried in capitals
	Retrying   bool       // so the status's error is not the last word
	OutOfStep  bool
}

// Use gives a game a lobby, and the room module if it has none.
func Use(g *game.Game, options Options) *Lobby {
	l := &Lobby{options: options, rooms: room.Use(g), state: game.LocalResource[state](g)}
	g.Late("og.lobby", l.follow)
	return l
}

// Open opens the menu: the way into a room or, in one, who is there and the way out. It is for local code.
func (l *Lobby) Open(*game.Tick) { l.state.Get().Open = true }

// follow closes the menu when a match begins, and opens it when a room fails.
func (l *Lobby) follow(t *game.Tick) {
	status := l.rooms.Status()
	if l.rooms.Desyncs.Any(t) && !status.Served {
		l.state.Get().OutOfStep = true
	}
	was := l.state.Read().Was
	if status.State == was {
		return
	}
	s := l.state.Get()
	s.Was = status.State
	s.Retrying = false
	switch status.State {
	case room.Playing, room.Watching:
		s.Open = s.Open && was > room.Lobby
	case room.Offline:
		s.Open = s.Open || status.Error != 0
		s.OutOfStep = false
		s.Retrying = s.Untried != 0 && status.Code.In(t) == online.CodeNoRoom
		if s.Retrying {
			l.rooms.Join(t, s.Untried.In(t), l.roomOptions(t))
		}
	case room.Connecting, room.Lobby, room.Reconnecting:
	}
	if status.State != room.Connecting {
		s.Untried = 0
	}
}

// join tries a code in capitals, as new rooms have them. If there is no such room, follow tries it as it was typed.
func (l *Lobby) join(t *game.Tick, code string) {
	capitals := strings.ToUpper(code)
	if capitals != code {
		l.state.Get().Untried = t.Text(code)
	}
	l.rooms.Join(t, capitals, l.roomOptions(t))
}

func (l *Lobby) roomOptions(t *game.Tick) room.Options {
	name := strings.TrimSpace(l.state.Read().Name.In(t))
	return room.Options{Name: shorten(name), Players: l.options.Players}
}

// Show declares the menu if it is open, and otherwise any notices. Only the menu takes the player's input.
func (l *Lobby) Show(t *game.Tick, f *ui.Frame) {
	v := view{Lobby: l, t: t, f: f, status: l.rooms.Status()}
	switch {
	case !l.state.Read().Open:
		v.overlay()
	case v.status.State == room.Offline:
		v.startMenu()
	default:
		v.roomMenu()
	}
}

// view is a lobby while it is being declared.
type view struct {
	*Lobby
	t      *game.Tick
	f      *ui.Frame
	status *room.Status
}

// say translates a text.
func (v view) say(english string) string {
	if v.options.Translate == nil {
		return english
	}
	return v.options.Translate(v.f, english)
}

func (v view) sayf(english string, args ...any) string { return fmt.Sprintf(v.say(english), args...) }

// nameOf is what to call someone who has a seat, or -1.
func (v view) nameOf(name game.Text, seat int32) string {
	switch {
	case name != 0:
		return shorten(name.In(v.t))
	case seat >= 0:
		return v.sayf("Player %d", seat+1)
	}
	return v.say("Guest")
}

// maxName is how many characters of a name are used. They fit a room's limit in any script.
const maxName = 16

func shorten(name string) string {
	characters := []rune(name)
	return string(characters[:min(len(characters), maxName)])
}

func (v view) close() { v.state.Get().Open = false }

func (v view) leave() {
	v.rooms.Leave(v.t)
	v.close()
}
