package archive

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/zeebo/xxh3"

	"github.com/ogkernel/ogkernel/probe-plugin/internal/explore/job"
)

// Model is what a search has learnt of a game: which of its variables matter, and which body the player moves.
type Model struct {
	variables table[job.Reading]
	bodies    table[job.Point]
	scenes    map[job.Scene]*job.Scene
	hints     []string
	runs      []int // for each block of the game's code, in how many strides it has run

	Start              *State
	strides, contrasts int
	plays              int // the strides that stayed in one scene, with no menu
	turns              turns
	hotspots           []*State
	// reaches counts, for each body, how far an input has moved it, by powers of two.
	reaches map[*Body]map[int]int
}

// NewModel returns the model of a game that starts as surveyed. Hints name the variables to watch most closely.
func NewModel(survey *job.Survey, hints []string) *Model {
	start := survey.Stride
	m := &Model{
		turns:     turns{spots: map[spot]*spotRecord{}},
		runs:      make([]int, len(survey.Blocks)),
		variables: newTable(start.Variables), bodies: newTable(start.Bodies), hints: hints,
		scenes: map[job.Scene]*job.Scene{}, reaches: map[*Body]map[int]int{},
	}
	m.Start = m.newState(&Node{Hash: start.Hash, Won: start.Won}, start.Scene)
	m.Ran(start.Ran)
	return m
}

func (m *Model) newState(node *Node, scene job.Scene) *State {
	if m.scenes[scene] == nil {
		m.scenes[scene] = &scene
	}
	digest := xxh3.HashString(scene.Area + "\n" + scene.Menu)
	return &State{Node: node, Scene: m.scenes[scene], scene: digest, serial: m.strides}
}

// Learn returns the state that a stride leads to. News is how much it showed that the variables can do: a
// variable's second value counts for much, and its hundredth for little.
func (m *Model) Learn(from *State, stride job.Stride) (to *State, news float64) {
	m.strides++
	to = m.child(from, stride)
	stayed := to.scene == from.scene
	inPlay := stayed && to.Menu == ""
	if inPlay {
		m.plays++
	}
	gained := false
	to.block, news = m.Ran(stride.Ran)
	to.variables = m.variables.apply(from.variables, stride.Variables, func(v *Variable, was, now job.Reading) {
		if stayed {
			countChange(v, now.Number-was.Number, to.Menu != "")
			gained = gained || now.Number > was.Number && len(v.values) <= fewValues && !m.restless(v.drifts)
		}
		if v.count(now) && !m.restless(v.drifts) && !isSetting(v) {
			news += 2 / float64(len(v.values))
		}
	})
	steered := inPlay && !stride.Moves.Clicks() // a button may deal the whole table anew
	to.bodies = m.bodies.apply(from.bodies, stride.Bodies, func(b *Body, _, now job.Point) {
		b.count(now)
		if steered {
			b.inPlay++
		}
	})
	if stayed {
		m.learnTurn(from, to, gained)
	}
	m.learnHotspot(from, to, news)
	return to, news
}

func countChange(v *Variable, by float32, inMenu bool) {
	if inMenu {
		v.inMenus++
	} else {
		v.inPlay++
	}
	if by > 0 {
		v.rises++
	} else if by < 0 {
		v.falls++
	}
}

// Ran counts blocks of code as having run. It returns the rarest of them, and is news if any had not run before.
func (m *Model) Ran(blocks job.BlockSet) (rarest int, news float64) {
	least := math.MaxInt
	for block := range blocks.All() {
		if m.runs[block] < least {
			rarest, least = block, m.runs[block]
		}
		m.runs[block]++
	}
	if least == 0 {
		return rarest, 2
	}
	return rarest, 0
}

// HasRun reports whether a block of code has ever run.
func (m *Model) HasRun(block int) bool { return m.runs[block] > 0 }

// Follow is Learn for a stride that was not played at random, and so says nothing of the game's habits.
func (m *Model) Follow(from *State, stride job.Stride) *State {
	to := m.child(from, stride)
	to.variables = m.variables.apply(from.variables, stride.Variables, func(*Variable, job.Reading, job.Reading) {})
	to.bodies = m.bodies.apply(from.bodies, stride.Bodies, func(*Body, job.Point, job.Point) {})
	return to
}

func (m *Model) child(from *State, stride job.Stride) *State {
	to := m.newState(&Node{
		parent: from.Node, moves: stride.Moves, Ticks: from.Ticks + stride.Moves.Ticks(),
		Hash: stride.Hash, Won: from.Won || stride.Won, Spoilt: from.Spoilt,
	}, stride.Scene)
	if from.Left != nil && (to.Menu != "" || to.Area != from.Left.Area) {
		to.Left = from.Left
	}
	return to
}

