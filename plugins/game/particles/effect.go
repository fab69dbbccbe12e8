package particles

import (
	"errors"
	"io/fs"
	"slices"

	"github.com/ogkernel/ogkernel/plugins/asset"
	"github.com/ogkernel/ogkernel/plugins/fault"
	"github.com/ogkernel/ogkernel/plugins/geom"
	"github.com/ogkernel/ogkernel/plugins/scene"
)

// maxParticles is the most that one emitter keeps alive.
const maxParticles = 100_000

const effectVersion = 1

var effects = asset.NewLoader(loadEffect)

// effect is an emitter's file. Angles are degrees; docs/particles.md has the keys.
type effect struct {
	Image  string
	Source scene.Region
	Blend  string
	Smooth bool
	Layer  int16

	Rate     float32
	Burst    int
	Duration float32
	Max      int

	Area      geom.Vec3
	Radius    float32
	Direction geom.Vec3
	Spread    float32
	Cone      bool
	Speed     between
	Life      between
	Scale     between
	Angle     between
	Spin      between

	Gravity geom.Vec3
	Drag    float32
	Align   bool
	Size    numbers
	Color   []color

	blend scene.Blend
}

// numbers is a list, or one number by itself.
type numbers []float32

// UnmarshalTOML implements toml.Unmarshaler.
func (ns *numbers) UnmarshalTOML(value any) error {
	list, ok := value.([]any)
	if !ok {
		list = []any{value}
	}
	*ns = nil
	for _, item := range list {
		switch n := item.(type) {
		case int64:
			*ns = append(*ns, float32(n))
		case float64:
			*ns = append(*ns, float32(n))
		}
	}
	if len(list) == 0 || len(*ns) < len(list) || slices.ContainsFunc(*ns, func(n float32) bool { return n-n != 0 }) {
		return errors.New("want a number or a list of numbers")
	}
	return nil
}

// between is a range that each particle draws its own value from.
type between [2]float32

// UnmarshalTOML takes one number or two.
func (b *between) UnmarshalTOML(value any) error {
	var ns numbers
	if err := ns.UnmarshalTOML(value); err != nil || len(ns) > 2 {
		return errors.New("want a number or [least, most]")
	}
	*b = between{slices.Min(ns), slices.Max(ns)}
	return nil
}

type color geom.Color

// UnmarshalText reads "#rrggbbaa".
func (c *color) UnmarshalText(text []byte) error {
	parsed, err := geom.ParseColor(string(text))
	*c = color(parsed)
	return err
}

// Check reads an emitter's file, for tools, and returns the picture that it names, if any.
func Check(fsys fs.FS, path string) (image string, err error) {
	fx, err := loadEffect(fsys, path)
	if err != nil {
		return "", err
	}
	return fx.Image, nil
}

func loadEffect(fsys fs.FS, name string) (*effect, error) {
	fx := &effect{Blend: "alpha", Max: 1000, Direction: geom.V3(0, 1, 0), Life: between{1, 1}, Scale: between{1, 1}, Size: numbers{1}}
	file, err := asset.ReadTOML(fsys, name, effectVersion, fx)
	if file == nil {
		return nil, err
	}
	errs := []error{err}
	require := func(ok bool, key, fix string, args ...any) {
		if !ok {
			errs = append(errs, file.Locate(fault.New("emitter-bad-value", "%s cannot have this value", key).Fix(fix, args...), key))
		}
	}
	blend := slices.Index(fx.blend.EnumNames(), fx.Blend)
	require(blend >= 0, "blend", "%s", fault.Suggest(fx.Blend, fx.blend.EnumNames()))
	require(fx.Max >= 1 && fx.Max <= maxParticles, "max", "use 1 to %d", maxParticles)
	require(fx.Burst >= 0 && fx.Burst <= fx.Max, "burst", "use 0 to max, which is %d", fx.Max)
	require(fx.Rate >= 0 && fx.Rate <= 1e6, "rate", "use 0 to 1000000 particles a second")
	require(fx.Life[0] > 0, "life", "use more than 0 seconds")
	require(fx.Drag >= 0, "drag", "use 0 or more")
	require(fx.Duration >= 0, "duration", "use 0, for no end, or more")
	if fx.Image != "" {
		fx.Image, err = asset.Resolve(name, fx.Image)
		errs = append(errs, err)
	}
	if err := errors.Join(errs...); err != nil {
		return nil, err
	}
	if fx.blend = scene.Blend(blend); len(fx.Color) == 0 {
		fx.Color = []color{color(geom.White())}
	}
	return fx, nil
}

// stops finds the two of n evenly spaced values that a share of a life lies between.
func stops(n int, share float32) (from, to int, t float32) {
	at := share * float32(n-1)
	from = min(int(at), n-1)
	return from, min(from+1, n-1), at - float32(from)
}

func (fx *effect) sizeAt(share float32) float32 {
	from, to, t := stops(len(fx.Size), share)
	return geom.Lerp(fx.Size[from], fx.Size[to], t)
}

func (fx *effect) colorAt(share float32) [4]uint8 {
	from, to, t := stops(len(fx.Color), share)
	return geom.Color(fx.Color[from]).Lerp(geom.Color(fx.Color[to]), t).Bytes()
}
