package ui

import (
	"cmp"
	"math"
	"slices"

	"github.com/ogkernel/ogkernel/plugins/geom"
	"github.com/ogkernel/ogkernel/plugins/input"
)

// Button reports whether the player pressed it in this tick.
func (f *Frame) Button(id, text string) bool {
	n := f.add(kindButton, "", id)
	n.show(text)
	return f.intents.did(n, activate)
}

// ButtonWith is a [Frame.Button] that holds what body declares, in a row.
func (f *Frame) ButtonWith(id string, body func()) bool {
	clicked := f.intents.did(f.add(kindButton, "", id), activate)
	f.inside(body)
	return clicked
}

// control adds a control, and returns its index.
func (f *Frame) control(k kind, id, caption string) (*node, int32) {
	n := f.add(k, "", id)
	n.caption = caption
	return n, f.latest
}

func (f *Frame) part(styles, text string) { f.add(kindPart, styles, "").show(text) }

func (f *Frame) symbol(icon string) { f.add(kindPart, "icon", "").icon = icon }

// Toggle switches a setting on and off, and reports whether it changed.
func (f *Frame) Toggle(id, text string, on *bool) bool {
	n, _ := f.control(kindToggle, id, text)
	was := *on
	for i := range f.intents {
		if f.intents[i].is(n, activate) {
			*on = !*on
		}
	}
	n.flags |= flagIf(*on, checked)
	f.inside(func() {
		f.part("caption", text)
		f.add(kindPart, "switch", "")
		f.inside(func() {
			knob := f.knob(0)
			if *on {
				knob.anchor.at[across] = 1
			}
		})
	})
	return *on != was
}

func (f *Frame) knob(at float32) *node {
	n := f.add(kindPart, "knob", "")
	n.anchor = anchor{[2]float32{at, 0.5}, true}
	return n
}

// Slider sets a value within a range, in whole steps from the lowest, and
// reports whether it changed. A step of 0 is a hundredth of the range.
func (f *Frame) Slider(id, text string, value *float32, lowest, highest, step float32) bool {
	n, index := f.control(kindSlider, id, text)
	was := *value
	step = cmp.Or(step, (highest-lowest)/100)
	for i := range f.intents {
		switch in := &f.intents[i]; {
		case in.is(n, adjust):
			*value = snap(*value+float32(in.steps)*step, lowest, highest, step)
		case in.is(n, point), in.is(n, dragTo):
			track := f.last.find(n.key).Inner
			along := share(in.at.X, track.Min.X, track.Max.X)
			if f.mirrored {
				along = 1 - along
			}
			*value = snap(geom.Lerp(lowest, highest, along), lowest, highest, step)
			f.slid = f.slid || *value != was
		}
	}
	n.value = f.number(float64(*value), 32)
	f.inside(func() {
		f.part("caption", text)
		f.add(kindPart, "track", "")
		f.nodes[index].track = f.latest
		f.inside(func() {
			f.bar("bar", share(*value, lowest, highest))
			f.knob(share(*value, lowest, highest))
		})
	})
	return *value != was
}

// snap rounds to the nearest step, and then to six digits of the range, so that
// seven steps of 0.1 are 0.7.
func snap(v, lowest, highest, step float32) float32 {
	if !(highest > lowest) || !(step > 0) {
		return lowest
	}
	exact := float64(lowest) + math.Round(float64((v-lowest)/step))*float64(step)
	unit := 1.0
	for float64(highest-lowest)*unit < 1e5 {
		unit *= 10
	}
	return geom.Clamp(float32(math.Round(exact*unit)/unit), lowest, highest)
}

// Stepper sets a whole number within a range, and reports whether it changed.
func (f *Frame) Stepper(id, text string, value *int32, lowest, highest int32) bool {
	n, index := f.control(kindStepper, id, text)
	was := *value
	move := func(by int) {
		*value = int32(geom.Clamp(int64(*value)+int64(by), int64(lowest), int64(highest)))
	}
	if steps := f.intents.steps(n); steps != 0 {
		move(steps)
	}
	step := func(id, name, icon string, by int, stop int32) {
		f.Named(name).Disabled(*value == stop)
		if f.intents.did(f.add(kindStep, "", id), activate) {
			move(by)
		}
		f.inside(func() { f.symbol(icon) })
	}
	f.inside(func() {
		f.part("caption", text)
		step("decrease", "Decrease", "minus", -1, lowest)
		f.part("value", "")
		shown := f.latest
		step("increase", "Increase", "plus", 1, highest)
		f.nodes[index].value = f.number(float64(*value), 64)
		f.nodes[shown].label = f.nodes[index].value
	})
	return *value != was
}

// Select picks one of several choices by its index, and reports whether that
// changed. Pressing it lists them; left and right go through them in place.
func (f *Frame) Select(id, text string, index *int32, choices ...string) bool {
	n, self := f.control(kindSelect, id, text)
	was := *index
	count := int32(len(choices))
	*index = cycle(*index, f.intents.steps(n), len(choices))
	if f.intents.did(n, activate) && count > 0 {
		f.state.Open = n.key
	}
	f.inside(func() {
		f.part("caption", text)
		f.part("value", "")
		shown := f.latest
		f.symbol("down")
		if f.state.Open == f.nodes[self].key {
			f.options(self, index, choices)
		}
		if *index >= 0 && *index < count {
			f.nodes[self].value = choices[*index]
			f.nodes[shown].label = choices[*index]
		}
	})
	return *index != was
}

// options lists a select's choices under it, unless this tick closes the list.
func (f *Frame) options(control int32, index *int32, choices []string) {
	for i := range f.intents {
		in := &f.intents[i]
		e := f.last.find(in.target)
		if e.Kind == kindOption && in.verb == activate {
			first := slices.IndexFunc(f.last.elements, func(e element) bool { return e.Kind == kindOption })
			*index = int32(slices.IndexFunc(f.last.elements[first:], func(o element) bool { return o.Key == e.Key }))
		} else if e.Kind != kindOptions || in.verb != goBack {
			continue
		}
		f.state.Open = 0
		return
	}
	f.nodes[control].flags |= expanded
	n := f.addTo(0, kindOptions, "", "options")
	n.overlay = true
	n.under = control
	n.modal = f.latest
	f.keepScroll(n)
	f.inside(func() {
		for i, choice := range choices {
			f.pending.prefer = int32(i) == *index
			f.Selected(int32(i) == *index).add(kindOption, "", f.number(float64(i), 64)).show(choice)
		}
	})
}

// capture shows what is bound to something. Once pressed, it waits for a key or
// a pad's button, and returns the event that pressed it.
func (f *Frame) capture(id, text, bound string) (pressed input.Event, ok bool) {
	n, _ := f.control(kindBinding, id, text)
	if f.intents.did(n, activate) {
		f.state.Binding = n.key
	}
	for i := range f.intents {
		if f.intents[i].is(n, bind) {
			pressed = f.intents[i].event
			ok = true
		}
	}
	waiting := f.state.Binding == n.key
	n.value = bound
	if waiting {
		n.flags |= busy
		bound = "…"
	}
	f.inside(func() {
		f.part("caption", text)
		f.Selected(waiting).part("keycap", bound)
	})
	return pressed, ok
}
