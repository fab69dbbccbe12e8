package ui

// Tabs picks one of several pages by its index, and reports whether that changed. The game declares the page itself,
// after the tabs. A pad's bumpers, and Control+Tab, turn the page from anywhere in the menu.
func (f *Frame) Tabs(id string, index *int32, titles ...string) bool {
	n, self := f.control(kindTabs, id, "")
	was := *index
	*index = cycle(*index, f.intents.steps(n), len(titles))
	f.inside(func() {
		for i, title := range titles {
			tab := f.add(kindTab, "", f.number(float64(i), 64))
			tab.show(title)
			if f.intents.did(tab, activate) {
				*index = int32(i)
			}
		}
	})
	if *index >= 0 && int(*index) < len(titles) {
		f.nodes[self].value = titles[*index]
		f.nodes[self+1+*index].flags |= selected
	}
	return *index != was
}

// cycle moves an index some steps among count things, round and round.
func cycle(index int32, steps, count int) int32 {
	if steps == 0 || count == 0 {
		return index
	}
	return int32(((int(index)+steps)%count + count) % count)
}

// turnPage works the first tabs of the top menu.
func (r *router) turnPage(steps int) {
	for i := range r.last.elements {
		if e := &r.last.elements[i]; e.Kind == kindTabs && e.Flags&focusable != 0 {
			r.intend(e, intent{verb: adjust, steps: steps})
			return
		}
	}
}
