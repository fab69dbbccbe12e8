package lights2d

import (
	"cmp"
	"slices"

	"github.com/ogkernel/ogkernel/internal/render/frame"
	"github.com/ogkernel/ogkernel/plugins/geom"
)

const (
	sectors     = 16 // of a light
	sectorAngle = geom.Tau / sectors
	allSectors  = 1<<sectors - 1

	// maxEdges is the most edges that shade one sector. The nearest are kept.
	maxEdges = 1024
)

// spokes are the corners of a fan that holds the unit circle.
var spokes = func() (corners [sectors]geom.Vec2) {
	for i := range corners {
		corners[i] = geom.Direction(sectorAngle * float32(i)).Scale(1 / geom.Cos(sectorAngle/2))
	}
	return corners
}()

// fan cuts lights into sectors, and deals them their edges.
type fan struct {
	sectors []frame.Sector
	edges   []frame.Edge

	near     []frame.Edge
	shading  []shadingEdge
	darkFrom [sectors]float32 // the distance past which a sector is wholly in shadow
}

type shadingEdge struct {
	frame.Edge
	distance float32
	sectors  uint32 // that it may shade, as bits
}

func (f *fan) add(l *light, all *occluders, pixel float32) {
	f.shading = f.shading[:0]
	for i := range f.darkFrom {
		f.darkFrom[i] = l.reach
	}
	if l.shadows {
		f.near = all.appendNear(f.near[:0], l.sector.Center, l.bounds())
		for _, edge := range f.near {
			f.consider(edge, l.reach, l.sector.Lamp+pixel)
		}
		slices.SortFunc(f.shading, func(a, b shadingEdge) int { return cmp.Compare(a.distance, b.distance) })
	}
	lit := touched(l.facing-l.cone, l.facing+l.cone)
	for i := range sectors {
		if lit&(1<<i) == 0 {
			continue
		}
		s := l.sector
		s.Right = spokes[i].Scale(l.reach)
		s.Left = spokes[(i+1)%sectors].Scale(l.reach)
		first := len(f.edges)
		for _, e := range f.shading {
			if e.distance > f.darkFrom[i] || len(f.edges) == first+maxEdges {
				break
			}
			if e.sectors&(1<<i) != 0 {
				f.edges = append(f.edges, e.Edge)
			}
		}
		s.FirstEdge = float32(first)
		s.Edges = float32(len(f.edges) - first)
		f.sectors = append(f.sectors, s)
	}
}

// consider lists an edge if it can hide any of a lamp of some radius from a point within reach.
func (f *fan) consider(e frame.Edge, reach, lamp float32) {
	along := e.B.Sub(e.A)
	behind := e.A.Cross(e.B) / along.Len() // how far the lamp's centre is on the occluder's side
	distance := e.A.AddScaled(along, geom.Clamp(-e.A.Dot(along)/along.LenSq(), 0, 1)).Len()
	if !(behind > -lamp && distance < reach) {
		return
	}
	if distance <= lamp {
		f.shading = append(f.shading, shadingEdge{e, distance, allSectors})
		return
	}
	from := e.A.Angle()
	to := from + geom.WrapAngle(e.B.Angle()-from)
	blur := geom.Asin(lamp / distance)
	f.shading = append(f.shading, shadingEdge{e, distance, touched(min(from, to)-blur, max(from, to)+blur)})
	if behind <= lamp {
		return
	}
	for i := geom.CeilInt((from + blur) / sectorAngle); i < geom.FloorInt((to-blur)/sectorAngle); i++ {
		dark := &f.darkFrom[i&(sectors-1)]
		*dark = min(*dark, max(e.A.Len(), e.B.Len()))
	}
}

// touched is the sectors that some angles pass through, as bits.
func touched(from, to float32) (bits uint32) {
	first := geom.FloorInt(from / sectorAngle)
	for i := first; i <= min(geom.FloorInt(to/sectorAngle), first+sectors); i++ {
		bits |= 1 << (i & (sectors - 1))
	}
	return bits
}
