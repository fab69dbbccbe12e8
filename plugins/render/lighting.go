package render

import (
	"cmp"
	"math"
	"slices"

	"github.com/ogkernel/ogkernel/internal/asset/model3d"
	"github.com/ogkernel/ogkernel/plugins/geom"
	"github.com/ogkernel/ogkernel/plugins/scene"
	"github.com/ogkernel/ogkernel/plugins/world"
)

// Limits on one shot. The lights nearest the camera are kept, and a light whose
// maps do not fit casts no shadow.
const (
	MaxLights     = 32
	MaxShadowMaps = 16 // three for a directional light, six for a point and one for a spot
)

// PlacedLight is a light in the world, with its defaults filled in.
type PlacedLight struct {
	Kind                scene.LightKind
	Position, Direction geom.Vec3
	Color               geom.Vec3 // linear, times its intensity
	Range               float32
	Inner, Outer        float32 // half-angles of a spot's cone, in radians
	// Its stretch of [Shot.Shadows]: cascades from the nearest, or the faces +X, -X, +Y, -Y, +Z, -Z.
	FirstMap, Maps int

	shadows bool
	layers  uint32
}

// ShadowMap is the depth of the solids as a light sees them.
type ShadowMap struct {
	Label          string // of its pass
	ViewProjection geom.Mat4
	Texel          float32 // its side in the world; in perspective, one unit from the light
	DrawList

	finer bool // the map before it is a finer cascade of the same light
}

func (b *Builder) gatherLights() {
	for e, l := range world.Reader[scene.Light](b.view).All() {
		if !l.Disabled {
			outer := geom.Radians(geom.Clamp(l.Angle, 0.1, 89))
			b.lights = appendLight(b.lights, PlacedLight{
				Kind: l.Kind, Color: linear(l.Color).Scale(l.Intensity), Range: l.Range,
				Inner: outer * (1 - l.Softness), Outer: outer, shadows: l.Shadows,
			}, b.place(e), b.layersOf(e))
		}
	}
}

// fixture converts a model's own light. Lux and candela become our unit over pi.
func fixture(l *model3d.Light) PlacedLight {
	kind := scene.LightKind(slices.Index(scene.LightKind(0).EnumNames(), l.Kind))
	return PlacedLight{Kind: kind, Color: l.Color.Scale(l.Intensity / math.Pi), Range: l.Range, Inner: l.Inner, Outer: l.Outer}
}

// faintest is the light at which one without a range ends.
const faintest = 1.0 / 512

func appendLight(lights []PlacedLight, l PlacedLight, place geom.Mat4, layers uint32) []PlacedLight {
	l.Position, l.Direction, l.layers = place.Translation(), place.Column(2).XYZ().Neg().Normalize(), layers
	if l.Kind == scene.LightDirectional {
		l.Range = cmp.Or(l.Range, 50)
	} else {
		l.Range = cmp.Or(l.Range, geom.Sqrt(max(l.Color.X, l.Color.Y, l.Color.Z)/faintest))
	}
	if l.Range > 0 {
		lights = append(lights, l)
	}
	return lights
}

// light chooses the lights that reach what a shot sees, and lays out their shadows.
func (b *Builder) light(shot *Shot) {
	eye := &shot.Eye
	shot.Lights, shot.Shadows = shot.Lights[:0], shot.Shadows[:0]
	if len(b.solids.placed) == 0 {
		return
	}
	sides := frustumOf(&eye.ViewProjection)
	for _, l := range b.lights {
		if l.layers&eye.Layers != 0 && (l.Kind == scene.LightDirectional || sides.touches(l.Position.Vec4(l.Range))) {
			shot.Lights = append(shot.Lights, l)
		}
	}
	distance := func(l *PlacedLight) float32 {
		if l.Kind == scene.LightDirectional {
			return -1
		}
		return l.Position.Dist(eye.Position())
	}
	slices.SortStableFunc(shot.Lights, func(l, m PlacedLight) int { return cmp.Compare(distance(&l), distance(&m)) })
	shot.Lights = shot.Lights[:min(len(shot.Lights), MaxLights)]
	for i := range shot.Lights {
		if l := &shot.Lights[i]; l.shadows {
			b.castShadows(shot, l)
		}
	}
}

// Cascades is how many shadow maps a directional light has. They share their direction and depth.
const Cascades = 3

