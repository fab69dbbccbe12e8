package dialogue

import (
	"strings"

	"github.com/ogkernel/ogkernel/internal/yarn"
	"github.com/ogkernel/ogkernel/plugins/asset"
	"github.com/ogkernel/ogkernel/plugins/game"
)

// conversation is where the talk stands. It holds no language, so peers that read different ones agree on it.
type conversation struct {
	_       struct{} `og:"name=og.Conversation"`
	Script  asset.ID
	Node    game.Text `doc:"That it was started at."`
	Waiting Waiting
	Line    utterance `doc:"The latest, which stays while options are on offer."`
	Options game.List[utterance]
	Command game.Text
	Delay   float32 `og:"unit=s" doc:"What is left of a <<wait>>."`
	Turn    uint32
	Stack   game.List[frame]
	Version uint64 `doc:"Of the script, as it was when the conversation last moved."`
}

// frame is a [yarn.Frame] in the world.
type frame struct {
	Node              game.Text
	At, Before, After uint64
}

// utterance is a [yarn.Utterance] in the world. Each of its values and tags ends in a separator.
type utterance struct {
	ID, Template, Values, Tags game.Text
	Enabled                    bool
}

// separator is ASCII's unit separator.
const separator = "\x1f"

func join(t *game.Tick, parts []string) game.Text {
	var text strings.Builder
	for _, part := range parts {
		text.WriteString(strings.ReplaceAll(part, separator, " ") + separator)
	}
	return t.Text(text.String())
}

func split(t *game.Tick, text game.Text) []string {
	parts := strings.Split(strings.Clone(text.In(t)), separator)
	return parts[:len(parts)-1]
}

func store(t *game.Tick, u yarn.Utterance) utterance {
	return utterance{t.Text(u.ID), t.Text(u.Template), join(t, u.Values), join(t, u.Tags), u.Enabled}
}

func (u utterance) plain(t *game.Tick) yarn.Utterance {
	return yarn.Utterance{
		ID:       strings.Clone(u.ID.In(t)),
		Template: u.Template.In(t),
		Values:   split(t, u.Values),
		Tags:     split(t, u.Tags),
		Enabled:  u.Enabled,
	}
}

func (c *conversation) clear() {
	c.Waiting, c.Line, c.Command, c.Delay = Stopped, utterance{}, 0, 0
	c.Options.Clear()
	c.Stack.Clear()
	c.Turn++
}

func (c *conversation) frames(t *game.Tick) (stack []yarn.Frame) {
	for _, f := range c.Stack.Items(t) {
		stack = append(stack, yarn.Frame{Node: strings.Clone(f.Node.In(t)), At: f.At, Before: f.Before, After: f.After})
	}
	return stack
}

// rest keeps the place and the event that a runner has come to.
func (c *conversation) rest(t *game.Tick, runner *yarn.Runner, event yarn.Event) {
	line := c.Line
	c.clear()
	c.Version = runner.Program.Hash
	for _, f := range runner.Stack {
		c.Stack.Append(t, frame{t.Text(f.Node), f.At, f.Before, f.After})
	}
	switch event.Kind {
	case yarn.Said:
		c.Waiting, c.Line = ForLine, store(t, event.Line)
	case yarn.Commanded:
		c.Waiting, c.Line, c.Command = ForCommand, line, t.Text(event.Command)
	case yarn.Offered:
		c.Waiting, c.Line = ForOptions, line
		for _, option := range event.Options {
			c.Options.Append(t, store(t, option))
		}
	}
}
