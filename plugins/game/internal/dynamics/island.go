package dynamics

// islands is one step's work on the sets of bodies that lean on one another, which sleep and wake together.
type islands struct {
	stamps    []stamp
	kinematic []int32
	intruders []int32  // the solid objects, not dynamic, that are new, changed or moving
	waking    []uint32 // the names of islands
	sleepers  int
	relist    bool // a body has been woken since the movers were listed
	woke      bool // some sleeping contacts may have an owner that is awake, or gone
	slept     bool // some island has fallen asleep

	nodes []islandNode // by awake object
}

// islandNode is an entry in a disjoint-set forest.
type islandNode struct {
	parent   int32
	restless bool // at a root: some member is not ready to sleep
}

func (is *islands) begin() {
	is.stamps, is.kinematic, is.intruders = is.stamps[:0], is.kinematic[:0], is.intruders[:0]
	is.sleepers, is.woke, is.slept = 0, false, false
}

// disturb wakes a body and restarts its wait, and has the rest of its island woken.
func (is *islands) disturb(o *Object) {
	is.woke = is.woke || o.Asleep || o.Island != 0
	if o.Island != 0 {
		is.waking = append(is.waking, o.Island)
	}
	o.Sleep = Sleep{}
}

func (is *islands) root(i int32) int32 {
	for is.nodes[i].parent != i {
		is.nodes[i].parent = is.nodes[is.nodes[i].parent].parent
		i = is.nodes[i].parent
	}
	return i
}

// sleepIslands puts to sleep each island whose bodies have all been still for long enough.
func (e *Engine[M]) sleepIslands() {
	is, ready := &e.islands, false
	for i, slot := range e.awake {
		o := &e.Objects[slot]
		o.Motion, o.held, o.neighbours = int32(i), false, 0
		ready = ready || o.Rest >= sleepAfter
	}
	if !ready {
		return
	}
	e.rouseBereft()
	is.nodes = Resize(is.nodes, len(e.awake))
	for i := range is.nodes {
		is.nodes[i] = islandNode{parent: int32(i)}
	}
	for _, ends := range e.ends {
		e.unite(ends, false)
	}
	for i := range e.Links {
		e.unite(e.Links[i].Ends, e.Links[i].Driven)
	}
	for i, slot := range e.awake {
		if o := &e.Objects[slot]; o.Rest < sleepAfter || o.Pulled && !o.held {
			is.nodes[is.root(int32(i))].restless = true
		}
	}
	for i, slot := range e.awake {
		if root := is.root(int32(i)); !is.nodes[root].restless {
			o := &e.Objects[slot]
			o.Asleep, o.Island = true, e.Objects[e.awake[root]].Entity.Index()+1
			is.slept = true
		}
	}
}

// rouseBereft restarts the wait of each body that touched something which has since gone or changed. No step has yet
// shown that it stays still without that.
func (e *Engine[M]) rouseBereft() {
	for i := range e.before {
		c := &e.before[i]
		a, b := e.Slot(c.A, 0), e.Slot(c.B, c.Role)
		if e.unchanged(a) && e.unchanged(b) {
			continue
		}
		for _, slot := range [...]int32{a, b} {
			if o := e.awakeAt(slot); o != nil {
				o.Rest = 0
			}
		}
	}
}

// unite puts the two ends of a contact or a joint in one island. What is driven, or held by something that
// moves, stays awake.
func (e *Engine[M]) unite(ends [2]int32, driven bool) {
	a, b := e.awakeAt(ends[0]), e.awakeAt(ends[1])
	if a == nil {
		a, b, ends[1] = b, nil, ends[0]
	}
	if a == nil {
		return
	}
	a.held = true
	if b != nil {
		b.held = true
		first, second := e.islands.root(a.Motion), e.islands.root(b.Motion)
		e.islands.nodes[max(first, second)].parent = min(first, second)
	} else if ends[1] != None {
		driven = driven || e.Objects[ends[1]].changed || e.Objects[ends[1]].Restless
	}
	if driven {
		a.Rest = 0
	}
}

// awakeAt is the object in a slot if that is dynamic and awake, or else nil.
func (s *Scene) awakeAt(slot int32) *Object {
	if slot == None || s.Objects[slot].Kind != Dynamic || s.Objects[slot].Asleep {
		return nil
	}
	return &s.Objects[slot]
}
