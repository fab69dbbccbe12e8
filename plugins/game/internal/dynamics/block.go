package dynamics

import (
	"slices"

	"github.com/ogkernel/ogkernel/plugins/geom"
)

// MaxAxes is the most axes that a block has.
const MaxAxes = 6

// Block solves one joint's axes together. The locked ones are solved exactly, and the others as if the bodies could
// move only as those allow: so a motor feels the whole of a long arm at once, however light its end.
type Block struct {
	Axes []Axis // the locked ones first
	// Give is the speed along one axis from a unit impulse along another. The dimension fills the lower triangle
	// and Positions, and then calls Factor.
	Give      [MaxAxes][MaxAxes]float32
	Positions [MaxAxes]float32

	room   [MaxAxes]Axis
	locked int
	most   float32 // the greatest impulse of the locked axes together; 0 for any
	peak   load
	least  float32 // the least give of any axis
}

// load is the squares of a joint's impulses.
type load struct{ linear, angular float32 }

// Plan sets a block up for a step, with substeps of h seconds, and takes up the impulses of the last.
func (b *Block) Plan(s *JointSettings, h float32, inSpace bool, last []Impulses) {
	b.Axes = s.locks(b.room[:0], h, inSpace)
	b.locked = len(b.Axes)
	b.Axes = s.freedoms(b.Axes, h, inSpace)
	b.most, b.peak = 0, load{}
	if s.Kind == Drag {
		b.most = s.MaxForce * h
	}
	for i := range b.Axes {
		b.Axes[i].resume(last[i])
	}
}

// Factor eliminates the locked axes from Give, by LDL decomposition. Their columns then hold L, with the inverse of D
// on the diagonal, and the rest is what the other axes give with those locked.
func (b *Block) Factor() {
	const lost = 1e-6 // an axis with less than this share of its give left can move no further
	g, n := &b.Give, len(b.Axes)
	var whole [MaxAxes]float32
	for i := range n {
		whole[i] = g[i][i]
	}
	if b.most > 0 {
		b.least = slices.Min(whole[:b.locked])
	}
	for k := range n {
		if !(g[k][k] > lost*whole[k]) {
			g[k][k] = 0
		}
		if k >= b.locked {
			continue
		}
		if g[k][k] > 0 {
			g[k][k] = 1 / g[k][k]
		}
		for i := n - 1; i > k; i-- {
			share := g[i][k] * g[k][k]
			for j := k + 1; j <= i; j++ {
				g[i][j] -= share * g[j][k]
			}
			g[i][k] = share
		}
	}
}

// Solve replaces the speed along each axis by the impulse to apply along it in a pass.
func (b *Block) Solve(pass Pass, tuning *Tuning, x *[MaxAxes]float32) {
	if pass == Warm {
		for i := range b.Axes {
			x[i] = b.Axes[i].sum()
		}
		return
	}
	g, n, locked := &b.Give, len(b.Axes), b.locked
	softness := tuning.Joint
	if locked > 0 && b.Axes[0].spring != (Softness{}) {
		softness = b.Axes[0].spring
	}
	if b.most > 0 {
		softness.Rate = min(softness.Rate, b.safeRate(tuning.H))
	}
	for k := range locked {
		x[k] += softness.Rate * (b.Positions[k] - b.Axes[k].rest)
	}
	for k := range locked {
		for i := k + 1; i < n; i++ {
			x[i] -= g[i][k] * x[k]
		}
	}
	b.solveFree(tuning, x)
	b.solveLocked(softness, x)
	if pass == Relax {
		b.weigh()
	}
}

// safeRate is the fastest that a pin of limited strength may close its gap and still be able to stop.
func (b *Block) safeRate(h float32) float32 {
	var gap float32
	for _, along := range b.Positions[:b.locked] {
		gap += along * along
	}
	return geom.Sqrt(b.most / h * b.least / max(geom.Sqrt(gap), 1e-9) / 2)
}

// solveFree takes the axes that are not locked in turn.
func (b *Block) solveFree(tuning *Tuning, x *[MaxAxes]float32) {
	for k := b.locked; k < len(b.Axes); k++ {
		x[k] = b.Axes[k].solve(tuning, b.Positions[k], x[k], b.Give[k][k])
		for i := k + 1; i < len(b.Axes); i++ {
			x[i] += b.Give[i][k] * x[k]
		}
	}
}

// solveLocked substitutes back, for the locked axes' own error and for the impulses along the others.
func (b *Block) solveLocked(softness Softness, x *[MaxAxes]float32) {
	g, keep := &b.Give, 1/(1+softness.Yield)
	var size float32
	for k := b.locked - 1; k >= 0; k-- {
		x[k] *= -g[k][k] * keep
		for i := k + 1; i < len(b.Axes); i++ {
			x[k] -= g[i][k] * x[i]
		}
	}
	for k := range b.locked {
		x[k] -= softness.Yield * keep * b.Axes[k].Hold
		total := b.Axes[k].Hold + x[k]
		size += total * total
	}
	for k := range b.locked {
		hold := &b.Axes[k].Hold
		if b.most > 0 && size > b.most*b.most {
			x[k] = (*hold+x[k])*b.most/geom.Sqrt(size) - *hold
		}
		*hold += x[k]
	}
}

// weigh keeps the greatest load of any substep.
func (b *Block) weigh() {
	var now load
	for i := range b.Axes {
		if impulse := b.Axes[i].sum(); b.Axes[i].Measure >= Twist {
			now.angular += impulse * impulse
		} else {
			now.linear += impulse * impulse
		}
	}
	b.peak = load{max(b.peak.linear, now.linear), max(b.peak.angular, now.angular)}
}

// Store saves the impulses for the next step, and returns the joint's load.
func (b *Block) Store(h float32, next []Impulses) (force, torque float32) {
	clear(next)
	for i := range b.Axes {
		next[i] = b.Axes[i].Impulses
	}
	return geom.Sqrt(b.peak.linear) / h, geom.Sqrt(b.peak.angular) / h
}
