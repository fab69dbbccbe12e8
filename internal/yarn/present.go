package yarn

import (
	"cmp"
	"fmt"

	"golang.org/x/text/language"
)

// Utterance is a line or an option with its values computed. It is the same in every language.
type Utterance struct {
	ID       string // "line:..." if it has that tag
	Template string // as written, with {0}, {1}... for its values
	Values   []string
	Tags     []string
	Enabled  bool // an option's condition holds
}

// Render returns the utterance in a language, given its template in that language or else "".
func (u Utterance) Render(translation string, locale language.Tag) (Line, error) {
	var err error
	text := substitute(cmp.Or(translation, u.Template), func(index int) string {
		if index >= len(u.Values) {
			err = fmt.Errorf("it has {%d}, and the line has %d values", index, len(u.Values))
			return ""
		}
		return escaper.Replace(u.Values[index])
	})
	if err != nil {
		return Line{}, err
	}
	return parseMarkup(text, &locale)
}

// present returns the event of an instruction that waits.
func (r *Runner) present(in *instruction) Event {
	switch in.op {
	case opCommand:
		values := r.utter(in.line, true).Values
		return Event{
			Kind:    Commanded,
			Command: substitute(in.line.template, func(index int) string { return values[index] }),
		}
	case opOptions:
		event := Event{Kind: Offered}
		for _, c := range in.choices {
			event.Options = append(event.Options, r.utter(c.line, r.holds(c.guard)))
		}
		return event
	}
	return Event{Kind: Said, Line: r.utter(in.line, true)}
}

func (r *Runner) utter(l *line, enabled bool) Utterance {
	u := Utterance{ID: l.id, Template: l.template, Tags: l.tags, Enabled: enabled}
	for _, value := range l.values {
		u.Values = append(u.Values, r.evaluate(value).String())
	}
	return u
}
