// Package custom puts users' GLSL files into the renderer's own shaders. A file that
// stops compiling is reported, and its last good version goes on drawing.
package custom

import (
	"cmp"
	"errors"
	"slices"

	"github.com/ogkernel/ogkernel/internal/asset/shader"
	"github.com/ogkernel/ogkernel/internal/render/frame"
	"github.com/ogkernel/ogkernel/plugins/fault"
	"github.com/ogkernel/ogkernel/plugins/geom"
	"github.com/ogkernel/ogkernel/render-gl/internal/cache"
	"github.com/ogkernel/ogkernel/render-gl/internal/device"
)

// paramsGroup is the bind group of a custom shader's parameters.
const paramsGroup = 2

// params is the Params uniform block.
type params struct {
	resolution geom.Vec2
	time, _    float32
	values     [shader.MaxParams]geom.Vec4
}

// Library is what all custom shaders on a device share.
type Library struct {
	device        device.Device
	warn          func(error)
	ring          *device.Ring
	layout, empty device.Layout
	groups        *cache.Cache[cache.Bindings, device.BindGroup]
	textures      textures
	block         *params
	files         map[string]*file
}

// file is how the versions of one path have compiled.
type file struct {
	good, bad *shader.Source // the last version that compiled, and the last that did not
	fault     *fault.Error   // of bad, while that is the newest
	used      bool           // in this frame
}

// NewLibrary returns a library, which calls warn once for each version of a file that does not compile.
func NewLibrary(d device.Device, warn func(error)) *Library {
	l := &Library{
		device: d, warn: warn, ring: device.NewRing(d, "Params"), block: new(params), files: map[string]*file{},
		textures: newTextures(d),
		empty:    d.CreateLayout(device.LayoutDesc{Label: "Empty"}),
	}
	entries := []device.LayoutEntry{{Name: "Params", Kind: device.DynamicUniforms}}
	for i := range shader.MaxTextures {
		entries = append(entries, device.LayoutEntry{Name: textureName(i), Kind: device.SampledTexture})
	}
	l.layout, l.groups = cache.Groups(d, device.LayoutDesc{Label: "Params", Entries: entries})
	return l
}

// BeginFrame sets what shaders know as ogTime and ogResolution, and uploads their textures.
func (l *Library) BeginFrame(f *frame.Frame) {
	l.block.time = f.Seconds
	l.block.resolution = geom.V2(float32(f.Pixels.X), float32(f.Pixels.Y))
	l.groups.NextFrame()
	l.textures.beginFrame(f)
	for _, file := range l.files {
		file.used = false
	}
}

// Errors lists the files of this frame that do not compile, by path.
func (l *Library) Errors() []*fault.Error {
	faults := []*fault.Error{}
	for _, f := range l.files {
		if f.used && f.fault != nil {
			faults = append(faults, f.fault)
		}
	}
	slices.SortFunc(faults, func(a, b *fault.Error) int { return cmp.Compare(a.File, b.File) })
	return faults
}

func (l *Library) reject(f *file, source *shader.Source, err error) {
	message := err.Error()
	line := 0
	if e, ok := errors.AsType[*device.CompileError](err); ok {
		message = e.Message
		if e.Line < engineLines {
			line = e.Line
		}
	}
	f.bad = source
	f.fault = fault.New("shader-compile", "%s", message).At(source.Path, line).
		Fix("correct the GLSL; until then the last version that compiled is drawn")
	l.warn(f.fault)
}

// Pipelines is the pipelines of one renderer's shader, by file and by that renderer's variant K.
type Pipelines[K comparable] struct {
	*Library
	entry    string
	compile  func(K, *Code) (device.Pipeline, error)
	compiled map[variant[K]]compiled
}

type variant[K comparable] struct {
	path string
	key  K
}

type compiled struct {
	source   *shader.Source
	pipeline device.Pipeline // zero if it failed
}

// NewPipelines returns an empty set, whose files must define the function entry, or vertex.
func NewPipelines[K comparable](
	l *Library, entry string, compile func(K, *Code) (device.Pipeline, error),
) *Pipelines[K] {
	return &Pipelines[K]{l, entry, compile, map[variant[K]]compiled{}}
}

// Bind binds an effect's parameters in the open pass, and returns the pipeline to
// draw with: zero if no version of its file has compiled.
func (p *Pipelines[K]) Bind(e *frame.Effect, key K) device.Pipeline {
	f := p.files[e.Source.Path]
	if f == nil {
		f = &file{}
		p.files[e.Source.Path] = f
	}
	f.used = true
	at := variant[K]{e.Source.Path, key}
	c := p.compiled[at]
	if c.source != e.Source && f.bad != e.Source {
		if err := p.replace(at, e.Source); err != nil {
			p.reject(f, e.Source, err)
		} else {
			f.good = e.Source
			f.fault = nil
		}
	}
	if _, ever := p.compiled[at]; !ever && f.good != nil && p.replace(at, f.good) != nil {
		p.compiled[at] = compiled{}
	}
	c = p.compiled[at]
	if c.pipeline == 0 {
		return 0
	}
	for i, param := range c.source.Params { // which an older version may have in another order
		p.block.values[i] = param.Default
		if newest := e.Source.Param(param.Name); newest >= 0 {
			p.block.values[i] = e.Values[newest]
		}
	}
	block := device.BytesOf(p.block)
	bindings := cache.Bindings{p.ring.Binding(len(block))}
	for i, picture := range e.Textures {
		bindings[1+i] = p.textures.binding(picture)
	}
	p.device.SetBindGroup(paramsGroup, p.groups.Get(bindings), p.ring.Push(block))
	return c.pipeline
}

func (p *Pipelines[K]) replace(at variant[K], source *shader.Source) error {
	if !source.Defines(p.entry) && (p.entry != "surface" || !source.Defines("vertex")) {
		return errors.New("the file must define " + signatures[p.entry])
	}
	pipeline, err := p.compile(at.key, &Code{p.Library, source})
	if err == nil {
		p.device.Destroy(p.compiled[at].pipeline)
		p.compiled[at] = compiled{source, pipeline}
	}
	return err
}
