package worker

import (
	"bytes"
	"encoding/json"
	"errors"
	"maps"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"sync/atomic"

	"github.com/klauspost/compress/s2"

	"github.com/ogkernel/ogkernel/internal/contract"
	"github.com/ogkernel/ogkernel/internal/inspect"
	"github.com/ogkernel/ogkernel/internal/world"
	"github.com/ogkernel/ogkernel/kernel/linked"
	"github.com/ogkernel/ogkernel/plugins/fault"
	"github.com/ogkernel/ogkernel/probe-plugin/internal/devices"
	"github.com/ogkernel/ogkernel/probe-plugin/internal/explore/job"
	"github.com/ogkernel/ogkernel/probe-plugin/internal/explore/route"
	"github.com/ogkernel/ogkernel/probe-plugin/internal/script"
)

// What ends a job, though nothing is wrong with the game.
var (
	errRefused = errors.New("a script could not take this step here")
	errOver    = errors.New("the game has quit")
	errWon     = errors.New("the goal holds")
)

// player plays moves exactly as the probe would play their steps, and can go back.
type player struct {
	session       *linked.Session
	world         world.Driver
	rate          int
	width, height int
	start         linked.State
	saves         saveFolder

	held    []route.Control
	devices devices.Devices
	events  map[string]int // since the start

	knownFacts json.RawMessage // of this tick, once they have been asked for

	ticks  int
	calls  atomic.Uint64 // to the game, for the watchdog
	buffer []byte
}

func newPlayer(game linked.Plugin, options linked.Options) (p *player, err error) {
	settings := options.Settings
	p = &player{rate: settings.TickRate, width: settings.Width, height: settings.Height, events: map[string]int{}}
	options.Settings.Out, err = os.MkdirTemp(settings.Out, "worker")
	if err != nil {
		return nil, err
	}
	p.saves = saveFolder(filepath.Join(options.Settings.Out, "saves"))
	options.Effects = []string{inspect.EventPrefix}
	options.Present = func(effect contract.Effect) { p.events[effect.Kind]++ }
	p.session, err = linked.Open(game, options)
	if err != nil {
		return nil, err
	}
	p.world = p.session.World()
	p.start = p.session.Snapshot(nil)
	return p, nil
}

// takeTicks returns how many ticks have been played since it was last called.
func (p *player) takeTicks() (ticks int) {
	ticks, p.ticks = p.ticks, 0
	return ticks
}

func (p *player) save() (c *job.Checkpoint, err error) {
	state := p.session.Snapshot(p.buffer[:0])
	p.buffer = state.World
	packed := s2.Encode(nil, state.World) //nolint:staticcheck // its successor takes no more than 8 MiB
	c = &job.Checkpoint{
		World: packed, Published: map[string][]byte{},
		Held: p.held, Mouse: p.devices.Mouse, Events: maps.Clone(p.events),
	}
	for path, data := range state.Published {
		if !bytes.Equal(data, p.start.Published[path]) {
			c.Published[path] = data
		}
	}
	c.Saves, err = p.saves.read()
	return c, err
}

// checkpointCost returns a number of ticks that take several times as long as a checkpoint, in most games.
func (p *player) checkpointCost() int { return max(len(p.start.World)>>11, 40) }

// load goes to a checkpoint, or with nil to the start.
func (p *player) load(c *job.Checkpoint) (err error) {
	clear(p.events)
	p.knownFacts = nil
	if c == nil {
		p.held, p.devices = nil, devices.Devices{}
		return errors.Join(p.session.Restore(p.start), p.saves.replace(nil))
	}
	p.held, p.devices = c.Held, devices.Devices{Mouse: c.Mouse}
	maps.Copy(p.events, c.Events)
	p.buffer, err = s2.Decode(p.buffer[:cap(p.buffer)], c.World)
	if err != nil {
		return err
	}
	state := linked.State{World: p.buffer, Published: p.start.Published}
	if len(c.Published) > 0 {
		state.Published = map[string][]byte{}
		maps.Copy(state.Published, p.start.Published)
		maps.Copy(state.Published, c.Published)
	}
	return errors.Join(p.session.Restore(state), p.saves.replace(c.Saves))
}

