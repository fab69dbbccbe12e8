package worker

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/ogkernel/ogkernel/internal/inspect"
	"github.com/ogkernel/ogkernel/probe-plugin/internal/explore/job"
	"github.com/ogkernel/ogkernel/probe-plugin/internal/explore/route"
	"github.com/ogkernel/ogkernel/probe-plugin/internal/script"
)

var (
	// A modal element keeps the input from all that is drawn before it.
	modalRoles  = []string{"menu", "dialog", "listbox"}
	widgetRoles = []string{"button", "switch", "option", "combobox", "slider", "spinbutton", "textbox"}
)

// awkwardTexts are what players type that programmers do not expect.
var awkwardTexts = []string{
	"a", "Bob", "0", "1", "7", "-1", "0.5", "100", "99999999999999999999", " ", "a b", "é", "名前", "😀", "%s", "../",
	strings.Repeat("x", 20), strings.Repeat("x", 300),
}

// widget is a UI element that a player can work.
type widget struct {
	inspect.UIElement
	name string // as short as tells it from the others
}

// readUI adds the open menus, and the widgets and their values, to a sight.
func (s *sight) readUI(elements []inspect.UIElement) {
	for _, e := range elements {
		if slices.Contains(modalRoles, e.Role) {
			s.Menu = strings.TrimSpace(s.Menu + " " + e.ID)
			s.widgets = nil
		}
		if e.Text != "" && len(e.Text) < 40 {
			s.texts = append(s.texts, e.Text)
			s.Lost = s.Lost || saysLost(e.Text)
		}
		if !slices.Contains(widgetRoles, e.Role) || e.ID == "" {
			continue
		}
		reading := job.Reading{Number: 1, Digest: 1}
		if !e.Disabled {
			reading = job.Reading{Number: 2, Digest: 2}
			s.widgets = append(s.widgets, widget{e, shortName(e.ID, elements)})
		}
		s.variables[job.WidgetPrefix+e.ID] = reading
	}
}

func shortName(id string, elements []inspect.UIElement) string {
	short := path.Base(id)
	for _, other := range elements {
		if other.ID != id && path.Base(other.ID) == short {
			return id
		}
	}
	return short
}

func call(action string, args ...string) string {
	return script.Step{Action: action, Args: args}.Call()
}

// useWidget returns moves that work a widget. A click takes two ticks, and what it does shows in the third.
func (d *dice) useWidget(w widget) route.Route {
	ticks := pick(d.Rand, 3, 3, 3, 30)
	click := route.Move{Do: call("click", w.name), Ticks: ticks}
	switch {
	case w.Clipped:
		middle := fmt.Sprintf("%.0f,%d", w.X+w.Width/2, d.player.height/2)
		return route.Route{{Do: call("scroll", pick(d.Rand, "0,-200", "0,200"), middle), Ticks: ticks}}
	case w.Role == "slider" && d.chance(0.5):
		x := w.X + 1 + (w.Width-2)*pick(d.Rand, 1, d.Float32())
		click.Do = fmt.Sprintf("click:%.0f,%.0f", x, w.Y+w.Height/2)
	case w.Role == "slider", w.Role == "spinbutton":
		nudge := route.Move{Do: call("a11y", pick(d.Rand, "increment", "decrement"), w.name), Ticks: 2}
		return slices.Repeat(route.Route{nudge}, d.between(1, 24))
	case w.Role == "textbox":
		return slices.Concat(route.Route{click}, d.typeIn(w))
	}
	return route.Route{click}
}

// typeIn returns moves that change the text of a field which has the focus.
func (d *dice) typeIn(field widget) (moves route.Route) {
	if d.chance(0.7) {
		moves = slices.Repeat(tap("Backspace", 1), min(len(field.Value), 24))
	}
	text := pick(d.Rand, awkwardTexts...)
	if len(d.seen.texts) > 0 && d.chance(0.25) { // the screen may say what is wanted
		words := strings.Fields(pick(d.Rand, d.seen.texts...))
		text = pick(d.Rand, append(words, text)...)
	}
	if d.chance(0.85) {
		moves = append(moves, route.Move{Do: call("commit", text), Ticks: 2})
	}
	if d.chance(0.5) {
		moves = append(moves, tap("Enter", 2)...)
	}
	return moves
}
