package tape

import "cmp"

// Work is a draw or dispatch with all the state that it ran under.
type Work struct {
	WorkEntry
	Command       int           `json:"commandIndex"`
	Call          Event         `json:"drawCall"`
	Pipeline      Pipeline      `json:"pipeline"`
	Bindings      []Binding     `json:"bindings"`
	VertexBuffers []BoundBuffer `json:"vertexBuffers"`
	IndexBuffer   *BoundBuffer  `json:"indexBuffer"`
	Attachments   *Attachments  `json:"attachments"` // nil before any pass
}

// Pipeline is the pipeline of a work, or the reason why it has none.
type Pipeline struct {
	Status     string   `json:"status"` // available or unavailable
	ID         string   `json:"pipelineHandleId,omitempty"`
	Kind       string   `json:"kind,omitempty"`
	Descriptor *Event   `json:"descriptor,omitempty"`
	Shaders    []Shader `json:"shaders"`
	Reason     string   `json:"reason,omitempty"`
}

// Shader is one stage of a pipeline.
type Shader struct {
	Stage      string  `json:"stage"`
	Module     string  `json:"moduleHandleId"`
	EntryPoint *string `json:"entryPoint"`
	Source     string  `json:"source"`
}

// Binding is one entry of a bound group.
type Binding struct {
	Group        int    `json:"groupIndex"`
	Binding      int    `json:"binding"`
	BindGroup    string `json:"bindGroupId"`
	Resource     string `json:"resourceId"`
	ResourceKind string `json:"resourceKind"`
	Offset       *int   `json:"bufferOffset"`
	Size         *int   `json:"bufferSize"`
}

// BoundBuffer is a vertex buffer in its slot, or an index buffer with its format.
type BoundBuffer struct {
	Slot   *int   `json:"slot,omitempty"`
	Format string `json:"format,omitempty"`
	Buffer string `json:"bufferHandleId"`
	Offset int    `json:"offset"`
	Size   *int   `json:"size"`
}

// Attachments is what a work draws to.
type Attachments struct {
	ColorViews []string `json:"colorViewHandleIds"`
	DepthView  *string  `json:"depthStencilViewHandleId"`
}

// passState is what has been set in one pass.
type passState struct {
	pipeline Pipeline
	groups   ordered[int, []Binding]
	vertices ordered[int, BoundBuffer]
	indices  *BoundBuffer
}

// creators holds the create event of each handle.
type creators map[string]*Event

func (t *Tape) works(x *Index) []Work {
	created := creators{}
	for i, b := range t.Bootstrap {
		created[b.ID] = &t.Bootstrap[i].Create
	}
	works := []Work{}
	passes := map[string]*passState{}
	pipelines := map[*Event]Pipeline{}
	var attachments *Attachments
	for i := range t.Events {
		e := &t.Events[i]
		if id := e.Created(); id != "" {
			created[id] = e
			continue
		}
		s := passes[e.Pass]
		if s == nil || e.Kind.starts("begin") {
			s = &passState{pipeline: Pipeline{Status: "unavailable", Shaders: []Shader{}, Reason: "pipeline-not-bound"}}
			passes[e.Pass] = s
		}
		switch e.Kind {
		case "beginRenderPass", "beginComputePass":
			attachments = &Attachments{present(e.ColorViews...), e.DepthView}
		case "setPipeline", "setComputePipeline":
			create := created[e.Pipeline]
			if _, known := pipelines[create]; !known {
				pipelines[create] = created.pipeline(create)
			}
			s.pipeline = pipelines[create]
		case "setBindGroup":
			group := peek[struct{ Index int }](e.JSON).Index
			s.groups.set(group, created.bindings(group, e.BindGroup))
		case "setVertexBuffer":
			s.vertices.set(peek[struct{ Slot int }](e.JSON).Slot, peek[BoundBuffer](e.JSON))
		case "setIndexBuffer":
			s.indices = new(peek[BoundBuffer](e.JSON))
		}
		if e.Kind.IsWork() {
			bindings := []Binding{}
			for _, group := range s.groups.values {
				bindings = append(bindings, group...)
			}
			works = append(works, Work{
				x.Works[len(works)], i, *e, s.pipeline, bindings, s.vertices.list(), s.indices, attachments,
			})
		}
	}
	return works
}

func (c creators) pipeline(e *Event) Pipeline {
	if e == nil || e.Kind.Makes() != "pipeline" {
		return Pipeline{Status: "unavailable", Shaders: []Shader{}, Reason: "descriptor-unavailable"}
	}
	p := Pipeline{Status: "available", ID: e.Handle, Kind: "render", Descriptor: e, Shaders: []Shader{}}
	if e.Kind == "createComputePipeline" {
		p.Kind = "compute"
	}
	stages := peek[struct {
		Desc map[string]struct{ EntryPoint *string }
	}](e.JSON).Desc
	for _, s := range []Shader{
		{Stage: "vertex", Module: e.VertexShader}, {Stage: "fragment", Module: e.FragmentShader},
		{Stage: "compute", Module: e.ComputeShader},
	} {
		if s.Module == "" {
			continue
		}
		s.EntryPoint = stages[s.Stage].EntryPoint
		if module := c[s.Module]; module != nil {
			code := peek[struct{ WGSLCode, GLSLCode string }](module.JSON)
			s.Source = cmp.Or(code.WGSLCode, code.GLSLCode)
		}
		p.Shaders = append(p.Shaders, s)
	}
	return p
}

func (c creators) bindings(group int, id string) []Binding {
	e := c[id]
	if e == nil {
		return nil
	}
	bindings := peek[struct{ Entries []Binding }](e.JSON).Entries
	for i := range bindings {
		b := &bindings[i]
		b.Group = group
		b.BindGroup = id
		if i < len(e.Resources) {
			b.Resource = e.Resources[i]
		}
	}
	return bindings
}
