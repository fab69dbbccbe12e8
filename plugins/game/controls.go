package game

import (
	"encoding/json"

	"github.com/ogkernel/ogkernel/internal/inspect"
	"github.com/ogkernel/ogkernel/plugins"
	"github.com/ogkernel/ogkernel/plugins/fault"
	"github.com/ogkernel/ogkernel/plugins/input"
	"github.com/ogkernel/ogkernel/plugins/world"
)

// controls is the SDK's input machinery: devices become local actions, then a record, then shared seats.
type controls struct {
	actions  []*action
	oneShots []Text // their types' names
	couch    int    // players at this machine
	onClose  func(*Tick)

	devices world.Resource[Devices]
	local   world.Resource[localControls]
	players world.Resource[players]

	record []byte
}

// localControls is what the input phase works on.
type localControls struct {
	_            struct{} `og:"name=og.Controls"`
	Players      List[seat]
	Memory       List[actionMemory] // by player, then action
	Rebound      List[rebinding]
	Gate         Text `doc:"Why a menu has the input, if one has."`
	PointerTaken bool
	InSession    bool
	Seat         int8
}

// actionMemory is what an action needs from earlier ticks.
type actionMemory struct {
	Injected Vec2
	Tapped   bool // Injected went down since the last tick
	Held     bool // before any gate, so that a key held as a menu closes is not a press
}

type rebinding struct {
	Action   Text
	Bindings List[Binding]
}

func (g *Game) declareInput() {
	in := &g.input
	in.couch = 1
	in.devices, in.local, in.players = LocalResource[Devices](g), LocalResource[localControls](g), Resource[players](g)
	g.addEdit(plugins.EditInput, &edit{side: Local, apply: g.applyInput, careful: true})
	Edit(g, inspect.EditAction, Local, g.injectAction)
	g.edits[inspect.EditAction].careful = true
	g.Input("og.actions", g.readActions)
}

// Players says how many people play at this machine, from 1 to 4; the default is 1. With several, player n
// has pad n and the bindings marked [Bindings.For] n. In a room each machine has one, with all its pads.
func (g *Game) Players(n int) {
	if n < 1 || n > input.MaxPads {
		g.Refuse(fault.New("game-limit", "%d players cannot share a machine", n).Fix("use from 1 to %d", input.MaxPads))
		return
	}
	g.input.couch = n
}

// GateInput keeps the devices from the game's actions for this tick, except [Action.Ungated] ones, because
// a menu has them. Call it from an input system that is [First]. Tests are told the reason.
func (t *Tick) GateInput(reason string) { t.game.input.local.Get().Gate = t.Text(reason) }

// TakePointer is [Tick.GateInput] for the pointer's buttons and the wheel only.
func (t *Tick) TakePointer() { t.game.input.local.Get().PointerTaken = true }

// Gated returns why the input is gated, or "".
func (t *Tick) Gated() string { return t.game.input.local.Read().Gate.In(t) }

func (g *Game) beginInput() {
	local := g.input.local.Get()
	local.Gate, local.PointerTaken = 0, false
}

// actionMemory returns nil for a player who is not at this machine.
func (g *Game) actionMemory(player, action int) *actionMemory {
	in := &g.input
	if player < 0 || player >= in.couch {
		return nil
	}
	return &in.local.Get().Memory.Resize(g.world, in.couch*len(in.actions))[player*len(in.actions)+action]
}

// localSeats returns the players at this machine.
func (g *Game) localSeats() []seat { return g.input.local.Get().Players.Resize(g.world, g.input.couch) }

// readActions is the system that turns devices into actions.
func (g *Game) readActions(t *Tick) {
	local, seats := g.input.local.Get(), g.localSeats()
	for player := range seats {
		states := seats[player].Actions.Resize(t, len(g.input.actions))
		for i, a := range g.input.actions {
			memory, state := g.actionMemory(player, i), &states[i]
			r := g.readBindings(t, Action{a, i, player}, local)
			value := a.limit(a.limitTilt(r.tilt).Add(r.free).Add(memory.Injected))
			if a.free && memory.Injected != (Vec2{}) {
				value = memory.Injected
			}
			down, wasDown := held(value), held(state.Value)
			pressed := !memory.Held && (down || r.pressed || memory.Tapped) || r.repeated || memory.Tapped
			memory.Held, memory.Tapped = down, false
			if local.Gate != 0 && !a.ungated {
				value, down, pressed = Vec2{}, false, false
			}
			released := wasDown && !down || pressed && (wasDown || !down)
			*state = actionState{Name: a.text, Value: value, Pressed: pressed, Released: released}
		}
	}
}

func (a *action) limitTilt(tilt Vec2) Vec2 {
	if a.kind != vectorAction {
		tilt.Y = 0
	}
	return tilt.ClampLen(1)
}

func (g *Game) readBindings(t *Tick, a Action, local *localControls) (r reading) {
	d, alone := t.Devices(), g.input.couch == 1 || local.InSession
	for _, b := range a.Bindings(t) {
		if a.declared.kind != vectorAction && b.Weight.X == 0 {
			continue
		}
		if int(b.Player) == a.player {
			r.readDesk(t, d, b, local.PointerTaken)
		}
		for i := range d.Pads {
			if pad := &d.Pads[i]; (alone || i == a.player) && (pad.Connected || pad.buttons.Released != 0) {
				r.readPad(pad, b)
			}
		}
	}
	return r
}

// injectAction is the edit through which scripts and tests set an action.
func (g *Game) injectAction(t *Tick, set inspect.Action) (struct{}, error) {
	a, found := g.Action(set.Name)
	if !found {
		var names []string
		for _, a := range g.input.actions {
			names = append(names, a.name)
		}
		return struct{}{}, fault.New(inspect.CodeUnknownAction, "the game has no action %q", set.Name).
			Fix("%s", fault.Suggest(set.Name, names))
	}
	value, ok := actionValue(set.Value, a.declared.kind)
	if !ok {
		return struct{}{}, fault.New(plugins.CodeInvalidParams, "action %s cannot be %s", set.Name, set.Value).
			Fix("give %s", [...]string{"true or false", "a number", "[x, y]"}[a.declared.kind])
	}
	if set.Player < 0 || set.Player >= g.input.couch {
		return struct{}{}, fault.New(plugins.CodeInvalidParams, "player %d is not at this machine", set.Player).
			Fix("use a number below %d", g.input.couch)
	}
	if reason := t.Gated(); reason != "" && !a.declared.ungated && value != (Vec2{}) {
		return struct{}{}, fault.New(inspect.CodeInputGated, "%s", reason)
	}
	a.Of(set.Player).Set(t, value)
	return struct{}{}, nil
}

func actionValue(data []byte, kind actionKind) (value Vec2, ok bool) {
	var on bool
	var pair []float32
	switch {
	case json.Unmarshal(data, &on) == nil:
		if on {
			value.X = 1
		}
		return value, kind != vectorAction || !on
	case json.Unmarshal(data, &value.X) == nil:
		return value, kind != vectorAction || value.X == 0
	case json.Unmarshal(data, &pair) == nil && len(pair) == 2:
		return V2(pair[0], pair[1]), kind == vectorAction
	}
	return Vec2{}, false
}