// Contrast learns what changes by itself, and what the player changes.
func (m *Model) Contrast(c *job.Contrast) {
	m.contrasts++
	for _, change := range c.Drift.Variables {
		m.variables.find(change.Name).drifts++
	}
	for _, change := range c.Drift.Bodies {
		m.bodies.find(change.Name).drifts++
	}
	for _, change := range c.Response.Variables {
		m.variables.find(change.Name).responses++
	}
	for _, change := range c.Response.Bodies {
		distance := Distance(change.Value.At, [3]float32{})
		if !change.Value.Present || distance < 1e-3 || math.IsInf(distance, 0) {
			continue
		}
		body := m.bodies.find(change.Name)
		body.responses++
		if m.reaches[body] == nil {
			m.reaches[body] = map[int]int{}
		}
		m.reaches[body][math.Ilogb(distance*1.01)]++
	}
}

// Distance returns how far apart two points are.
func Distance(a, b [3]float32) float64 {
	return math.Hypot(math.Hypot(float64(a[0]-b[0]), float64(a[1]-b[1])), float64(a[2]-b[2]))
}

// Variable returns the variable with a name, which is zero until the game has one.
func (m *Model) Variable(name string) *Variable { return m.variables.find(name) }

// Ever calls visit for the variables whose names have a prefix, with the greatest number that each has held.
func (m *Model) Ever(prefix string, visit func(name string, greatest float32)) {
	for name, v := range m.variables.byName {
		greatest := v.initial.Number
		for value := range v.values {
			greatest = max(greatest, value.Number)
		}
		if rest, ok := strings.CutPrefix(name, prefix); ok {
			visit(rest, greatest)
		}
	}
}

// restless reports whether something that has drifted so often changes by itself, like a timer or a patrol.
func (m *Model) restless(drifts int) bool { return drifts*10 > m.contrasts }

// isMotion reports whether a variable is like a speed or a cooldown: it rests with the hero, but otherwise goes up and
// down through many values.
func (m *Model) isMotion(v *Variable) bool {
	return !m.TakesTurns() && len(v.values) > fewValues && 8*v.inPlay > m.plays && v.Trend() == 0
}

// counts reports whether a variable mostly goes one way through many values, like a score or a number of moves.
func counts(v *Variable) bool {
	return len(v.values) > fewValues && max(v.rises, v.falls)*100 > 65*(v.inPlay+v.inMenus)
}

// isSetting reports whether only menus change a variable, and both ways, as with a volume or a key's binding.
func isSetting(v *Variable) bool {
	oneWay := v.rises+v.falls == v.inMenus && (v.rises == 0 || v.falls == 0)
	return v.inPlay == 0 && v.inMenus > 0 && !oneWay
}

// fewValues is the most that a variable has which is a kind of thing, rather than an amount.
const fewValues = 12

// Hero is a body that the player moves, with the size of the tiles by which its places are told apart.
type Hero struct {
	*Body
	Tile float64
}

// IsEntity reports whether the body is an entity, rather than some fields or facts.
func (h Hero) IsEntity() bool { return strings.HasPrefix(h.Name, job.EntityPrefix) }

// Heroes returns up to three bodies that inputs move, the player's own first.
func (m *Model) Heroes() (heroes []Hero) {
	for _, body := range m.bodies.changed {
		if body.responses >= 2 {
			heroes = append(heroes, Hero{body, m.tileOf(body)})
		}
	}
	if !slices.ContainsFunc(heroes, m.isBusy) {
		return nil
	}
	if slices.ContainsFunc(heroes, Hero.IsEntity) { // the others would be its velocity, or copies of its place
		heroes = slices.DeleteFunc(heroes, func(h Hero) bool { return !h.IsEntity() })
	}
	slices.SortStableFunc(heroes, func(a, b Hero) int {
		return cmp.Compare(m.heroism(b), m.heroism(a))
	})
	for i, hero := range heroes {
		if i == 3 || hero.responses*30 < heroes[0].responses {
			return heroes[:i]
		}
	}
	return heroes
}

// isBusy reports whether a body moves in many strides. A card also answers to the player, but only once.
func (m *Model) isBusy(h Hero) bool { return 6*h.inPlay >= m.plays }

// heroism ranks a body by how often it responds, and above a pet that follows it by how seldom it drifts.
func (m *Model) heroism(h Hero) int { return 4*h.responses - min(h.drifts, h.responses) }

// tileOf returns the median of how far an input moves a body in a contrast, rounded down to a power of two.
func (m *Model) tileOf(body *Body) float64 {
	exponent := -10
	for seen := 0; ; exponent++ {
		seen += m.reaches[body][exponent]
		if 2*seen > body.responses {
			return math.Ldexp(1, exponent)
		}
	}
}
