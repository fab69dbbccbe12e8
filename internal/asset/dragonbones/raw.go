package dragonbones

import "github.com/ogkernel/ogkernel/plugins/geom"

// The raw types mirror the files. A pointer tells an absent value from a zero one.

type rawFile struct {
	Version, CompatibleVersion string
	FrameRate                  float64
	Armature                   []rawArmature
}

type rawArmature struct {
	Name           string
	FrameRate      float64
	AABB           struct{ X, Y, Width, Height float32 }
	DefaultActions []struct{ GotoAndPlay string }
	Bone           []rawBone
	Slot           []struct {
		Name, Parent, BlendMode string
		DisplayIndex            int
		Color                   rawColor
	}
	IK []struct {
		Name, Bone, Target string
		Chain              int
		BendPositive       *bool
		Weight             *float32
	}
	Skin []struct {
		Name string
		Slot []struct {
			Name    string
			Display []*rawDisplay
		}
	}
	Animation []rawClip
}

type rawBone struct {
	Name, Parent                                      string
	Length                                            float32
	Transform                                         rawTransform
	InheritTranslation, InheritRotation, InheritScale *bool
}

type rawTransform struct {
	X, Y, SkX, SkY float32
	ScX, ScY       *float32
}

func (t rawTransform) local() Local {
	return Local{geom.V2(t.X, -t.Y), -geom.Radians(t.SkY), geom.Radians(t.SkY - t.SkX), geom.V2(or(t.ScX, 1), or(t.ScY, 1))}
}

// rawColor is multipliers, in percent.
type rawColor struct{ RM, GM, BM, AM *float32 }

func (c rawColor) color() geom.Color {
	return geom.Color{R: or(c.RM, 100) / 100, G: or(c.GM, 100) / 100, B: or(c.BM, 100) / 100, A: or(c.AM, 100) / 100}
}

type rawDisplay struct {
	Name, Path, Type, SubType string
	Transform                 rawTransform
	Pivot                     *geom.Vec2
	Width, Height             float32
	Vertices                  []float32
}

type rawClip struct {
	Name                string
	Duration, PlayTimes *uint16
	FadeInTime          float32
	Frame               []struct {
		rawKey
		Event, Sound    string
		Events, Actions []struct{ Name string }
	}
	ZOrder struct {
		Frame []struct {
			rawKey
			ZOrder []int16
		}
	}
	Bone []struct {
		Name                                    string
		TranslateFrame, RotateFrame, ScaleFrame []rawBoneKey
	}
	Slot []struct {
		Name         string
		DisplayFrame []struct {
			rawKey
			Value int16
		}
		ColorFrame []struct {
			rawKey
			Value, Color *rawColor
		}
	}
}

type rawKey struct {
	Duration    *uint16
	TweenEasing *float32
	Curve       []float32
}

func (k rawKey) frames() float32 { return float32(or(k.Duration, 1)) }

type rawBoneKey struct {
	rawKey
	X, Y         *float32
	Rotate, Skew float32
	Clockwise    int16
}

type rawAtlas struct {
	ImagePath  string
	Scale      float32
	SubTexture []rawTexture
}

type rawTexture struct {
	Name                                    string
	X, Y, Width, Height                     uint16
	FrameX, FrameY, FrameWidth, FrameHeight float32
	Rotated                                 bool
}

func or[T any](value *T, fallback T) T {
	if value == nil {
		return fallback
	}
	return *value
}