// play plays a move. If there is a check, it is made after every tick.
func (p *player) play(move route.Move, check func() error) error {
	if err := p.begin(move); err != nil {
		return err
	}
	for left := move.Ticks; left > 0; {
		ticks := left
		if check != nil || len(p.devices.Queue) > 0 {
			ticks = 1
		}
		if err := p.advance(ticks); err != nil {
			return err
		}
		if check != nil {
			if err := check(); err != nil {
				return err
			}
		}
		left -= ticks
	}
	return nil
}

// begin takes the steps at the start of a move.
func (p *player) begin(move route.Move) error {
	var steps []script.Step
	for _, control := range route.Without(p.held, move.Held...) {
		steps = append(steps, control.Release())
	}
	for _, control := range route.Without(move.Held, p.held...) {
		steps = append(steps, control.Press())
	}
	if move.Do != "" {
		step, err := script.ParseCall(move.Do)
		if err != nil {
			return errRefused
		}
		steps = append(steps, step)
	}
	p.held = move.Held
	for _, step := range steps {
		if err := p.take(step); err != nil {
			return err
		}
	}
	return nil
}

func (p *player) take(step script.Step) error {
	if step.Action == "action" {
		return p.setAction(step.Args)
	}
	if p.devices.Do(step, int64(p.world.Tick()), devices.Screen{UI: p.inSight}) != nil {
		return errRefused
	}
	return p.flush()
}

func (p *player) setAction(args []string) error {
	if len(args) < 2 {
		return errRefused
	}
	action := inspect.Action{Name: args[0], Value: []byte(args[1])}
	if strings.Contains(args[1], ",") {
		action.Value = []byte("[" + args[1] + "]")
	}
	if len(args) > 2 {
		action.Player, _ = strconv.Atoi(args[2]) // a playtest's own check says if it is no number
	}
	return edit(p, inspect.EditAction, action)
}

// flush sends the device events that are due.
func (p *player) flush() error {
	for _, event := range p.devices.Take(int64(p.world.Tick())) {
		if err := edit(p, contract.EditInput, event); err != nil {
			return err
		}
	}
	return nil
}

func edit[Data any](p *player, name string, data Data) error {
	encoded, err := json.Marshal(data)
	if err == nil {
		_, err = p.session.Edit(name, encoded)
	}
	if fault.Code(err) == contract.CodeGameFailed {
		return faultOf(err)
	}
	if err != nil {
		return errRefused
	}
	return nil
}

func (p *player) advance(ticks int) error {
	p.ticks += ticks
	p.knownFacts = nil
	if err := p.session.Advance(uint64(ticks)); err != nil {
		return faultOf(err)
	}
	if p.session.Quit() {
		return errOver
	}
	return p.flush()
}

func (p *player) call(method string, params json.RawMessage) (json.RawMessage, error) {
	p.calls.Add(1)
	return p.session.Serve(method, params)
}

// ask makes a call that has a descriptor.
func ask[Request, Answer any](p *player, call contract.Call[Request, Answer], request Request) (Answer, error) {
	var answer Answer
	params, err := json.Marshal(request)
	if err != nil {
		return answer, err
	}
	encoded, err := p.call(call.Name, params)
	if err != nil {
		return answer, err
	}
	err = json.Unmarshal(encoded, &answer)
	return answer, err
}

func (p *player) facts() (facts json.RawMessage, err error) {
	if p.knownFacts == nil {
		p.knownFacts, err = p.call(inspect.CallFacts.Name, nil)
	}
	return p.knownFacts, err
}

// ui returns the UI tree, which is empty in a game that has none.
func (p *player) ui() ([]inspect.UIElement, error) {
	if p.world.Schema().Type("og.UIState") == nil {
		return nil, nil
	}
	dump, err := ask(p, inspect.CallUI, struct{}{})
	return dump.Elements, err
}

func (p *player) inSight() (shown []inspect.UIElement, err error) {
	elements, err := p.ui()
	for _, element := range elements {
		if !element.Clipped {
			shown = append(shown, element)
		}
	}
	return shown, err
}

func (p *player) eventNames() []string { return p.world.Schema().Names(world.RoleEvent) }
