// Package dialogue runs conversations written in Yarn.
//
//	talk := dialogue.Use(g)
//	talk.Start(t, "village.yarn", "Innkeeper")
//
// docs/dialogue.md is the manual.
package dialogue

import (
	"io/fs"
	"slices"

	"github.com/ogkernel/ogkernel/internal/asset/yarnfile"
	"github.com/ogkernel/ogkernel/internal/yarn"
	"github.com/ogkernel/ogkernel/plugins/asset"
	"github.com/ogkernel/ogkernel/plugins/fault"
	"github.com/ogkernel/ogkernel/plugins/game"
	"github.com/ogkernel/ogkernel/plugins/world"
)

// maxCommands is how many bound commands may run in a row, without a line between them.
const maxCommands = 10_000

// Waiting says what a conversation waits for.
type Waiting uint8

// What a conversation can wait for.
const (
	Stopped    Waiting = iota // there is none
	ForLine                   // the player to read a line: see [Module.Next]
	ForOptions                // the player to choose: see [Module.Choose]
	ForCommand                // the game to finish a command that is not bound, or a <<wait>> to pass
)

// EnumNames names the values in scenes and dumps.
func (Waiting) EnumNames() []string { return []string{"stop", "line", "options", "command"} }

// Ended is the event of a conversation coming to its end.
type Ended struct {
	_    struct{}  `og:"name=og.DialogueEnded"`
	Node game.Text // that it was started at
}

// Module is a game's dialogue. It has one conversation at a time.
type Module struct {
	conversation world.Resource[conversation]
	story        world.Resource[story]
	ended        game.Events[Ended]
	scripts      *asset.Loader[*yarn.Program]
	bindings     bindings
	reader       reader
}

// Use gives a game dialogue.
func Use(g *game.Game) *Module {
	return game.Module(g, func(g *game.Game) *Module {
		m := &Module{
			conversation: game.Resource[conversation](g),
			story:        game.Resource[story](g),
			ended:        game.Event[Ended](g),
			bindings:     bindings{game: g, functions: map[string]binding{}, commands: map[string]binding{}},
		}
		m.scripts = asset.NewLoader(func(fsys fs.FS, path string) (*yarn.Program, error) {
			return yarnfile.Load(fsys, path, m.bindings.signatures())
		})
		g.System("og.dialogue", m.update, game.WhilePaused())
		return m
	})
}

// Start begins a conversation at a node of a .yarn file or a .yarnproject, in place of any under way.
func (m *Module) Start(t *game.Tick, script, node string) {
	c := m.conversation.Get()
	c.clear()
	c.Script, c.Node = game.Asset[asset.ID](t, script), t.Text(node)
	m.move(t, func(r *yarn.Runner) (yarn.Event, error) { return r.Start(node) })
}

// Check returns the mistakes in a script, which would otherwise be warnings when it is started.
func (m *Module) Check(t *game.Tick, script string) error {
	_, err := m.scripts.Load(t.Assets(), script)
	return err
}

// Next goes on from a line, a command, or options of which none is enabled. Otherwise it does nothing.
func (m *Module) Next(t *game.Tick) {
	c := m.conversation.Read()
	canChoose := slices.ContainsFunc(c.Options.Items(t), func(option utterance) bool { return option.Enabled })
	if c.Waiting != Stopped && !canChoose {
		m.move(t, (*yarn.Runner).Next)
	}
}

// Choose takes one of the [Module.Options], counted from 0, and reports false if that is not on offer.
func (m *Module) Choose(t *game.Tick, index int) bool {
	options := m.conversation.Read().Options.Items(t)
	if index < 0 || index >= len(options) || !options[index].Enabled {
		return false
	}
	m.move(t, func(r *yarn.Runner) (yarn.Event, error) { return r.Choose(index) })
	return true
}

// Stop ends the conversation, if there is one.
func (m *Module) Stop(t *game.Tick) {
	if m.Waiting() != Stopped {
		m.finish(t)
	}
}

// Forget stops any conversation, and forgets the variables and what has been seen, as a new game needs.
func (m *Module) Forget(t *game.Tick) {
	m.Stop(t)
	m.story.Get().Variables.Clear()
}

// Waiting says what the conversation waits for.
func (m *Module) Waiting() Waiting { return m.conversation.Read().Waiting }

// Turn changes whenever the conversation moves, so that a choice can say what it answers.
func (m *Module) Turn() uint32 { return m.conversation.Read().Turn }

// Pending returns the command that the conversation waits for, with its values put in, or "".
func (m *Module) Pending(t *game.Tick) string { return m.conversation.Read().Command.In(t) }

// update passes a <<wait>>, and follows edits to the script.
func (m *Module) update(t *game.Tick) {
	c := m.conversation.Read()
	if c.Waiting == ForCommand && c.Delay > 0 {
		m.conversation.Get().Delay -= t.RealDt
		if c.Delay <= 0 {
			m.Next(t)
		}
	}
	// A command is left to finish, since offering it again would have the game do it twice.
	if c.Waiting == ForLine || c.Waiting == ForOptions {
		if program := game.Load(t, m.scripts, c.Script); program != nil && program.Hash != c.Version {
			m.move(t, (*yarn.Runner).Refresh)
		}
	}
}

// move has the runner take a step, and runs the bound commands that follow.
func (m *Module) move(t *game.Tick, step func(*yarn.Runner) (yarn.Event, error)) {
	for range maxCommands {
		runner := m.runner(t)
		if runner == nil {
			m.finish(t)
			return
		}
		event, err := step(runner)
		t.Warn(err)
		if event.Kind == yarn.Stopped {
			m.finish(t)
			return
		}
		m.conversation.Get().rest(t, runner, event)
		turn := m.Turn()
		if event.Kind != yarn.Commanded || !m.command(t, event.Command) || m.Turn() != turn {
			return
		}
		step = (*yarn.Runner).Next
	}
	t.Warn(fault.New("yarn-limit", "%d commands run without a line", maxCommands).Fix("break the loop of jumps"))
	m.finish(t)
}

// command carries out a command, and reports whether the conversation goes straight on.
func (m *Module) command(t *game.Tick, text string) (done bool) {
	name, args := splitCommand(text)
	if bound, ok := m.bindings.commands[name]; ok {
		t.Warn(bound.run(t, text, args))
		return true
	}
	if name != "wait" || len(args) != 1 {
		return false
	}
	seconds, err := yarn.Convert(yarn.StringOf(args[0]), yarn.Number)
	t.Warn(err)
	m.conversation.Get().Delay = seconds.Number
	return seconds.Number <= 0
}

func (m *Module) finish(t *game.Tick) {
	c := m.conversation.Get()
	c.clear()
	m.ended.Send(t, Ended{Node: c.Node})
}

// runner returns what runs the conversation from where it rests, or nil if its script cannot be read.
func (m *Module) runner(t *game.Tick) *yarn.Runner {
	c := m.conversation.Read()
	runner := m.runnerOf(t, c.Script)
	if runner != nil {
		runner.Stack = c.frames(t)
	}
	return runner
}

func (m *Module) runnerOf(t *game.Tick, script asset.ID) *yarn.Runner {
	program := game.Load(t, m.scripts, script)
	if program == nil {
		return nil
	}
	return &yarn.Runner{
		Program:   program,
		Memory:    memory{t, m.story},
		Functions: m.bindings.functionsFor(t),
		Random:    func() float32 { return t.Rand().Float() },
		Saliency:  yarn.Saliency(m.story.Read().Saliency),
	}
}
