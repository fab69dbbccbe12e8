package dragonbones

import (
	"bytes"
	"encoding/json"
	"math"
	"slices"
	"strconv"

	"github.com/ogkernel/ogkernel/plugins/geom"
)

// The raw types mirror the files.

// flag is a boolean that may be absent. As in the runtimes, it may be written as a string or a number.
type flag struct{ set, value bool }

// UnmarshalJSON takes any value.
func (f *flag) UnmarshalJSON(data []byte) error {
	text := string(bytes.Trim(data, `"`))
	f.set = true
	f.value = !slices.Contains([]string{"false", "0", "", "NaN", "null", "undefined"}, text)
	return nil
}

func (f flag) or(fallback bool) bool { return f.value || !f.set && fallback }

// number may be absent, or be written as a string. Null and "NaN" count as absent.
type number struct {
	set   bool
	value float32
}

// UnmarshalJSON takes any value.
func (n *number) UnmarshalJSON(data []byte) error {
	value, err := strconv.ParseFloat(string(bytes.Trim(data, `"`)), 32)
	if err == nil && !math.IsNaN(value) && !math.IsInf(value, 0) {
		*n = number{true, float32(value)}
	}
	return nil
}

func (n number) or(fallback float32) float32 {
	if n.set {
		return n.value
	}
	return fallback
}

// whole rounds, within 16 bits.
func (n number) whole(fallback int) int {
	return geom.RoundInt(geom.Clamp(n.or(float32(fallback)), math.MinInt16, math.MaxUint16))
}

type rawFile struct {
	Version, CompatibleVersion string
	IsGlobal                   flag
	FrameRate                  number
	Armature                   []rawArmature
}

type rawArmature struct {
	Name           string
	FrameRate      number
	AABB           struct{ X, Y, Width, Height float32 }
	DefaultActions rawActions
	Bone           []rawBone
	Slot           []rawSlot
	IK             []rawIK
	Skin           []rawSkin
	Animation      []rawClip
}

type rawActions []struct{ Name, GotoAndPlay string }

// clip returns the clip that the actions play, or "".
func (actions rawActions) clip() (name string) {
	for _, action := range actions {
		if action.GotoAndPlay != "" {
			name = action.GotoAndPlay
		}
	}
	return name
}

type rawBone struct {
	Name, Parent, Type                                string
	Length                                            number
	Transform                                         rawTransform
	InheritTranslation, InheritRotation, InheritScale flag
}

type rawSlot struct {
	Name, Parent, BlendMode string
	DisplayIndex            number
	Color                   rawColor
	Actions                 rawActions // for the armature that it shows at rest
}

type rawIK struct {
	Name, Bone, Target string
	Chain, Weight      number
	BendPositive       flag
}

type rawSkin struct {
	Name string
	Slot []struct {
		Name    string
		Display []*rawDisplay
	}
}

type rawTransform struct{ X, Y, SkX, SkY, Rotate, Skew, ScX, ScY number }

// turn returns the clockwise angle of the X axis in degrees, and that of the Y axis beyond it.
func (t rawTransform) turn() (angle, skew float32) {
	if t.Rotate.set || t.Skew.set {
		return t.Rotate.value, t.Skew.value
	}
	return t.SkY.value, t.SkX.value - t.SkY.value
}

func (t rawTransform) local() Local {
	angle, skew := t.turn()
	return Local{
		Position: geom.V2(t.X.value, -t.Y.value),
		Angle:    -geom.Radians(angle),
		Skew:     -geom.Radians(skew),
		Scale:    geom.V2(t.ScX.or(1), t.ScY.or(1)),
	}
}

// rawColor is multipliers, in percent.
type rawColor struct{ RM, GM, BM, AM number }

func (c rawColor) color() geom.Color {
	return geom.Color{R: c.RM.or(100) / 100, G: c.GM.or(100) / 100, B: c.BM.or(100) / 100, A: c.AM.or(100) / 100}
}

type rawDisplay struct {
	Name, Path, Type, SubType string
	Transform                 rawTransform
	Pivot                     *geom.Vec2
	Width, Height             number
	Actions                   rawActions // of an armature

	Vertices, UVs      []float32
	Triangles          []uint16
	Weights            []float32 // for each vertex a count, and then that many bones and weights
	SlotPose, BonePose []float32 // a matrix; for each bone, its index and a matrix

	Share, Skin               string // the mesh whose shape this one takes
	InheritFFD, InheritDeform flag
}

type rawClip struct {
	Name                string
	Duration, PlayTimes number
	Frame               []rawKey
	ZOrder              struct{ Frame []rawKey }
	Bone                []struct {
		Name                                    string
		TranslateFrame, RotateFrame, ScaleFrame []rawKey
		Frame                                   []rawKey // all three at once, before format 5.5
	}
	Slot []struct {
		Name                     string
		DisplayFrame, ColorFrame []rawKey
		Frame                    []rawKey // both at once, before format 5.5
	}
	FFD []struct {
		Name, Skin, Slot string
		Frame            []rawKey
	}
	IK []struct {
		Name  string
		Frame []rawKey
	}
}

// rawKey has what a key of any timeline may have.
type rawKey struct {
	Duration, TweenEasing number
	Curve                 []float32

	Event, Sound    string
	Events, Actions rawActions
	ZOrder          []int16

	X, Y, Rotate, Skew     number
	Clockwise, TweenRotate number
	Transform              *rawTransform

	Value        rawValue
	DisplayIndex number
	Color        *rawColor

	Offset   number
	Vertices []float32

	Weight       number
	BendPositive flag
}

func (k *rawKey) frames() float32 { return float32(max(k.Duration.whole(1), 0)) }

// rawValue is the index of a display, or a colour.
type rawValue struct {
	index number
	color *rawColor
}

// UnmarshalJSON takes either.
func (v *rawValue) UnmarshalJSON(data []byte) error {
	if bytes.HasPrefix(data, []byte("{")) {
		return json.Unmarshal(data, &v.color)
	}
	return v.index.UnmarshalJSON(data)
}

type rawAtlas struct {
	ImagePath  string
	Scale      number
	SubTexture []rawTexture
}

type rawTexture struct {
	Name                                    string
	X, Y, Width, Height                     number // as it lies in the picture
	FrameX, FrameY, FrameWidth, FrameHeight number
	Rotated                                 flag // a quarter clockwise
}