// cascades are where each ends, as a share of the light's range.
var cascades = [Cascades]struct {
	label string
	end   float32
}{{"Cascade0", 0.14}, {"Cascade1", 0.4}, {"Cascade2", 1}}

var cubeFaces = []geom.Vec3{{X: 1}, {X: -1}, {Y: 1}, {Y: -1}, {Z: 1}, {Z: -1}}

// shadowMargin is the texels that filtering needs round what a map covers.
const shadowMargin = 4

func (b *Builder) castShadows(shot *Shot, l *PlacedLight) {
	maps := map[scene.LightKind]int{scene.LightDirectional: len(cascades), scene.LightPoint: len(cubeFaces), scene.LightSpot: 1}[l.Kind]
	if len(shot.Shadows)+maps > MaxShadowMaps {
		b.pastLimit("shadow maps", MaxShadowMaps)
		return
	}
	l.FirstMap, l.Maps = len(shot.Shadows), maps
	switch l.Kind {
	case scene.LightDirectional:
		b.castCascades(shot, l)
	case scene.LightSpot:
		b.castCone(shot, "SpotShadow", l, l.Direction, l.Outer)
	case scene.LightPoint:
		for _, face := range cubeFaces {
			b.castCone(shot, "PointShadow", l, face, math.Pi/4)
		}
	}
}

// facing is the view matrix of a light.
func facing(from, direction geom.Vec3) geom.Mat4 {
	up := geom.V3(0, 1, 0)
	if geom.Abs(direction.Y) > 0.99 {
		up = geom.V3(0, 0, 1)
	}
	return geom.LookAt(from, from.Add(direction), up)
}

func (b *Builder) castCone(shot *Shot, label string, l *PlacedLight, direction geom.Vec3, halfAngle float32) {
	size := float32(b.frame.Environment.ShadowSize)
	spread := geom.Tan(halfAngle) * size / (size - 2*shadowMargin)
	projection := geom.Perspective(2*geom.Atan2(spread, 1), 1, l.Range/500, l.Range)
	shot.addShadowMap(ShadowMap{Label: label, ViewProjection: projection.Mul(facing(l.Position, direction)), Texel: 2 * spread / size})
}

// castCascades fits each map round a sphere that holds a slice of the view. A sphere
// keeps its size as the camera turns, and is moved by whole texels, so edges stay still.
func (b *Builder) castCascades(shot *Shot, l *PlacedLight) {
	eye, size := &shot.Eye, float32(b.frame.Environment.ShadowSize)
	view := facing(geom.Vec3{}, l.Direction)
	nearest, furthest := float32(math.MaxFloat32), float32(-math.MaxFloat32) // of all solids, along the light
	for _, ball := range b.solids.balls {
		depth := ball.XYZ().Dot(l.Direction)
		if depth-ball.W < nearest {
			nearest = depth - ball.W
		}
		if depth+ball.W > furthest {
			furthest = depth + ball.W
		}
	}
	corner := geom.V2(1/eye.Projection[0], 1/eye.Projection[5]).Len() // from the axis; in perspective, at a depth of 1
	start := max(eye.Near, 0)
	for i, c := range cascades {
		end := max(min(l.Range, eye.Far)*c.end, start*1.01)
		middle, reach := (start+end)/2, corner
		if eye.Fov > 0 {
			middle, reach = min(middle*(1+corner*corner), end), corner*end
		}
		texel := 2 * geom.V2(end-middle, reach).Len() / (size - 2*shadowMargin)
		center, radius := view.Point(eye.Position().AddScaled(eye.Forward(), middle)), texel*size/2
		at := snap(center.XY(), texel)
		projection := geom.Ortho(at.X-radius, at.X+radius, at.Y-radius, at.Y+radius, nearest-1, furthest+1)
		shot.addShadowMap(ShadowMap{Label: c.label, ViewProjection: projection.Mul(view), Texel: texel, finer: i > 0})
		start = end
	}
}

func (s *Shot) addShadowMap(m ShadowMap) {
	s.Shadows = slices.Grow(s.Shadows, 1)[:len(s.Shadows)+1]
	slot := &s.Shadows[len(s.Shadows)-1]
	m.DrawList = slot.DrawList // an earlier frame's memory
	*slot = m
}
