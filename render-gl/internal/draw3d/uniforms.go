package draw3d

import (
	"github.com/ogkernel/ogkernel/internal/asset/model3d"
	"github.com/ogkernel/ogkernel/internal/render/frame"
	"github.com/ogkernel/ogkernel/plugins/geom"
	"github.com/ogkernel/ogkernel/plugins/scene"
)

// shotBlock is the Shot block of blocks.glsl.
type shotBlock struct {
	viewProjection, pixelToRay geom.Mat4
	eye                        geom.Vec4
	position                   geom.Vec3
	fogDensity                 float32
	fog                        geom.Vec3
	toonBands                  float32
	skyTurn                    geom.Vec2
	skyBrightness, skyLevels   float32
	harmonics                  [9]geom.Vec4
	lightCount                 int32
	shadowStep, _, _           float32
	lights                     [frame.MaxLights]lightBlock
	toShadow                   [frame.MaxShadowMaps]geom.Mat4
	shadowFit                  [frame.MaxShadowMaps]geom.Vec4
}

type lightBlock struct{ position, direction, color, cone geom.Vec4 }

func (b *shotBlock) setEnvironment(f *frame.Frame, s *sky) {
	env := &f.Environment
	b.fog = frame.Linear(env.Fog).Scale(env.Brightness)
	b.fogDensity = env.FogDensity
	b.skyTurn = geom.Direction(geom.Radians(env.Rotation))
	b.skyBrightness = env.Brightness
	b.skyLevels = float32(s.light.Mips)
	b.harmonics = s.harmonics
	b.toonBands = 0
	b.shadowStep = 1 / float32(env.ShadowSize)
	if f.Look != nil {
		b.toonBands = float32(f.Look.Toon)
	}
}

func (b *shotBlock) setShot(shot *frame.Shot) {
	eye := &shot.Eye
	b.viewProjection = eye.ViewProjection
	b.position = eye.Position()
	b.eye = eye.Position().Vec4(1)
	spread := geom.V2(1/eye.Projection[0], 1/eye.Projection[5])
	if eye.Fov == 0 { // its rays are parallel, so the sky is shown as through an ordinary lens
		b.eye = eye.Forward().Neg().Vec4(0)
		spread = spread.Scale(0.5 / spread.Y)
	}
	b.pixelToRay = rays(eye.Place.Column(0).XYZ().Scale(spread.X), eye.Place.Column(1).XYZ().Scale(spread.Y),
		eye.Forward())
	b.lightCount = int32(len(shot.Lights))
	for i, l := range shot.Lights {
		cone := geom.V4(0, 1, float32(l.FirstMap), float32(l.Maps))
		if l.Kind == scene.LightSpot {
			cone.X = 1 / max(geom.Cos(l.Inner)-geom.Cos(l.Outer), 1e-3)
			cone.Y = -geom.Cos(l.Outer) * cone.X
		}
		b.lights[i] = lightBlock{l.Position.Vec4(l.Range), l.Direction.Vec4(float32(l.Kind)), l.Color.Vec4(0), cone}
		for k := l.FirstMap; k < l.FirstMap+l.Maps; k++ {
			// Cascades differ only by a scale and a shift across the light, so a pixel needs one matrix.
			m := &shot.Shadows[k]
			first := &shot.Shadows[l.FirstMap]
			scale := first.Texel / m.Texel
			shift := m.ViewProjection.Translation().AddScaled(first.ViewProjection.Translation(), -scale)
			b.toShadow[k] = m.ViewProjection
			b.shadowFit[k] = geom.V4(m.Texel, scale, shift.X, shift.Y)
		}
	}
}

// rays takes a point of clip space to a direction.
func rays(right, up, ahead geom.Vec3) geom.Mat4 {
	return geom.Mat4{right.X, right.Y, right.Z, 0, up.X, up.Y, up.Z, 12: ahead.X, ahead.Y, ahead.Z}
}

// materialBlock is the Material block of material.glsl.
type materialBlock struct {
	color                                       geom.Vec4
	emissive                                    geom.Vec3
	cutoff                                      float32
	metallic, roughness, normalScale, occlusion float32
	specular                                    geom.Vec3
	transmission                                float32
	absorption                                  geom.Vec4
	uvRows                                      [model3d.TextureSlots][2]geom.Vec4
	toMirror                                    geom.Mat4
	vertices, targets, _, _                     int32
}

func (b *materialBlock) set(s *frame.Solid) {
	m := &s.Material
	b.color = m.Color
	b.emissive = m.Emissive
	b.cutoff = m.Cutoff
	b.metallic = m.Metallic
	b.roughness = m.Roughness
	b.normalScale = m.NormalScale
	b.occlusion = m.Occlusion
	b.specular = m.Reflectance()
	b.transmission = m.Transmission
	b.absorption = m.Absorption.Vec4(0)
	for i := range m.Textures {
		t := &m.Textures[i].Transform
		b.uvRows[i] = [2]geom.Vec4{{X: t.X.X, Y: t.Y.X, Z: t.Origin.X}, {X: t.X.Y, Y: t.Y.Y, Z: t.Origin.Y}}
	}
	b.vertices = int32(len(s.Geometry.Positions))
	b.targets = int32(len(s.Geometry.Targets))
}
