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

const easeSteps = 32

var linear = []float32{0, 1}

// easing tabulates a key's tween: a chain of cubic Béziers from (0, 0) to (1, 1),
// or else an amount, which eases in below 0, out up to 1, and both ways up to 2.
func easing(curve []float32, amount number) []float32 {
	if len(curve)%6 == 4 {
		return tabulate(func(x float32) float32 { return bezier(curve, x) })
	}
	switch {
	case !amount.set:
		return nil
	case amount.value == 0:
		return linear
	case amount.value < 0:
		return tabulate(func(x float32) float32 { return geom.Lerp(x, x*x, -amount.value) })
	case amount.value <= 1:
		return tabulate(func(x float32) float32 { return geom.Lerp(x, x*(2-x), amount.value) })
	}
	return tabulate(func(x float32) float32 { return geom.Lerp(x, (1-geom.Cos(x*geom.Pi))/2, amount.value-1) })
}

func tabulate(f func(float32) float32) []float32 {
	table := make([]float32, easeSteps+1)
	for i := range table {
		table[i] = f(float32(i) / easeSteps)
	}
	return table
}

// bezier is the height of a chain at x. The numbers are two handles, and then a point and two handles for each
// further piece.
func bezier(curve []float32, x float32) float32 {
	from := geom.Vec2{}
	to := geom.V2(1, 1)
	for ; len(curve) > 4 && curve[4] < x; curve = curve[6:] {
		from = geom.V2(curve[4], curve[5])
	}
	if len(curve) > 4 {
		to = geom.V2(curve[4], curve[5])
	}
	p := geom.V2(curve[0], curve[1])
	q := geom.V2(curve[2], curve[3])
	var at geom.Vec2
	for lo, hi := float32(0), float32(1); hi-lo > 1e-6; {
		t := (lo + hi) / 2
		middle := p.Lerp(q, t)
		at = from.Lerp(p, t).Lerp(middle, t).Lerp(middle.Lerp(q.Lerp(to, t), t), t)
		if at.X < x {
			lo = t
		} else {
			hi = t
		}
	}
	return at.Y
}
