package world

// Name is the component that gives an entity the id by which scenes, scripts and [World.Find] know it.
type Name struct{ Text Text }

// Find returns the entity with the given name, or zero. It also accepts "#index.generation". Of several with
// one name, it returns the first that a query would visit.
func (w *World) Find(id string) Entity {
	e, isHandle := parseEntity(id)
	switch {
	case !isHandle:
		return w.stores[nameType].index.find(uint64(TextOf(id)))
	case w.Alive(e):
		return e
	}
	return 0
}

// Name returns the entity's name, or "".
func (w *World) Name(e Entity) string {
	if name := (*Name)(w.stores[nameType].peek(e)); name != nil {
		return name.Text.In(w)
	}
	return ""
}

// SetName names the entity.
func (w *World) SetName(e Entity, name string) { w.Add(e, w.Named(name)) }

// Named returns a Name component, to pass to Spawn.
func (w *World) Named(name string) Name { return Name{w.Text(name)} }

// ID returns what tools call the entity: its name, else "#index.generation".
func (w *World) ID(e Entity) string { return idOf(w.Name(e), e) }

func idOf(name string, e Entity) string {
	if name == "" {
		return e.String()
	}
	return name
}
