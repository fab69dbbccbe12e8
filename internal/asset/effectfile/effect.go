// Package effectfile reads the TOML files that describe particle effects.
package effectfile

import (
	"errors"
	"io/fs"
	"slices"

	"github.com/ogkernel/ogkernel/internal/asset/tomlasset"
	"github.com/ogkernel/ogkernel/plugins/asset"
	"github.com/ogkernel/ogkernel/plugins/fault"
	"github.com/ogkernel/ogkernel/plugins/geom"
	"github.com/ogkernel/ogkernel/plugins/scene"
)

// maxParticles is the most that one emitter keeps alive.
const maxParticles = 100_000

const formatVersion = 1

// Effects loads effects by their paths.
var Effects = asset.NewLoader(Load)

// Effect is an emitter's file. Angles are degrees; docs/particles.md has the keys.
type Effect struct {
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
	Speed     Range
	Life      Range
	Scale     Range
	Angle     Range
	Spin      Range

	Gravity geom.Vec3
	Drag    float32
	Align   bool
	Size    Numbers
	Color   []Color

	blend scene.Blend
}

// Numbers is a list, or one number by itself.
type Numbers []float32

// UnmarshalTOML implements toml.Unmarshaler.
func (ns *Numbers) UnmarshalTOML(value any) error {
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
	notFinite := func(n float32) bool { return n-n != 0 }
	if len(list) == 0 || len(*ns) < len(list) || slices.ContainsFunc(*ns, notFinite) {
		return errors.New("want a number or a list of numbers")
	}
	return nil
}

// Range is a range that each particle draws its own value from.
type Range [2]float32

// UnmarshalTOML takes one number or two.
func (b *Range) UnmarshalTOML(value any) error {
	var ns Numbers
	if err := ns.UnmarshalTOML(value); err != nil || len(ns) > 2 {
		return errors.New("want a number or [least, most]")
	}
	*b = Range{slices.Min(ns), slices.Max(ns)}
	return nil
}

// Color is one stop of a particle's colour.
type Color geom.Color

// UnmarshalText reads "#rrggbbaa".
func (c *Color) UnmarshalText(text []byte) error {
	parsed, err := geom.ParseColor(string(text))
	*c = Color(parsed)
	return err
}

// Load reads an effect, and reports all of its faults at once. Its Image is then a path from the assets folder.
func Load(fsys fs.FS, name string) (*Effect, error) {
	fx := &Effect{
		Blend:     "alpha",
		Max:       1000,
		Direction: geom.V3(0, 1, 0),
		Life:      Range{1, 1},
		Scale:     Range{1, 1},
		Size:      Numbers{1},
	}
	file, err := tomlasset.Read(fsys, name, formatVersion, fx)
	if file == nil {
		return nil, err
	}
	errs := []error{err}
	require := func(ok bool, key, fix string, args ...any) {
		if !ok {
			bad := fault.New("emitter-bad-value", "%s cannot have this value", key).Fix(fix, args...)
			errs = append(errs, file.Locate(bad, key))
		}
	}
	blends := scene.BlendAdd.EnumNames()
	blend := slices.Index(blends, fx.Blend)
	require(blend >= 0, "blend", "%s", fault.Suggest(fx.Blend, blends))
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
	fx.blend = scene.Blend(blend)
	if len(fx.Color) == 0 {
		fx.Color = []Color{Color(geom.White())}
	}
	return fx, nil
}

// BlendMode is the mode that Blend names.
func (fx *Effect) BlendMode() scene.Blend { return fx.blend }

// stops finds the two of n evenly spaced values that a share of a life lies between.
func stops(n int, share float32) (from, to int, t float32) {
	at := share * float32(n-1)
	from = min(int(at), n-1)
	return from, min(from+1, n-1), at - float32(from)
}

// SizeAt is the size at a share of a life, from 0 to 1.
func (fx *Effect) SizeAt(share float32) float32 {
	from, to, t := stops(len(fx.Size), share)
	return geom.Lerp(fx.Size[from], fx.Size[to], t)
}

// ColorAt is the colour at a share of a life.
func (fx *Effect) ColorAt(share float32) [4]uint8 {
	from, to, t := stops(len(fx.Color), share)
	return geom.Color(fx.Color[from]).Lerp(geom.Color(fx.Color[to]), t).Bytes()
}
