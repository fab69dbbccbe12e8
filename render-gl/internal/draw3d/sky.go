package draw3d

import (
	"cmp"
	_ "embed"

	"github.com/ogkernel/ogkernel/internal/render/frame"
	"github.com/ogkernel/ogkernel/plugins/asset/hdr"
	"github.com/ogkernel/ogkernel/plugins/geom"
	"github.com/ogkernel/ogkernel/render-gl/internal/cache"
	"github.com/ogkernel/ogkernel/render-gl/internal/device"
)

//go:embed sky.glsl
var skySource string

const skyVertexSource = `out vec2 clip;
void main() {
	clip = vec2(gl_VertexID == 1 ? 3.0 : -1.0, gl_VertexID == 2 ? 3.0 : -1.0);
	gl_Position = vec4(clip, 1.0, 1.0);
}`

// sky is the environment on the GPU: its picture, a cube whose smaller levels are
// what rougher surfaces reflect, and harmonics for what matt ones do.
type sky struct {
	key            skyKey
	hidden         bool
	picture, light cache.Target
	harmonics      [9]geom.Vec4

	layout              device.Layout
	groups              *cache.Cache[cache.Bindings, device.BindGroup]
	sampler             device.Sampler
	backdrop, prefilter device.Pipeline
}

type skyKey struct {
	image                   *hdr.Image
	zenith, horizon, ground geom.Color
}

func (s *sky) open(d device.Device) {
	s.layout, s.groups = cache.Groups(d, textureEntries("Shot", "sky"))
	s.sampler = d.CreateSampler(device.SamplerDesc{
		Min:   device.Linear,
		Mag:   device.Linear,
		Mip:   device.Linear,
		WrapU: device.Repeat,
	})
}

func (s *sky) compile(d device.Device) error {
	desc := device.PipelineDesc{Label: "Sky", Layouts: []device.Layout{s.layout}}
	prefilter, err := device.NewPipeline(d, skyVertexSource, "#define PREFILTER\n"+common+skySource, desc)
	desc.Depth.Compare = device.LessEqual
	backdrop, backdropErr := device.NewPipeline(d, skyVertexSource, common+skySource, desc)
	s.prefilter = prefilter
	s.backdrop = backdrop
	return cmp.Or(err, backdropErr)
}

// cubeFaces is the right, up and outward direction of each face, as OpenGL lays them out.
var cubeFaces = [6][3]geom.Vec3{
	{{Z: -1}, {Y: 1}, {X: 1}}, {{Z: 1}, {Y: 1}, {X: -1}},
	{{X: 1}, {Z: -1}, {Y: 1}}, {{X: 1}, {Z: 1}, {Y: -1}},
	{{X: 1}, {Y: 1}, {Z: 1}}, {{X: -1}, {Y: 1}, {Z: -1}},
}

// updateSky works the sky's light out again if its picture or colours have changed.
func (p *Painter) updateSky(f *frame.Frame) error {
	s := &p.sky
	d := p.device
	env := &f.Environment
	key := skyKey{image: f.Sky}
	if f.Sky == nil {
		key = skyKey{nil, env.Zenith, env.Horizon, env.Ground}
	}
	if key == s.key {
		return nil
	}
	if s.backdrop == 0 {
		if err := s.compile(d); err != nil {
			return err
		}
	}
	img := f.Sky
	side := 256
	if img == nil {
		img = gradient(frame.Linear(env.Zenith), frame.Linear(env.Horizon), frame.Linear(env.Ground))
		side = 64
	}
	s.key = key
	s.harmonics = harmonics(img)
	s.picture.Fit(d, device.TextureDesc{
		Label:  "Sky",
		Width:  img.Width,
		Height: img.Height,
		Format: device.RGBA16F,
		Mips:   device.MipCount(img.Width, img.Height),
	})
	d.WriteTexture(s.picture.Texture, device.Region{}, device.Bytes(halves(img.Pixels)))
	d.GenerateMips(s.picture.Texture)

	levels := device.MipCount(side, side) - 3 // down to 8 texels
	s.light.Fit(d, device.TextureDesc{
		Label:  "Sky light",
		Width:  side,
		Height: side,
		Format: device.RGBA16F,
		Shape:  device.Cube,
		Mips:   levels,
	})
	for level := range levels {
		for face, axes := range cubeFaces {
			view := d.CreateView(s.light.Texture, device.ViewDesc{Mip: level, Layer: face})
			d.BeginPass(device.PassDesc{Label: "SkyLight", Colors: []device.ColorAttachment{{View: view, Clear: true}}})
			p.shot.pixelToRay = rays(axes[0], axes[1], axes[2])
			p.shot.skyLevels = float32(level) / float32(levels-1)
			p.drawSky(s.prefilter)
			d.EndPass()
			d.Destroy(view)
		}
	}
	return nil
}

func (p *Painter) drawSky(pipeline device.Pipeline) {
	block := device.BytesOf(p.shot)
	group := p.sky.groups.Get(cache.Bindings{
		p.shots.Binding(len(block)), {View: p.sky.picture.View, Sampler: p.sky.sampler},
	})
	p.device.SetPipeline(pipeline)
	p.device.SetBindGroup(0, group, p.shots.Push(block))
	p.device.Draw(3, 1, 0, 0)
}
