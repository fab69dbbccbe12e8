package gltf

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/ogkernel/ogkernel/internal/asset/draco"
	"github.com/ogkernel/ogkernel/plugins/geom"
)

// attributeList reads named lists that must all be equally long: those of a primitive, of a morph target, or of a
// node's instances.
type attributeList struct {
	*source
	where     string
	accessors map[string]int
	count     int // of elements in each; 0 until one has been read

	draco    *draco.Mesh // if it is not nil, it stands in for the accessors that dracoIDs names
	dracoIDs map[string]int
}

// attribute returns the named attribute, or nil if it is absent or at fault.
func attribute[V any](l *attributeList, name string) []V {
	index, present := l.accessors[name]
	if !present {
		return nil
	}
	var values []V
	if id, compressed := l.dracoIDs[name]; compressed {
		values = cast[V](l.fromDraco(name, id, widthOf[V]()))
	} else {
		values = vectors[V](l.source, l.where+"."+name, index)
	}
	if values == nil {
		return nil
	}
	l.count = cmp.Or(l.count, len(values))
	if len(values) != l.count {
		l.fail("gltf-bad-accessor", "%s has %d of %s, and %d of the others", l.where, len(values), name, l.count)
		return nil
	}
	return values
}

// openDraco decodes a primitive's compressed vertices and indices.
func (l *attributeList) openDraco(j *dracoJSON) bool {
	data, _, ok := l.view(l.where, j.BufferView, 0)
	if !ok {
		return false
	}
	mesh, err := draco.Decode(data, maxValues-l.values)
	switch {
	case errors.Is(err, draco.ErrTooLarge):
		l.tooLarge(l.where)
	case err != nil:
		l.fail("gltf-compression", "%s cannot be decoded as Draco: %v", l.where, err)
	}
	l.draco = mesh
	l.dracoIDs = j.Attributes
	return err == nil && l.spend(l.where, len(mesh.Indices), 1)
}

// fromDraco returns a decoded attribute as its accessor describes it, or nil.
func (l *attributeList) fromDraco(name string, id, width int) []float32 {
	where := l.where + "." + name
	index := l.accessors[name]
	if !l.has(where, "accessors", index, len(l.Accessors)) {
		return nil
	}
	decoded := l.draco.Attributes[id]
	if decoded.Width != width || len(decoded.Values) == 0 {
		l.fail("gltf-compression", "%s has no %d numbers a vertex in the Draco data", where, width)
		return nil
	}
	if !l.spend(where, len(decoded.Values), 1) {
		return nil
	}
	a := &l.Accessors[index]
	values := slices.Clone(decoded.Values)
	for i, value := range values {
		if !l.finite(where, float64(value), i/width) {
			return nil
		}
		if decoded.Integer && a.Normalized {
			values[i] = float32(normalize(float64(value), a.Component))
		}
	}
	return values
}

// colors returns COLOR_0, which may have no alpha.
func (l *attributeList) colors() []geom.Vec4 {
	index, present := l.accessors["COLOR_0"]
	if !present || index < 0 || index >= len(l.Accessors) || l.Accessors[index].Type != "VEC3" {
		return attribute[geom.Vec4](l, "COLOR_0")
	}
	var colors []geom.Vec4
	for _, c := range attribute[geom.Vec3](l, "COLOR_0") {
		colors = append(colors, c.Vec4(1))
	}
	return colors
}

// skin returns the four joints that move each vertex most, with weights that sum to 1.
func (l *attributeList) skin() (joints [][4]uint16, weights [][4]float32) {
	for set := 0; ; set++ {
		setJoints := attribute[[4]float32](l, fmt.Sprint("JOINTS_", set))
		setWeights := attribute[[4]float32](l, fmt.Sprint("WEIGHTS_", set))
		if setJoints == nil || setWeights == nil || !l.spend(l.where, l.count, 1) {
			break
		}
		if set == 0 {
			joints = make([][4]uint16, l.count)
			weights = make([][4]float32, l.count)
		}
		for i := range joints {
			// Exporters leave rubbish in joints that have no weight, and those replace nothing here.
			for k, weight := range setWeights[i] {
				lightest := slices.Index(weights[i][:], slices.Min(weights[i][:]))
				if weight > weights[i][lightest] {
					weights[i][lightest] = weight
					joints[i][lightest] = uint16(geom.Clamp(setJoints[i][k], 0, math.MaxUint16))
				}
			}
		}
	}
	for i := range weights {
		weights[i] = summingToOne(weights[i])
	}
	return joints, weights
}

func summingToOne(w [4]float32) [4]float32 {
	sum := w[0] + w[1] + w[2] + w[3]
	if sum == 0 {
		return [4]float32{1}
	}
	return [4]float32{w[0] / sum, w[1] / sum, w[2] / sum, w[3] / sum}
}

// indices returns a primitive's indices, which without an accessor count through its vertices.
func (l *attributeList) indices(accessor *int) []uint32 {
	var indices []uint32
	switch {
	case l.draco != nil:
		indices = l.draco.Indices
	case accessor != nil:
		indices = numbers[uint32](l.source, l.where+".indices", *accessor, 1)
	default:
		for i := range l.count {
			indices = append(indices, uint32(i))
		}
	}
	if len(indices) == 0 || !l.has(l.where+".indices", "vertices", int(slices.Max(indices)), l.count) {
		return nil
	}
	return indices
}
