package yarn

import "github.com/ogkernel/ogkernel/plugins/fault"

// present returns the event of an instruction that waits.
func (r *Runner) present(in *instruction) Event {
	switch in.op {
	case opCommand:
		text := r.fill(in.line, in.line.template, func(value string) string { return value })
		return Event{Kind: Commanded, Line: Line{Text: text}}
	case opOptions:
		event := Event{Kind: Offered}
		for _, c := range in.choices {
			event.Options = append(event.Options, Option{r.show(c.line), r.holds(c.guard)})
		}
		return event
	}
	return Event{Kind: Said, Line: r.show(in.line)}
}

func (r *Runner) show(l *line) Line {
	template, translated := r.Translations[l.id]
	if !translated || l.id == "" {
		template = l.template
	}
	shown, err := parseMarkup(r.fill(l, template, escaper.Replace), &r.Locale)
	if err != nil {
		r.fail(l.place, fault.New("yarn-markup", "%w", err))
	}
	shown.ID, shown.Tags = l.id, l.tags
	return shown
}

// fill puts a line's values into a template. Each is computed once, however a translation uses them.
func (r *Runner) fill(l *line, template string, escape func(string) string) string {
	values := make([]string, len(l.values))
	for i, value := range l.values {
		values[i] = escape(r.evaluate(value).String())
	}
	return substitute(template, func(index int) string {
		if index >= len(values) {
			r.fail(l.place, fault.New("yarn-translation", "its translation has {%d}, and it has %d values", index, len(values)))
		}
		return values[index]
	})
}
