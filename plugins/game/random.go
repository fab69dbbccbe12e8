package game

import (
	"math/bits"

	"github.com/ogkernel/ogkernel/internal/world"
	"github.com/ogkernel/ogkernel/plugins/geom"
)

// Random is a generator of random numbers (SplitMix64) that fits in a component. The world has a shared
// one, the resource og.Random, and a local one. It is also a math/rand/v2 Source.
type Random struct {
	Seed  uint64
	state uint64
}

type localRandom struct {
	_ struct{} `og:"name=og.LocalRandom"`
	Random
}

// NewRandom returns a generator that starts from a seed.
func NewRandom(seed uint64) Random { return Random{seed, seed} }

// Rand returns the world's generator: the shared one in the step, and the local one in the input and
// late phases, so that sparks on one screen never change the game. Work in lanes may not use it.
func (t *Tick) Rand() *Random {
	g := t.game
	g.world.MustBeAlone("draw the tick's random numbers: keep a game.Random in a component")
	if t.side == Local {
		return &g.random.local.Get().Random
	}
	return g.random.shared.Get()
}

// generators are the world's two.
type generators struct {
	shared world.Resource[Random]
	local  world.Resource[localRandom]
}

func (r generators) reseed(seed uint64) {
	*r.shared.Get() = NewRandom(seed)
	r.local.Get().Random = NewRandom(^seed)
}

// Uint64 returns 64 random bits.
func (r *Random) Uint64() uint64 {
	r.state += 0x9e3779b97f4a7c15
	x := (r.state ^ r.state>>30) * 0xbf58476d1ce4e5b9
	x = (x ^ x>>27) * 0x94d049bb133111eb
	return x ^ x>>31
}

// IntN returns a number from 0 to n-1, or 0 when n is not positive.
func (r *Random) IntN(n int) int {
	high, _ := bits.Mul64(r.Uint64(), uint64(max(n, 0)))
	return int(high)
}

// Float returns a number from 0 up to, but not including, 1.
func (r *Random) Float() float32 { return float32(r.Uint64()>>40) / (1 << 24) }

// Range returns a number between lo and hi.
func (r *Random) Range(lo, hi float32) float32 { return lo + float32((hi-lo)*r.Float()) }

// Chance returns true with the probability p.
func (r *Random) Chance(p float32) bool { return r.Float() < p }

// Shuffle puts items in a random order, in which every one is as likely.
func Shuffle[T any](r *Random, items []T) {
	for i := len(items) - 1; i > 0; i-- {
		j := r.IntN(i + 1)
		items[i], items[j] = items[j], items[i]
	}
}

// Direction returns a vector of length 1.
func (r *Random) Direction() Vec2 { return geom.Direction(r.Range(0, 2*geom.Pi)) }

// In returns a point of a rectangle.
func (r *Random) In(area Rect) Vec2 {
	return V2(r.Range(area.Min.X, area.Max.X), r.Range(area.Min.Y, area.Max.Y))
}
