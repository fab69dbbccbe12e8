package idpass

import (
	"image"
	"math"
	"slices"

	"github.com/ogkernel/ogkernel/internal/asset/model3d"
	"github.com/ogkernel/ogkernel/internal/render/frame"
	"github.com/ogkernel/ogkernel/internal/render/solids"
	"github.com/ogkernel/ogkernel/plugins/geom"
	"github.com/ogkernel/ogkernel/plugins/scene"
)

// meshRaster plots one instance's triangles. It works in homogeneous coordinates,
// as the quads do, so a triangle that reaches behind the eye needs no clipping.
type meshRaster struct {
	positions []geom.Vec3
	corners   []homogeneous
	depths    []float64

	solid  *frame.Solid
	alpha  float32      // of the material and the instance
	cutoff float32      // what is fainter is a hole
	holes  *image.NRGBA // the texture whose alpha counts, or nil
}

// PlotSolids plots a shot's solids in the id pass.
func (p *Pass) PlotSolids(f *frame.Frame, shot *frame.Shot, all *solids.Scene) {
	r := &p.mesh
	for _, i := range shot.Seen {
		entity, solid, at, ball := all.At(int(i))
		if solid.Geometry.Topology != model3d.Triangles || p.misses(ball) {
			continue
		}
		var joints []geom.Mat4
		if solid.Skinned {
			joints = f.Joints[int(at.FirstJoint):]
		}
		r.positions = solid.Geometry.Deform(r.positions[:0], f.Weights[int(at.FirstWeight):], joints)
		r.project(&shot.Eye, at)
		r.choose(solid, at)
		p.begin(entity)
		for triangle := range slices.Chunk(solid.Geometry.Indices, 3) {
			r.plot(p, [3]uint32(triangle))
		}
	}
}

// misses reports whether a pass of one sample passes a ball by.
func (p *Pass) misses(ball geom.Vec4) bool {
	if len(p.samples) != 1 {
		return false
	}
	x, y := p.at(0, 0)
	origin, direction := p.eye.Ray(geom.V2(float32(x), float32(y)))
	return ball.XYZ().Sub(origin).Cross(direction.Normalize()).Len() > ball.W*1.01
}

func (r *meshRaster) project(eye *scene.Eye, at *frame.Instance) {
	halfWidth := float64(eye.Surface.X) / 2
	halfHeight := float64(eye.Surface.Y) / 2
	back := eye.View.Row(2)
	r.corners, r.depths = r.corners[:0], r.depths[:0]
	for _, p := range r.positions {
		local := p.Vec4(1)
		inWorld := geom.V4(at.Rows[0].Dot(local), at.Rows[1].Dot(local), at.Rows[2].Dot(local), 1)
		c := eye.ViewProjection.MulVec4(inWorld)
		r.corners = append(r.corners, homogeneous{
			float64(c.W+c.X) * halfWidth, float64(c.W-c.Y) * halfHeight, float64(c.Z), float64(c.W),
		})
		r.depths = append(r.depths, float64(-back.Dot(inWorld)))
	}
}

// choose works out where a solid has holes.
func (r *meshRaster) choose(solid *frame.Solid, at *frame.Instance) {
	m := &solid.Material
	r.solid = solid
	r.alpha = m.Color.W * at.Color.W
	r.cutoff = 0
	r.holes = nil
	if solid.Faded && at.Color.W < minOpacity/255.0 {
		r.alpha, r.cutoff = 0, 1
		return
	}
	if m.Alpha == model3d.Opaque {
		return
	}
	r.cutoff = m.Cutoff
	if solid.Faded { // its holes are cut before it fades
		r.cutoff *= at.Color.W
	}
	if m.Alpha == model3d.Blend {
		r.cutoff = minOpacity / 255.0
	}
	if solid.Texture != nil {
		r.holes = solid.Texture.Pixels
	} else if texture := m.Textures[model3d.ColorTexture].Image; texture != nil {
		r.holes, _ = texture.Pixels() // a broken one is drawn whole, and the renderer reports it
	}
}

func (r *meshRaster) plot(p *Pass, index [3]uint32) {
	a := r.corners[index[0]]
	b := r.corners[index[1]]
	c := r.corners[index[2]]
	samples := image.Rectangle{Max: p.size}
	switch {
	case a.z < -a.w && b.z < -b.w && c.z < -c.w:
		return
	case min(a.w, b.w, c.w) > 0:
		ax := a.x / a.w
		ay := a.y / a.w
		bx := b.x / b.w
		by := b.y / b.w
		cx := c.x / c.w
		cy := c.y / c.w
		samples = p.within(min(ax, bx, cx), min(ay, by, cy), max(ax, bx, cx), max(ay, by, cy))
		if samples.Empty() {
			return
		}
	}
	edges := [3][3]float64{b.cross(c), c.cross(a), a.cross(b)}
	det := edges[0][0]*a.x + edges[0][1]*a.y + edges[0][2]*a.w // negative from the front, as Y runs down
	if det == 0 || (det > 0) != r.solid.Mirrored && !r.solid.Material.DoubleSided {
		return
	}
	for j := samples.Min.Y; j < samples.Max.Y; j++ {
		for i := samples.Min.X; i < samples.Max.X; i++ {
			x, y := p.at(i, j)
			var share [3]float64 // of each corner, over w
			for k, e := range edges {
				share[k] = (e[0]*x + e[1]*y + e[2]) / det
			}
			if !(min(share[0], share[1], share[2]) >= 0) || math.Abs(share[0]*a.z+share[1]*b.z+share[2]*c.z) > 1 {
				continue
			}
			w := 1 / (share[0] + share[1] + share[2])
			depth := 0.0
			for k := range share {
				share[k] *= w
				depth += share[k] * r.depths[index[k]]
			}
			if r.cutoff == 0 || r.alphaAt(index, share) >= r.cutoff {
				p.plot(i, j, float32(depth))
			}
		}
	}
}

func (r *meshRaster) alphaAt(index [3]uint32, share [3]float64) float32 {
	g := r.solid.Geometry
	texture := &r.solid.Material.Textures[model3d.ColorTexture]
	uvs := g.UVs[texture.UVSet]
	var uv geom.Vec2
	alpha := r.alpha
	for k, vertex := range index {
		if uvs != nil {
			uv = uv.AddScaled(uvs[vertex], float32(share[k]))
		}
		if g.Colors != nil {
			alpha -= r.alpha * (1 - g.Colors[vertex].W) * float32(share[k])
		}
	}
	if r.holes == nil {
		return alpha
	}
	uv = texture.Transform.Point(uv)
	x := texelOf(uv.X, texture.Sampler.WrapU, r.holes.Rect.Dx())
	y := texelOf(uv.Y, texture.Sampler.WrapV, r.holes.Rect.Dy())
	return alpha * float32(r.holes.Pix[y*r.holes.Stride+4*x+3]) / 255
}

func texelOf(at float32, wrap model3d.Wrap, size int) int {
	switch wrap {
	case model3d.Repeat:
		at = geom.Wrap(at, 1)
	case model3d.Mirror:
		at = 1 - geom.Abs(geom.Wrap(at, 2)-1)
	}
	return geom.Clamp(geom.FloorInt(at*float32(size)), 0, size-1)
}
