package tape

// Model is a frame laid out for reading: every event, pass, resource and work.
type Model struct {
	Commands  []Command  `json:"commands"`
	Passes    []Pass     `json:"passes"`
	Resources []Resource `json:"resources"` // the bootstrap's, then the frame's
	Lifecycle Lifecycle  `json:"resourceLifecycle"`
	Works     []Work     `json:"works"`
}

// Command is an event in its context.
type Command struct {
	Event    int      `json:"eventIndex"`
	Pass     int      `json:"passIndex"`
	Kind     Kind     `json:"kind"`
	Category string   `json:"category"`
	IsWork   bool     `json:"isWork"`
	Params   Event    `json:"params"`
	Group    []string `json:"group"` // the debug labels in force, outermost first
	Marker   *string  `json:"marker,omitempty"`
}

// Pass is a pass with its events and attachments.
type Pass struct {
	PassEntry
	End        *int     `json:"endEventIndex"` // hides the entry's, to be null where that is absent
	Commands   []int    `json:"commandIndices"`
	ColorViews []string `json:"colorAttachmentViewHandleIds"`
	DepthView  *string  `json:"depthStencilViewHandleId"`
}

// Resource is a resource with its descriptor and the events that name it.
type Resource struct {
	ID         string       `json:"resourceId"`
	Kind       ResourceKind `json:"kind"`
	Origin     string       `json:"origin"`
	Create     *int         `json:"createEventIndex"`
	Destroy    *int         `json:"destroyEventIndex"`
	Descriptor Event        `json:"descriptor"`
	Consumers  []Consumer   `json:"consumers"`
	Lifecycle  struct {
		State string        `json:"state"` // live, destroyed or unavailable
		Bytes *ByteEstimate `json:"byteEstimate"`
	} `json:"lifecycle"`
}

// Consumer is one use of a resource.
type Consumer struct {
	Event  int    `json:"eventIndex"`
	Work   *int   `json:"workIndex"`
	Access string `json:"access"` // read or write
}

// maxGroupDepth bounds the labels listed for a command, which hostile nesting would make quadratic.
const maxGroupDepth = 64

// Model builds the tape's frame model.
func (t *Tape) Model() *Model {
	x := t.Index()
	m := &Model{Commands: t.commands(x), Passes: []Pass{}, Lifecycle: t.lifecycle(), Works: t.works(x)}
	byPass := map[int][]int{}
	for event, pass := range x.PassByEvent {
		byPass[pass] = append(byPass[pass], event)
	}
	for _, p := range x.Passes {
		begin := &t.Events[p.Begin]
		m.Passes = append(m.Passes, Pass{p, p.End, byPass[p.Index], present(begin.ColorViews...), begin.DepthView})
	}
	m.Resources = t.resources(x, &m.Lifecycle)
	return m
}

func (t *Tape) commands(x *Index) []Command {
	commands := make([]Command, len(t.Events))
	var labels []string
	for i, e := range t.Events {
		if e.Kind == "pushDebugGroup" || e.Kind == "passPushDebugGroup" {
			labels = append(labels, e.GroupLabel)
		}
		group := append([]string{}, labels[:min(len(labels), maxGroupDepth)]...)
		commands[i] = Command{i, x.PassByEvent[i], e.Kind, e.Kind.category(), e.Kind.IsWork(), e, group, e.MarkerLabel}
		if (e.Kind == "popDebugGroup" || e.Kind == "passPopDebugGroup") && len(labels) > 0 {
			labels = labels[:len(labels)-1]
		}
	}
	return commands
}

func (t *Tape) resources(x *Index, lifecycle *Lifecycle) []Resource {
	var all ordered[string, Resource]
	add := func(e ResourceEntry, descriptor Event) {
		r := Resource{
			ID:         e.ID,
			Kind:       e.Kind,
			Origin:     e.Origin,
			Create:     e.Create,
			Destroy:    e.Destroy,
			Descriptor: descriptor,
			Consumers:  []Consumer{},
		}
		r.Lifecycle.State = "unavailable"
		all.set(e.ID, r)
	}
	for _, b := range t.Bootstrap {
		add(ResourceEntry{ID: b.ID, Kind: b.Kind, Origin: "bootstrap"}, b.Create)
	}
	for _, e := range x.Resources {
		if e.Create != nil {
			add(e, t.Events[*e.Create])
		}
	}
	for _, life := range lifecycle.Resources {
		if r := all.get(life.ID); r != nil {
			r.Lifecycle.State = life.State
			r.Lifecycle.Bytes = &life.Bytes
		}
	}
	workAt := map[int]*int{}
	for _, w := range x.Works {
		workAt[w.Event] = &w.Index
	}
	consume := func(id string, event int, access string) {
		if r := all.get(id); r != nil {
			r.Consumers = append(r.Consumers, Consumer{event, workAt[event], access})
		}
	}
	for i, e := range t.Events {
		for _, id := range e.reads() {
			consume(id, i, "read")
		}
		if id := e.written(); id != "" {
			consume(id, i, "write")
		}
	}
	return all.list()
}
