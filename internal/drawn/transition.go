package drawn

import (
	"github.com/ogkernel/ogkernel/plugins/asset"
	"github.com/ogkernel/ogkernel/plugins/geom"
)

// Transition is the resource that says how far the picture is covered. Package transition moves it on.
type Transition struct {
	Shader   asset.ID // of a TransitionShader
	Scene    asset.ID // that loads when all is covered, if any
	Color    geom.Color
	Seconds  float32 // that covering and uncovering take together
	Progress float32 // from 0, through 1 when all is covered, to 2
	Kind     TransitionKind
	_        [7]byte
}

// Cover is how much is covered at some progress, from 0 to 1.
func Cover(progress float32) float32 { return geom.Clamp(1-geom.Abs(progress-1), 0, 1) }

// TransitionKind is how a transition covers the picture.
type TransitionKind uint8

// The kinds of transition.
const (
	TransitionNone TransitionKind = iota
	TransitionFade
	TransitionWipe
	TransitionIris
	TransitionShader
)

// EnumNames spells the values for dumps and descriptions.
func (TransitionKind) EnumNames() []string { return []string{"none", "fade", "wipe", "iris", "shader"} }
