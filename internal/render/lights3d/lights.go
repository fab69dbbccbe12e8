// Package lights3d chooses the lights that reach solids, and lays out their shadow maps.
package lights3d

import (
	"cmp"
	"math"
	"slices"

	"github.com/ogkernel/ogkernel/internal/asset/model3d"
	"github.com/ogkernel/ogkernel/internal/render/cameras"
	"github.com/ogkernel/ogkernel/internal/render/canvas"
	"github.com/ogkernel/ogkernel/internal/render/frame"
	"github.com/ogkernel/ogkernel/internal/render/source"
	"github.com/ogkernel/ogkernel/internal/world"
	"github.com/ogkernel/ogkernel/plugins/geom"
	"github.com/ogkernel/ogkernel/plugins/scene"
)

// Lights is the lights of a frame.
type Lights struct {
	src   *source.Source
	all   []frame.PlacedLight
	balls []geom.Vec4 // round each solid
}

// Gather places the entities' lights after those of models, among solids that lie within some balls.
func (ls *Lights) Gather(src *source.Source, ofModels []frame.PlacedLight, balls []geom.Vec4) {
	ls.src = src
	ls.all = append(ls.all[:0], ofModels...)
	ls.balls = balls
	for e, l := range world.Reader[scene.Light](src.View).All() {
		if !l.Disabled {
			outer := geom.Radians(geom.Clamp(l.Angle, 0.1, 89))
			ls.all = Append(ls.all, frame.PlacedLight{
				Kind: l.Kind, Color: frame.Linear(l.Color).Scale(l.Intensity), Range: l.Range,
				Inner: outer * (1 - l.Softness), Outer: outer, Shadows: l.Shadows,
			}, src.Place(e), src.LayersOf(e))
		}
	}
}

// OfModel converts a model's own light, given the intensity in its file that is 1 to us.
func OfModel(l *model3d.Light, unit float32) frame.PlacedLight {
	return frame.PlacedLight{
		Kind:  scene.LightKind(slices.Index(scene.LightKind(0).EnumNames(), l.Kind)),
		Color: l.Color.Scale(l.Intensity / unit),
		Range: l.Range,
		Inner: l.Inner,
		Outer: l.Outer,
	}
}

// faintest is the light at which one without a range ends.
const faintest = 1.0 / 512

// Append adds a light at a place, unless it reaches nowhere.
func Append(lights []frame.PlacedLight, l frame.PlacedLight, place geom.Mat4, layers uint32) []frame.PlacedLight {
	l.Position = place.Translation()
	l.Direction = place.Column(2).XYZ().Neg().Normalize()
	l.Layers = layers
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

// Choose chooses the lights that reach what a shot sees, and lays out their shadows.
func (ls *Lights) Choose(shot *frame.Shot) {
	eye := &shot.Eye
	shot.Lights = shot.Lights[:0]
	shot.Shadows = shot.Shadows[:0]
	if len(ls.balls) == 0 {
		return
	}
	sides := cameras.FrustumOf(&eye.ViewProjection)
	for _, l := range ls.all {
		if l.Layers&eye.Layers != 0 && (l.Kind == scene.LightDirectional || sides.Touches(l.Position.Vec4(l.Range))) {
			shot.Lights = append(shot.Lights, l)
		}
	}
	distance := func(l *frame.PlacedLight) float32 {
		if l.Kind == scene.LightDirectional {
			return -1
		}
		return l.Position.Dist(eye.Position())
	}
	slices.SortStableFunc(shot.Lights, func(l, m frame.PlacedLight) int {
		return cmp.Compare(distance(&l), distance(&m))
	})
	shot.Lights = shot.Lights[:min(len(shot.Lights), frame.MaxLights)]
	for i := range shot.Lights {
		if l := &shot.Lights[i]; l.Shadows {
			ls.castShadows(shot, l)
		}
	}
}

// cascades are where each ends, as a share of the light's range.
var cascades = [frame.Cascades]struct {
	label string
	end   float32
}{{"Cascade0", 0.14}, {"Cascade1", 0.4}, {"Cascade2", 1}}

var cubeFaces = []geom.Vec3{{X: 1}, {X: -1}, {Y: 1}, {Y: -1}, {Z: 1}, {Z: -1}}

// mapsOf is how many shadow maps each kind of light has.
var mapsOf = map[scene.LightKind]int{
	scene.LightDirectional: len(cascades),
	scene.LightPoint:       len(cubeFaces),
	scene.LightSpot:        1,
}

// shadowMargin is the texels that filtering needs round what a map covers.
const shadowMargin = 4

func (ls *Lights) castShadows(shot *frame.Shot, l *frame.PlacedLight) {
	maps := mapsOf[l.Kind]
	if len(shot.Shadows)+maps > frame.MaxShadowMaps {
		ls.src.Assets.PastLimit("shadow maps", frame.MaxShadowMaps)
		return
	}
	l.FirstMap = len(shot.Shadows)
	l.Maps = maps
	switch l.Kind {
	case scene.LightDirectional:
		ls.castCascades(shot, l)
	case scene.LightSpot:
		ls.castCone(shot, "SpotShadow", l, l.Direction, l.Outer)
	case scene.LightPoint:
		for _, face := range cubeFaces {
			ls.castCone(shot, "PointShadow", l, face, math.Pi/4)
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

func (ls *Lights) castCone(
	shot *frame.Shot, label string, l *frame.PlacedLight, direction geom.Vec3, halfAngle float32,
) {
	size := float32(ls.src.Frame.Environment.ShadowSize)
	spread := geom.Tan(halfAngle) * size / (size - 2*shadowMargin)
	projection := geom.Perspective(2*geom.Atan2(spread, 1), 1, l.Range/500, l.Range)
	addShadowMap(shot, frame.ShadowMap{
		Label:          label,
		ViewProjection: projection.Mul(facing(l.Position, direction)),
		Texel:          2 * spread / size,
	})
}

// castCascades fits each map round a sphere that holds a slice of the view. A sphere
// keeps its size as the camera turns, and is moved by whole texels, so edges stay still.
func (ls *Lights) castCascades(shot *frame.Shot, l *frame.PlacedLight) {
	eye := &shot.Eye
	size := float32(ls.src.Frame.Environment.ShadowSize)
	view := facing(geom.Vec3{}, l.Direction)
	nearest := float32(math.MaxFloat32)
	furthest := float32(-math.MaxFloat32) // of all solids, along the light
	for _, ball := range ls.balls {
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
		middle := (start + end) / 2
		reach := corner
		if eye.Fov > 0 {
			middle = min(middle*(1+corner*corner), end)
			reach = corner * end
		}
		texel := 2 * geom.V2(end-middle, reach).Len() / (size - 2*shadowMargin)
		center := view.Point(eye.Position().AddScaled(eye.Forward(), middle))
		radius := texel * size / 2
		at := canvas.Snap(center.XY(), texel)
		projection := geom.Ortho(at.X-radius, at.X+radius, at.Y-radius, at.Y+radius, nearest-1, furthest+1)
		addShadowMap(shot, frame.ShadowMap{
			Label:          c.label,
			ViewProjection: projection.Mul(view),
			Texel:          texel,
			Finer:          i > 0,
		})
		start = end
	}
}

func addShadowMap(s *frame.Shot, m frame.ShadowMap) {
	s.Shadows = slices.Grow(s.Shadows, 1)[:len(s.Shadows)+1]
	slot := &s.Shadows[len(s.Shadows)-1]
	m.DrawList = slot.DrawList // an earlier frame's memory
	*slot = m
}
