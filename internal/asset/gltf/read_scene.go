package gltf

import (
	"cmp"
	"math"
	"slices"

	"github.com/ogkernel/ogkernel/internal/asset/model3d"
	"github.com/ogkernel/ogkernel/plugins/geom"
)

func (r *reader) readSkins() {
	for i, j := range r.Skins {
		where := place("skins", i)
		for _, joint := range j.Joints {
			r.has(where+".joints", "nodes", joint, len(r.Nodes))
		}
		skin := model3d.Skin{Joints: j.Joints}
		if j.InverseBind == nil {
			skin.InverseBind = slices.Repeat([]geom.Mat4{geom.Mat4Identity()}, len(j.Joints))
		} else {
			skin.InverseBind = vectors[geom.Mat4](r.source, where, *j.InverseBind)
		}
		if count := len(skin.InverseBind); count > 0 && count < len(j.Joints) {
			r.fail("gltf-bad-accessor", "%s has %d inverse bind matrices for %d joints", where, count, len(j.Joints))
		}
		r.model.Skins = append(r.model.Skins, skin)
	}
}

func (r *reader) readCameras() {
	for i, j := range r.Cameras {
		lens := cmp.Or(j.Perspective, j.Orthographic)
		if lens == nil {
			r.fail("gltf-invalid", "cameras[%d] is neither perspective nor orthographic", i)
			continue
		}
		r.model.Cameras = append(r.model.Cameras, model3d.Camera{
			Name:   j.Name,
			Fov:    geom.Degrees(lens.YFov),
			Height: 2 * lens.YMag,
			Near:   lens.ZNear,
			Far:    lens.ZFar,
		})
	}
}

func (r *reader) readLights() {
	for i, j := range r.Extensions.Punctual.Lights {
		if !slices.Contains([]string{"directional", "point", "spot"}, j.Type) {
			r.fail("gltf-invalid", "lights[%d] has the unknown type %q", i, j.Type)
		}
		r.model.Lights = append(r.model.Lights, model3d.Light{
			Name:      j.Name,
			Kind:      j.Type,
			Color:     vec3(valueOr(j.Color, [3]float32{1, 1, 1})),
			Intensity: valueOr(j.Intensity, 1),
			Range:     j.Range,
			Inner:     j.Spot.InnerConeAngle,
			Outer:     valueOr(j.Spot.OuterConeAngle, math.Pi/4),
		})
	}
}
