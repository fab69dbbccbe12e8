// Package field reads and writes numeric fields by path, for tweens and timelines.
package field

import (
	"strings"

	"github.com/ogkernel/ogkernel/internal/world"
	"github.com/ogkernel/ogkernel/plugins/fault"
	"github.com/ogkernel/ogkernel/plugins/geom"
)

// Numbers is the value of a number, a vector or a colour; unused parts are 0.
type Numbers [4]float64

// Lerp is n at t = 0, and exactly to at t = 1.
func (n Numbers) Lerp(to Numbers, t float32) Numbers {
	if t == 1 {
		return to
	}
	for i := range n {
		n[i] = geom.Lerp(n[i], to[i], float64(t))
	}
	return n
}

// angle is a field that a Transform does not store: its 2D rotation, in radians.
// Unlike a quaternion it can be taken through more than half a turn.
const angle = "og.Transform.angle"

// Ref is a field. It lives as long as a pointer into the world.
type Ref struct {
	world.Value
	angle, rotation bool
}

// Type is the component or resource that a path such as "og.Sprite.color.a" starts with.
func Type(w *world.World, path string) (*world.Type, error) {
	if t, _ := world.Reflect(w).Schema().Split(path); t != nil && t.Role != world.RoleEvent {
		return t, nil
	}
	name := path
	if dot := strings.LastIndexByte(path, '.'); dot > 0 {
		name = path[:dot]
	}
	return nil, fault.New("field-unknown", "%q does not start with a component or a resource", path).
		Fix("%s",
			fault.Suggest(name, append(world.Reflect(w).Schema().Names(world.RoleComponent),
				world.Reflect(w).Schema().Names(world.RoleResource)...)))
}

// Find is the field at a path of an entity's component, or of a resource.
func Find(w *world.World, e world.Entity, path string) (Ref, error) {
	t, err := Type(w, path)
	if err != nil {
		return Ref{}, err
	}
	if t.Role == world.RoleResource {
		return within(world.Reflect(w).Resource(t), t, path)
	}
	if whole := world.Reflect(w).Value(e, t); whole.Valid() {
		return within(whole, t, path)
	}
	return Ref{}, fault.New("field-missing", "entity %s has no %s", w.ID(e), t.Name).
		Fix("add the component, or name another entity")
}

// Blank is the field at a path of a value that is not in the world, for checking the path.
func Blank(w *world.World, path string) (Ref, error) {
	t, err := Type(w, path)
	if err != nil {
		return Ref{}, err
	}
	return within(world.Reflect(w).Draft(t), t, path)
}

func within(whole world.Value, t *world.Type, path string) (ref Ref, err error) {
	ref = Ref{angle: path == angle, rotation: path == "og.Transform.rotation"}
	rest := strings.TrimPrefix(path[len(t.Name):], ".")
	if ref.angle {
		rest = "rotation"
	}
	ref.Value, err = whole.At(rest)
	return ref, err
}

// Parts is how many numbers the field holds; 0 if it is of another kind.
func (r Ref) Parts() int {
	switch kind := r.Field.Kind; {
	case r.angle, kind == world.KindFloat, kind == world.KindInt, kind == world.KindUint:
		return 1
	case kind == world.KindVector:
		return r.Len()
	}
	return 0
}

// Numbers reads the field.
func (r Ref) Numbers() (n Numbers) {
	if r.Field.Kind != world.KindVector {
		return Numbers{r.Float()}
	}
	for i := range r.Len() {
		n[i] = r.Index(i).Float()
	}
	if r.angle {
		return Numbers{float64(n.quat().AngleZ())}
	}
	if r.rotation {
		return fromQuat(n.quat().Normalize())
	}
	return n
}

// Blend writes the first parts of the field with a value between two others.
func (r Ref) Blend(from, to Numbers, t float32, parts int) {
	n := from.Lerp(to, t)
	switch {
	case r.angle:
		n = fromQuat(geom.QuatZ(float32(n[0])))
		parts = 4
	case r.rotation:
		n = fromQuat(from.quat().Slerp(to.quat(), t))
		parts = 4
	case r.Field.Kind != world.KindVector:
		r.SetFloat(n[0])
		return
	}
	for i := range parts {
		r.Index(i).SetFloat(n[i])
	}
}

func (n Numbers) quat() geom.Quat {
	return geom.Quat{X: float32(n[0]), Y: float32(n[1]), Z: float32(n[2]), W: float32(n[3])}
}

func fromQuat(q geom.Quat) Numbers {
	return Numbers{float64(q.X), float64(q.Y), float64(q.Z), float64(q.W)}
}
