package dragonbones

import (
	"math"
	"sort"

	"github.com/ogkernel/ogkernel/plugins/geom"
)

// Clip is one animation.
type Clip struct {
	Name     string
	Frames   int
	Duration float64 // seconds
	Plays    int     // 0 is for ever
	Events   []Event // in order

	tracks       []track
	orders       []order
	deformations []deformation
	starts       []start // in order, for each slot
}

// start is a key at which a slot's armature begins to play.
type start struct {
	slot int
	time float64
	clip string // empty for its usual one
}

// over reports whether the clip has had all of its plays after a time.
func (c *Clip) over(time float64) bool { return c.Plays > 0 && time >= float64(c.Plays)*c.Duration }

// Within returns the time into the current play; at the end it stays there. The clip may be nil.
func (c *Clip) Within(time float64) float64 {
	switch {
	case c == nil || c.Duration == 0:
		return 0
	case c.over(time):
		return c.Duration
	}
	return math.Mod(time, c.Duration)
}

// Event is a named moment of a clip: a frame event or a sound.
type Event struct {
	Time float64
	Name string
}

// channel is what a track changes.
type channel uint8

const (
	translate channel = iota // X, Y: added to the rest pose
	rotate                   // X is the angle and Y the skew: added
	scale                    // X, Y: multiplied
	display                  // X
	color
	reach // X is the weight, and Y is 1 to bend clockwise
)

type track struct {
	channel channel
	index   int // of a bone, a slot or an IK
	keys    []key
}

type key struct {
	frame float32
	value geom.Vec4
	ease  []float32 // progress towards the next key at even steps; nil holds
}

// order is the slots from back to front, from a frame on.
type order struct {
	frame float32
	slots []int
}

// locate returns the keys that a frame lies between, and how far the tween has got from one to the other.
func locate(keys []key, frame float32) (from, to int, progress float32) {
	from = sort.Search(len(keys)-1, func(i int) bool { return keys[i+1].frame > frame })
	k := &keys[from]
	if k.ease == nil || from == len(keys)-1 {
		return from, from, 0
	}
	steps := geom.Clamp(geom.Unlerp(k.frame, keys[from+1].frame, frame), 0, 1) * float32(len(k.ease)-1)
	step := min(geom.Int(steps), len(k.ease)-2)
	return from, from + 1, geom.Lerp(k.ease[step], k.ease[step+1], steps-float32(step))
}

func (tr *track) at(frame float32) geom.Vec4 {
	from, to, progress := locate(tr.keys, frame)
	if from == to {
		return tr.keys[from].value
	}
	value := tr.keys[from].value.Lerp(tr.keys[to].value, progress)
	if tr.channel == reach {
		value.Y = tr.keys[from].value.Y // a bend has no halfway
	}
	return value
}
