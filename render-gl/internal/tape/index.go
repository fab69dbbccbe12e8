package tape

// Index says where a tape's passes, works and resources are. A work is a draw or a dispatch.
type Index struct {
	Passes      []PassEntry     `json:"passes"`
	Works       []WorkEntry     `json:"works"`
	Resources   []ResourceEntry `json:"resources"` // the frame's, then the bootstrap's
	EventKinds  []Kind          `json:"eventKinds"`
	PassByEvent []int           `json:"passIndexByEvent"` // the last pass begun; -1 before the first
}

// PassEntry places a pass.
type PassEntry struct {
	Index int    `json:"passIndex"`
	Kind  string `json:"kind"` // render or compute
	Begin int    `json:"beginEventIndex"`
	End   *int   `json:"endEventIndex,omitempty"` // nil if it never ends
	Works []int  `json:"workIndices"`
}

// WorkEntry places a work.
type WorkEntry struct {
	Index int  `json:"workIndex"`
	Event int  `json:"eventIndex"`
	Pass  int  `json:"passIndex"`
	Kind  Kind `json:"kind"`
}

// ResourceEntry places a resource.
type ResourceEntry struct {
	ID      string       `json:"resourceId"`
	Kind    ResourceKind `json:"kind"`
	Origin  string       `json:"origin"` // bootstrap or frame
	Create  *int         `json:"createEventIndex,omitempty"`
	Destroy *int         `json:"destroyEventIndex,omitempty"`
}

// ordered is a map that keeps each key where it was first set.
type ordered[K comparable, V any] struct {
	values []V
	places map[K]int
}

func (o *ordered[K, V]) set(key K, value V) {
	if old := o.get(key); old != nil {
		*old = value
		return
	}
	if o.places == nil {
		o.places = map[K]int{}
	}
	o.places[key] = len(o.values)
	o.values = append(o.values, value)
}

func (o *ordered[K, V]) get(key K) *V {
	if i, ok := o.places[key]; ok {
		return &o.values[i]
	}
	return nil
}

// list returns a copy of the values, and never nil.
func (o *ordered[K, V]) list() []V { return append([]V{}, o.values...) }

// Index indexes the tape.
func (t *Tape) Index() *Index {
	x := &Index{Passes: []PassEntry{}, Works: []WorkEntry{}, EventKinds: Kinds, PassByEvent: []int{}}
	var resources ordered[string, ResourceEntry]
	var open *PassEntry
	pass := -1
	for i, e := range t.Events {
		switch {
		case e.Kind.starts("begin"):
			pass++
			open = &PassEntry{Index: pass, Kind: "render", Begin: i, Works: []int{}}
			if e.Kind == "beginComputePass" {
				open.Kind = "compute"
			}
		case e.Kind.starts("end") && open != nil:
			open.End = &i
			x.Passes = append(x.Passes, *open)
			open = nil
		case e.Kind.IsWork():
			if open != nil {
				open.Works = append(open.Works, len(x.Works))
			}
			x.Works = append(x.Works, WorkEntry{len(x.Works), i, pass, e.Kind})
		case e.Created() != "":
			resources.set(e.Created(), ResourceEntry{
				ID:     e.Created(),
				Kind:   e.Kind.Makes(),
				Origin: "frame",
				Create: &i,
			})
		case e.Kind.starts("destroy"):
			if r := resources.get(e.Handle); r != nil {
				r.Destroy = &i
			}
		}
		x.PassByEvent = append(x.PassByEvent, pass)
	}
	if open != nil {
		x.Passes = append(x.Passes, *open)
	}
	for _, b := range t.Bootstrap {
		resources.set(b.ID, ResourceEntry{ID: b.ID, Kind: b.Kind, Origin: "bootstrap"})
	}
	x.Resources = resources.list()
	return x
}
