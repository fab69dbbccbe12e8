package dynamics

// Link is a joint as islands and the graph see it.
type Link struct {
	Ends     [2]int32   // slots, or None for the world
	Tensions [2]float32 // its last force, times its distance from each end's centre
	Stamp    uint32     // of its settings
	Collide  bool       // its two ends still collide
	Driven   bool       // it has a motor that is turning
	Pin      bool       // it belongs in the table [Pins]

	next [2]int32 // the next end of a joint on each end's object, plus one
}

// attachLinks lists each object's joints, and makes a change in a joint, or in what it hangs from, a change in its
// bodies.
func (e *Engine[M]) attachLinks() {
	for i := range e.Links {
		link := &e.Links[i]
		for side, slot := range link.Ends {
			if slot == None || e.Objects[slot].Kind != Dynamic {
				continue
			}
			o := &e.Objects[slot]
			link.next[side], o.links = o.links, int32(2*i+side+1)
			o.linkStamp += link.Stamp
			o.tension += link.Tensions[side]
			if other := link.Ends[1-side]; other != None && e.Objects[other].Kind != Dynamic {
				o.linkStamp += e.Objects[other].Stamp
			}
		}
	}
}

func (e *Engine[M]) detachLinks() {
	for i := range e.Links {
		for _, slot := range e.Links[i].Ends {
			if slot != None {
				o := &e.Objects[slot]
				o.links, o.linkStamp, o.tension = 0, 0, 0
			}
		}
	}
}
