package tomledit

import "strconv"

// A Clash is a path that two versions of a file have changed in different ways. Each value is written as TOML, or is
// empty where that version has none.
type Clash struct {
	Path   string `json:"path"`
	Mine   string `json:"mine"`
	Theirs string `json:"theirs"`
}

// Merge makes in the document, which is theirs, the changes that lead from a common base to mine. Where both have
// changed the same value, mine wins if told to. It returns those clashes.
func (d *Document) Merge(base, mine *Document, mineWins bool) []Clash {
	m := merger{base: base, mine: mine, theirs: d, mineWins: mineWins}
	m.merge(nil, base.Value(), mine.Value(), d.Value())
	return m.clashes
}

type merger struct {
	base, mine, theirs *Document
	mineWins           bool
	clashes            []Clash
}

// merge takes the three values at a path.
func (m *merger) merge(path []string, base, mine, theirs any) {
	if Equal(mine, base) || Equal(mine, theirs) {
		return
	}
	if steps := m.commonSteps(path, base, mine, theirs); steps != nil {
		for _, step := range steps {
			m.merge(child(path, step), At(base, step), At(mine, step), At(theirs, step))
		}
		if len(path) > 1 {
			m.theirs.Ensure(path...)
		}
		return
	}
	if !Equal(theirs, base) {
		m.clashes = append(m.clashes, Clash{formatKey(path...), formatAny(mine), formatAny(theirs)})
		if !m.mineWins {
			return
		}
	}
	switch {
	case mine == nil:
		m.theirs.Remove(path...)
	case theirs == nil:
		m.theirs.Copy(path, m.mine, path)
	default:
		m.theirs.Set(path, mine)
	}
}

// commonSteps returns the parts in which three values can be merged one by one, or nil. They are the keys of tables,
// and the items of arrays that have kept their length. Two new tables of the same name are different things, except
// at the top of the file, where a table only gathers others.
func (m *merger) commonSteps(path []string, base, mine, theirs any) (steps []string) {
	allTables := isTable(base) && isTable(mine) && isTable(theirs)
	gathers := len(path) <= 1 && (mine == nil || isTable(mine)) && (theirs == nil || isTable(theirs))
	if allTables || gathers {
		steps = m.mine.Keys(path...)
		for _, name := range m.base.Keys(path...) {
			if At(mine, name) == nil {
				steps = append(steps, name)
			}
		}
		return steps
	}
	baseItems, _ := base.([]any)
	myItems, _ := mine.([]any)
	theirItems, _ := theirs.([]any)
	if len(baseItems) == len(myItems) && len(myItems) == len(theirItems) {
		for i := range myItems {
			steps = append(steps, strconv.Itoa(i))
		}
	}
	return steps
}

func formatAny(value any) string {
	if value == nil {
		return ""
	}
	return format(value)
}
