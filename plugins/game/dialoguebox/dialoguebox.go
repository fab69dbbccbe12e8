// Package dialoguebox shows a conversation at the foot of the screen, with portraits, a typewriter and choices.
//
//	box := dialoguebox.Use(g, dialoguebox.Options{Portraits: map[string]string{"Ann": "faces/ann.png"}})
//	ui.Use(g, ui.Options{}, func(t *game.Tick, f *ui.Frame) { box.Show(t, f) })
//
// docs/dialogue.md is the manual.
package dialoguebox

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/ogkernel/ogkernel/plugins/game"
	"github.com/ogkernel/ogkernel/plugins/game/dialogue"
	"github.com/ogkernel/ogkernel/plugins/game/ui"
	"github.com/ogkernel/ogkernel/plugins/world"
)

// Options says how a box behaves. Its looks are the theme's.
type Options struct {
	// Portraits has a picture for each speaker, as the script names them.
	// For a line with a tag such as #angry, "Ann#angry" comes first.
	Portraits map[string]string
	// Speed is how many characters appear a second: 45 if it is left out, and all at once if it is negative.
	Speed float32
	// HideDisabled leaves out the options that cannot be chosen, which are otherwise greyed.
	HideDisabled bool
}

// Box shows the game's conversation.
type Box struct {
	options Options
	talk    *dialogue.Module
	typing  world.Resource[typing]
	replies game.OneShots[reply]
	ids     []string // of the choices
	texts   richTexts
}

// typing is how far this player's typewriter has got.
type typing struct {
	_       struct{} `og:"name=og.DialogueBox"`
	Turn    uint32
	Seconds float32
	Skipped bool
}

// reply is a player's answer to one turn of the conversation.
type reply struct {
	_      struct{} `og:"name=og.DialogueReply"`
	Turn   uint32
	Option int32 `og:"min=-1" doc:"From 0, or -1 to go on."`
}

// Use gives a game a box, and dialogue if it has none. Of the players of a room, the first to answer decides.
func Use(g *game.Game, options Options) *Box {
	options.Speed = cmp.Or(options.Speed, 45)
	b := &Box{
		options: options,
		talk:    dialogue.Use(g),
		typing:  game.LocalResource[typing](g),
		replies: game.OneShot[reply](g),
	}
	g.System("og.dialogueReplies", b.hear, game.WhilePaused())
	return b
}

func (b *Box) hear(t *game.Tick) {
	for _, r := range b.replies.All(t) {
		switch {
		case r.Turn != b.talk.Turn():
		case r.Option >= 0:
			b.talk.Choose(t, int(r.Option))
		case b.talk.Waiting() != dialogue.ForCommand:
			b.talk.Next(t)
		}
	}
}

// Show declares the box, if there is a line or a choice to show. It takes the player's input while it is there.
func (b *Box) Show(t *game.Tick, f *ui.Frame) {
	waiting := b.talk.Waiting()
	if waiting != dialogue.ForLine && waiting != dialogue.ForOptions {
		return
	}
	line := b.talk.Line(t)
	typed := len(line.Text)
	if waiting == dialogue.ForLine {
		typed = b.typeOut(t, line)
	}
	finished := typed == len(line.Text)
	f.With("dialogue").Menu("dialogue", func() {
		f.With("dialogue-panel").Panel("box", func() {
			if portrait := b.portrait(line); portrait != "" {
				f.With("dialogue-portrait").ID("portrait").Named(line.Speaker).Image(portrait)
			}
			f.With("dialogue-body").Column(func() {
				if line.Speaker != "" {
					f.With("dialogue-speaker").ID("speaker").Label(line.Speaker)
				}
				if text := b.texts.of(f, line); text != "" {
					if !finished {
						f.Reveal(charactersBefore(line, typed))
					}
					f.With("dialogue-text").ID("text").Rich(text)
				}
				if !b.showChoices(t, f) {
					b.showNext(t, f, finished)
				}
			})
		})
	})
}

func (b *Box) portrait(line dialogue.Line) string {
	for _, tag := range line.Tags {
		if picture := b.options.Portraits[line.Character+"#"+tag]; picture != "" {
			return picture
		}
	}
	return b.options.Portraits[line.Character]
}

// showChoices reports whether any can be chosen.
func (b *Box) showChoices(t *game.Tick, f *ui.Frame) (canChoose bool) {
	for i, option := range b.talk.Options(t) {
		if i == len(b.ids) {
			b.ids = append(b.ids, "choice-"+strconv.Itoa(i))
		}
		canChoose = canChoose || option.Enabled
		if !option.Enabled && b.options.HideDisabled {
			continue
		}
		if f.With("dialogue-choice").Disabled(!option.Enabled).RichButton(b.ids[i], b.texts.of(f, option)) {
			b.replies.Send(t, reply{Turn: b.talk.Turn(), Option: int32(i)})
		}
	}
	return canChoose
}

// showNext declares the button that finishes the line, or once it is finished goes on.
func (b *Box) showNext(t *game.Tick, f *ui.Frame, finished bool) {
	opacity := float32(0.35)
	if finished {
		opacity = 1
	}
	pressed := f.With("dialogue-next").Named("Next").Opacity(opacity).ButtonWith("next", func() { f.Icon("down") })
	switch {
	case pressed && finished:
		b.replies.Send(t, reply{Turn: b.talk.Turn(), Option: -1})
	case pressed:
		b.typing.Get().Skipped = true
	}
}

// typeOut returns how many bytes of a line have appeared.
func (b *Box) typeOut(t *game.Tick, line dialogue.Line) int {
	state := b.typing.Get()
	if state.Turn != b.talk.Turn() {
		*state = typing{Turn: b.talk.Turn()}
	}
	if state.Skipped || b.options.Speed < 0 {
		return len(line.Text)
	}
	state.Seconds += t.RealDt
	left := state.Seconds
	for offset := range line.Text {
		left -= 1/b.options.Speed + pauseAt(line, offset)
		if left < 0 {
			return offset
		}
	}
	state.Skipped = true
	return len(line.Text)
}

// pauseAt returns the seconds of the [pause=MILLISECONDS/] marks before a byte of a line. A bare [pause/] is one.
func pauseAt(line dialogue.Line, offset int) (seconds float32) {
	for _, mark := range line.Marks {
		if mark.Name == "pause" && mark.Start == offset {
			milliseconds, _ := strconv.ParseUint(cmp.Or(strings.TrimSpace(mark.Properties["pause"]), "1000"), 10, 32)
			seconds += float32(milliseconds) / 1000
		}
	}
	return seconds
}
