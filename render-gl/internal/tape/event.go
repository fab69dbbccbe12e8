package tape

import (
	"encoding/json"
	"slices"
	"strings"
)

// Kind is which call an event records.
type Kind string

// Kinds lists every kind of event, in the format's order.
var Kinds = []Kind{
	"frameMark", "createBuffer", "createTexture", "destroyBuffer", "destroyTexture",
	"createTextureView", "createSampler", "createBindGroupLayout", "createBindGroup", "createPipelineLayout",
	"createRenderPipeline", "createComputePipeline", "createShaderModule", "createCommandEncoder", "writeBuffer",
	"writeTexture", "copyExternalImageToTexture", "submit", "beginRenderPass", "beginComputePass",
	"copyBufferToBuffer", "copyBufferToTexture", "copyTextureToBuffer", "copyTextureToTexture", "clearBuffer",
	"pushDebugGroup", "popDebugGroup", "insertDebugMarker", "finish", "setPipeline",
	"setVertexBuffer", "setIndexBuffer", "setBindGroup", "draw", "drawIndexed",
	"setViewport", "setScissorRect", "setStencilReference", "endRenderPass", "setBlendConstant",
	"drawIndirect", "drawIndexedIndirect", "passPushDebugGroup", "passPopDebugGroup", "passInsertDebugMarker",
	"setComputePipeline", "dispatchWorkgroups", "dispatchWorkgroupsIndirect", "endComputePass", "initialData",
}

// ResourceKind is what a create event makes.
type ResourceKind string

// made says what each create event makes: as the index names it, and as the lifecycle does.
var made = map[Kind]struct{ broad, fine ResourceKind }{
	"createBuffer":          {"buffer", "buffer"},
	"createTexture":         {"texture", "texture"},
	"createTextureView":     {"texture-view", "texture-view"},
	"createSampler":         {"sampler", "sampler"},
	"createShaderModule":    {"shader-module", "shader-module"},
	"createRenderPipeline":  {"pipeline", "render-pipeline"},
	"createComputePipeline": {"pipeline", "compute-pipeline"},
	"createBindGroup":       {"binding", "bind-group"},
	"createBindGroupLayout": {"binding", "bind-group-layout"},
	"createPipelineLayout":  {"binding", "pipeline-layout"},
	"createCommandEncoder":  {"encoder", ""},
}

// Makes returns the kind of resource that events of this kind create, or "".
func (k Kind) Makes() ResourceKind { return made[k].broad }

// IsWork reports whether the kind is a draw or a dispatch.
func (k Kind) IsWork() bool { return k.starts("draw") || k.starts("dispatch") }

func (k Kind) starts(prefix string) bool { return strings.HasPrefix(string(k), prefix) }

func (k Kind) category() string {
	switch {
	case k.IsWork():
		return "work"
	case k.starts("create") || k.starts("destroy") || k == "initialData":
		return "resource"
	case k.starts("begin") || k.starts("end"):
		return "pass"
	case k.starts("copy") || k.starts("write") || k == "clearBuffer":
		return "copy"
	case k == "submit" || k == "finish":
		return "submit"
	case strings.Contains(string(k), "Debug"):
		return "marker"
	}
	return "state"
}

// Event is one recorded call. It keeps its JSON whole, so that fields which we
// do not know survive a rewrite.
type Event struct {
	JSON json.RawMessage
	fields
}

// fields is what validation and the frame model read of any event.
type fields struct {
	Kind           Kind     `json:"kind"`
	Handle         string   `json:"handleId"`
	Result         string   `json:"resultHandleId"`
	Encoder        string   `json:"cmdHandleId"`
	Pass           string   `json:"passHandleId"`
	Source         string   `json:"sourceHandleId"`
	Destination    string   `json:"destinationHandleId"`
	Layout         string   `json:"layoutHandleId"`
	VertexShader   string   `json:"vertexShaderModuleHandleId"`
	FragmentShader string   `json:"fragmentShaderModuleHandleId"`
	ComputeShader  string   `json:"computeShaderModuleHandleId"`
	Buffer         string   `json:"bufferHandleId"`
	Texture        string   `json:"textureHandleId"`
	IndexBuffer    string   `json:"indexBufferHandleId"`
	VertexBuffer   string   `json:"vertexBufferHandleId"`
	From           string   `json:"source"` // of a copy, where that is a bare handle
	To             string   `json:"destination"`
	Resources      []string `json:"resourceHandleIds"`
	BindGroup      string   `json:"bindGroupHandleId"`
	Pipeline       string   `json:"pipelineHandleId"`
	ColorViews     []string `json:"colorAttachmentViewHandleIds"`
	DepthView      *string  `json:"depthStencilViewHandleId"`
	GroupLabel     string   `json:"groupLabel"`
	MarkerLabel    *string  `json:"markerLabel"`
}

// NewEvent makes an event from its kind, and a struct that holds its other fields.
func NewEvent[T any](kind Kind, rest T) (Event, error) {
	object, err := json.Marshal(rest)
	if err != nil {
		return Event{}, err
	}
	var e Event
	err = e.UnmarshalJSON(slices.Concat(object[:len(object)-1], []byte(`,"kind":"`+kind+`"}`)))
	return e, err
}

// MarshalJSON returns the event as it was read or made.
func (e Event) MarshalJSON() ([]byte, error) { return e.JSON.MarshalJSON() }

// UnmarshalJSON takes any JSON value: the format leaves the types of fields to replay.
func (e *Event) UnmarshalJSON(data []byte) error {
	e.JSON = slices.Clone(data)
	e.fields = peek[fields](e.JSON)
	return nil
}

// peek reads what it can of JSON into a T. A field of the wrong type stays zero.
func peek[T any](data json.RawMessage) T {
	var value T
	_ = json.Unmarshal(data, &value)
	return value
}

// Created returns the handle that the event creates, or "".
func (e *Event) Created() string {
	switch {
	case e.Kind == "createTextureView":
		return e.Result
	case e.Kind == "createCommandEncoder":
		return e.Encoder
	case e.Kind.Makes() != "":
		return e.Handle
	}
	return ""
}

// needs returns the handles that a valid tape has live at the event.
func (e *Event) needs() []string {
	switch {
	case e.Kind == "copyBufferToBuffer":
		return present(e.Source, e.Destination)
	case e.Kind == "writeBuffer" || e.Kind.starts("destroy"):
		return present(e.Handle)
	case e.Kind.starts("create"):
		return present(e.Source, e.Layout, e.VertexShader, e.FragmentShader, e.ComputeShader)
	}
	return nil
}

// reads returns the handles that the frame model lists the event under.
func (e *Event) reads() []string {
	own := []string{
		e.Source, e.Layout, e.VertexShader, e.FragmentShader, e.ComputeShader, e.Handle, e.Buffer, e.Texture, e.From,
		e.To,
	}
	return present(slices.Concat(own, e.Resources, []string{e.BindGroup, e.Pipeline, e.IndexBuffer, e.VertexBuffer})...)
}

// written returns the handle that the frame model says the event writes, or "".
func (e *Event) written() string {
	switch {
	case e.Kind.starts("write"):
		return e.Handle
	case e.Kind.starts("copyBuffer") || e.Kind.starts("copyTexture"):
		return e.To
	}
	return ""
}

// present returns the handles that are not empty, and never nil.
func present(handles ...string) []string {
	return slices.DeleteFunc(append([]string{}, handles...), func(h string) bool { return h == "" })
}
