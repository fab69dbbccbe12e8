package world

import "github.com/ogkernel/ogkernel/plugins/fault"

// Parent is the component that makes an entity the child of another. A child is despawned with its
// parent: at once between systems, else when the running system ends.
type Parent struct{ Entity Entity }

// Parent returns the entity's parent, or zero.
func (w *World) Parent(e Entity) Entity {
	if parent := (*Parent)(w.stores[parentType].peek(e)); parent != nil {
		return parent.Entity
	}
	return 0
}

// Children appends the entity's children to dst, in the order in which a query would visit them.
func (w *World) Children(dst []Entity, parent Entity) []Entity {
	return w.stores[parentType].index.append(dst, uint64(parent))
}

// SetParent makes child a child of parent; a zero parent detaches it.
func (w *World) SetParent(child, parent Entity) {
	if parent == 0 {
		w.stores[parentType].remove(child)
		return
	}
	if parent.Local() && !child.Local() {
		panic(fault.New("world-parent", "shared entity %s cannot be the child of local entity %s",
			w.ID(child), w.ID(parent)).
			Fix("spawn the child with SpawnLocal"))
	}
	if w.descends(parent, child) {
		panic(fault.New("world-parent", "entity %s would be its own ancestor", w.ID(child)).
			Fix("detach %s first", w.ID(parent)))
	}
	w.Add(child, Parent{parent})
}

// shallow is how many ancestors are quicker to walk than to ask the index about.
const shallow = 32

// descends reports whether e is ancestor or lies below it.
func (w *World) descends(e, ancestor Entity) bool {
	// A scene or a patch may have tied the parents in a knot, so the walk is bounded.
	for steps := 0; e != 0 && steps <= w.Len(); steps++ {
		if e == ancestor {
			return true
		}
		if steps == shallow && w.stores[parentType].index.find(uint64(ancestor)) == 0 {
			return false
		}
		e = w.Parent(e)
	}
	return false
}
