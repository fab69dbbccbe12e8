package controls

import (
	"slices"

	"github.com/ogkernel/ogkernel/internal/inspect"
	"github.com/ogkernel/ogkernel/internal/world"
	"github.com/ogkernel/ogkernel/plugins"
	"github.com/ogkernel/ogkernel/plugins/fault"
	"github.com/ogkernel/ogkernel/plugins/geom"
)

// maxActions is the most actions in a game, and the most types of one-shot.
const maxActions = 256

// Local is what the input phase works on.
type Local struct {
	_            struct{} `og:"name=og.Controls"`
	Players      world.List[seat]
	Memory       world.List[actionMemory] // by player, then action
	Rebound      world.List[rebinding]
	Gate         world.Text `doc:"Why a menu has the input, if one has."`
	PointerTaken bool
	InSession    bool
	Seat         int8
}

// actionMemory is what an action needs from earlier ticks.
type actionMemory struct {
	Injected geom.Vec2
	Tapped   bool // Injected went down since the last tick
	Held     bool // before any gate, so that a key held as a menu closes is not a press
}

type rebinding struct {
	Action   world.Text
	Bindings world.List[Binding]
}

// Actions works out the actions of the players at this machine.
type Actions struct {
	Declared []*Action
	Players  int // at this machine
	Local    world.Resource[Local]

	world   *world.World
	toWorld func(pixel geom.Vec2) geom.Vec2
}

// NewActions returns the actions of a game that has declared none yet. toWorld says where a pointer aims.
func NewActions(w *world.World, toWorld func(pixel geom.Vec2) geom.Vec2) *Actions {
	return &Actions{Players: 1, Local: world.RegisterResource[Local](w, world.Local), world: w, toWorld: toWorld}
}

// Declare adds an action, which it returns even with an error.
func (c *Actions) Declare(name string, kind Kind, bindings []Binding) (a *Action, err error) {
	if c.Find(name) != nil {
		err = fault.New("game-duplicate", "there are two actions called %q", name).Fix("rename one")
	}
	if len(c.Declared) == maxActions {
		err = fault.New("game-limit", "there are more than %d actions", maxActions).Fix("use a one-shot for choices")
	}
	a = &Action{Name: name, Kind: kind, index: len(c.Declared), text: c.world.Text(name), bindings: bindings}
	a.Free = slices.ContainsFunc(bindings, func(b Binding) bool { return b.Source >= FromWheel })
	c.Declared = append(c.Declared, a)
	return a, err
}

// Find returns the action with a name, or nil.
func (c *Actions) Find(name string) *Action {
	for _, a := range c.Declared {
		if a.Name == name {
			return a
		}
	}
	return nil
}

// Names lists the actions' names.
func (c *Actions) Names() (names []string) {
	for _, a := range c.Declared {
		names = append(names, a.Name)
	}
	return names
}

// State returns an action of a player at this machine.
func (c *Actions) State(a *Action, player int) State {
	return stateIn(c.world, c.Local.Read().Players, a, player)
}

// Bindings returns what an action is bound to now.
func (c *Actions) Bindings(a *Action) []Binding {
	for _, r := range c.Local.Read().Rebound.Items(c.world) {
		if r.Action == a.text {
			return r.Bindings.Items(c.world)
		}
	}
	return a.bindings
}

// Rebind replaces an action's bindings. Nil brings back those that it was declared with.
func (c *Actions) Rebind(a *Action, bindings []Binding) {
	w := c.world
	rebound := &c.Local.Get().Rebound
	if i := slices.IndexFunc(rebound.Items(w), func(r rebinding) bool { return r.Action == a.text }); i >= 0 {
		rebound.Delete(w, i)
	}
	if bindings != nil {
		rebound.Append(w, rebinding{a.text, world.NewList(w, bindings...)})
	}
}

// Set holds an action at a value, on top of the devices. It does nothing for a player who is not at this machine.
func (c *Actions) Set(a *Action, player int, value geom.Vec2) {
	if player >= c.Players {
		return
	}
	memory := c.memory(a, player)
	value = a.limit(value)
	memory.Tapped = memory.Tapped || held(value) && !held(memory.Injected)
	memory.Injected = value
}

// Inject is Set as scripts and tests ask for it.
func (c *Actions) Inject(set inspect.Action) error {
	a := c.Find(set.Name)
	if a == nil {
		return fault.New(inspect.CodeUnknownAction, "the game has no action %q", set.Name).
			Fix("%s", fault.Suggest(set.Name, c.Names()))
	}
	value, ok := a.parse(set.Value)
	if !ok {
		return fault.New(plugins.CodeInvalidParams, "action %s cannot be %s", set.Name, set.Value).
			Fix("give %s", [...]string{Button: "true or false", Axis: "a number", Vector: "[x, y]"}[a.Kind])
	}
	if set.Player < 0 || set.Player >= c.Players {
		return fault.New(plugins.CodeInvalidParams, "player %d is not at this machine", set.Player).
			Fix("use a number below %d", c.Players)
	}
	if gate := c.Local.Read().Gate; gate != 0 && !a.Ungated && value != (geom.Vec2{}) {
		return fault.New(inspect.CodeInputGated, "%s", gate.In(c.world))
	}
	c.Set(a, set.Player, value)
	return nil
}

func (c *Actions) memory(a *Action, player int) *actionMemory {
	n := len(c.Declared)
	return &c.Local.Get().Memory.Resize(c.world, c.Players*n)[player*n+a.index]
}

func (c *Actions) seats() []seat { return c.Local.Get().Players.Resize(c.world, c.Players) }

// BeginTick gives the game back the input that a menu had in the last tick.
func (c *Actions) BeginTick() {
	local := c.Local.Get()
	local.Gate = 0
	local.PointerTaken = false
}

// Update works out every action from the devices.
func (c *Actions) Update(d *Devices) {
	seats := c.seats()
	for player := range seats {
		states := seats[player].Actions.Resize(c.world, len(c.Declared))
		for i, a := range c.Declared {
			c.update(&states[i], a, c.memory(a, player), c.read(d, a, player))
		}
	}
}

func (c *Actions) update(state *State, a *Action, memory *actionMemory, r reading) {
	value := a.limit(a.limitTilt(r.tilt).Add(r.free).Add(memory.Injected))
	if a.Free && memory.Injected != (geom.Vec2{}) {
		value = memory.Injected
	}
	down := held(value)
	wasDown := held(state.Value)
	pressed := !memory.Held && (down || r.pressed) || r.repeated || memory.Tapped
	memory.Held = down
	memory.Tapped = false
	if c.Local.Read().Gate != 0 && !a.Ungated {
		value = geom.Vec2{}
		down = false
		pressed = false
	}
	released := wasDown && !down || pressed && (wasDown || !down)
	state.advance(a)
	state.set(value, pressed, released)
}

func (c *Actions) read(d *Devices, a *Action, player int) (r reading) {
	local := c.Local.Read()
	hasEveryPad := c.Players == 1 || local.InSession
	for _, b := range c.Bindings(a) {
		if !a.heeds(b) {
			continue
		}
		if int(b.Player) == player {
			r.readDesk(d, b, local.PointerTaken, c.toWorld)
		}
		for i := range d.Pads {
			if pad := &d.Pads[i]; (hasEveryPad || i == player) && (pad.Connected || pad.buttons.Released != 0) {
				r.readPad(pad, b)
			}
		}
	}
	return r
}
