package stream

import (
	"cmp"
	"math"
	"slices"

	"github.com/ogkernel/ogkernel/plugins/asset"
	"github.com/ogkernel/ogkernel/plugins/fault"
	"github.com/ogkernel/ogkernel/plugins/game"
)

// How long the disk and then the renderer get, in seconds of ticks.
const (
	measureTime = 0.25
	loadTime    = 0.5
)

// hysteresis is how much nearer a group seems once it has begun to load, so that
// walking along a boundary does not load and unload it again and again.
const hysteresis = 1.15

// entry is a group's claim on the budget.
type entry struct {
	entity   game.Entity
	rank     int
	distance float32
	wanted   bool
}

// update takes every group a step further, or with settle all the way.
func (m *Module) update(t *game.Tick, settle bool) {
	m.places = m.places[:0]
	for e := range m.anchors.All() {
		m.places = append(m.places, t.Placement(e).Translation())
	}
	m.layCells(t)
	m.rankGroups(t)
	elapsed := func(g *Group, seconds float64) bool {
		return settle || float64(t.Tick()-g.since) >= seconds*float64(t.Rate())
	}
	clear(m.counted)
	budget := m.memory.Read().Budget
	used := int64(0)
	for _, entry := range m.entries {
		g := game.Get[Group](t, entry.entity)
		if g != nil && g.State == Unloaded && entry.wanted {
			g.read(t)
		}
		switch {
		case g == nil: // it was inside a group that has just gone
			continue
		case !entry.wanted:
			m.unload(t, entry.entity, Unloaded)
			continue
		case g.State == Measuring && elapsed(g, measureTime):
			g.measure(t, budget)
		case g.State == Measuring || g.State == Failed:
			continue
		}
		more := m.extra(t, g)
		if used+more > budget {
			m.unload(t, entry.entity, Waiting)
			continue
		}
		used += more
		for _, n := range g.needs.Items(t) {
			m.counted[n.Asset] = true
		}
		if g.State == Waiting {
			g.become(t, Loading)
		}
		if g.State == Loading && elapsed(g, loadTime) {
			m.instantiate(t, entry.entity)
		}
	}
	m.account(t, used)
}

// rankGroups lists the groups, best claim first.
func (m *Module) rankGroups(t *game.Tick) {
	m.entries = m.entries[:0]
	for e, g := range m.groups.All() {
		distance := m.distance(t.Placement(e).Translation(), g.Extent)
		if g.State == Loading || g.State == Loaded {
			distance /= hysteresis
		}
		rank := int(g.Priority)
		if g.Pinned {
			rank += 1 << 16
		}
		near := g.Radius > 0 && distance <= g.Radius
		wanted := g.Scene != 0 && (g.Pinned || near)
		m.entries = append(m.entries, entry{entity: e, rank: rank, distance: distance, wanted: wanted})
	}
	slices.SortFunc(m.entries, func(a, b entry) int {
		return cmp.Or(cmp.Compare(b.rank, a.rank), cmp.Compare(a.distance, b.distance), cmp.Compare(a.entity, b.entity))
	})
}

// distance is from a box to the nearest anchor.
func (m *Module) distance(centre, size game.Vec3) float32 {
	nearest := float32(math.MaxFloat32)
	for _, anchor := range m.places {
		outside := anchor.Sub(centre).Abs().AddScaled(size, -0.5).Max(game.Vec3{})
		nearest = min(nearest, outside.Len())
	}
	return nearest
}

func (g *Group) become(t *game.Tick, state State) {
	g.State = state
	g.since = t.Tick()
}

// read finds what a group needs, and has it measured meanwhile.
func (g *Group) read(t *game.Tick) {
	paths, err := t.SceneAssets(t.AssetPath(uint64(g.Scene)))
	if err != nil {
		t.Warn(err)
		g.become(t, Failed)
		return
	}
	ids := make([]asset.ID, len(paths))
	for i, path := range paths {
		ids[i] = game.Asset[asset.ID](t, path)
		g.needs.Append(t, need{Asset: ids[i]})
	}
	g.become(t, Measuring)
	go func(store *asset.Store) { //og:ok it only fills a cache, whose answers are the same without it
		for _, id := range ids {
			_, _ = sizes.Get(store, id) // measure asks again, and reports
		}
	}(t.Assets())
}

// measure takes the sizes, waiting for any that are not yet known.
func (g *Group) measure(t *game.Tick, budget int64) {
	needs := g.needs.Items(t)
	for i := range needs {
		needs[i].Bytes = game.Load(t, sizes, needs[i].Asset)
		g.Bytes += needs[i].Bytes
	}
	if g.Bytes > budget {
		t.Warn(fault.New("stream-too-large", "its assets take %d bytes, and the whole budget is %d", g.Bytes, budget).
			At(t.AssetPath(uint64(g.Scene)), 0).Fix("split it, or raise og.Stream.budget"))
	}
	g.become(t, Waiting)
}

// extra is what a group needs beyond what is counted already.
func (m *Module) extra(t *game.Tick, g *Group) (bytes int64) {
	for _, n := range g.needs.Items(t) {
		if !m.counted[n.Asset] {
			bytes += n.Bytes
		}
	}
	return bytes
}

func (m *Module) instantiate(t *game.Tick, e game.Entity) {
	path := t.AssetPath(uint64(game.Read[Group](t, e).Scene))
	if err := t.CheckScene(path); err != nil { // it has been edited since it was read
		t.Warn(err)
		game.Get[Group](t, e).become(t, Failed)
		return
	}
	root := t.Instantiate(path, game.Parent{Entity: e})
	g := game.Get[Group](t, e)
	g.Root = root
	g.become(t, Loaded)
	m.Changed.Send(t, Changed{Group: e, Root: root, Loaded: true})
}

// unload takes a group back to Waiting or Unloaded.
func (m *Module) unload(t *game.Tick, e game.Entity, to State) {
	g := game.Get[Group](t, e)
	was, root := g.State, g.Root
	if was == to {
		return
	}
	if to == Unloaded {
		g.needs.Clear()
		g.Bytes = 0
	}
	g.Root = 0
	g.become(t, to)
	if was == Loaded {
		t.Despawn(root)
		m.Changed.Send(t, Changed{Group: e})
	}
}

// account publishes what is counted, and lets go of what no longer is.
func (m *Module) account(t *game.Tick, used int64) {
	if memory := m.memory.Read(); memory.Used != used {
		*m.memory.Get() = Memory{Budget: memory.Budget, Used: used, Peak: max(memory.Peak, used)}
	}
	m.ids = m.ids[:0]
	for id := range m.counted { //og:ok they are sorted next
		m.ids = append(m.ids, id)
	}
	slices.Sort(m.ids)
	before := m.streamed.Read().Assets.Items(t)
	if slices.Equal(before, m.ids) {
		return
	}
	for _, id := range before {
		if !m.counted[id] {
			t.Assets().Forget(id)
		}
	}
	m.streamed.Get().Assets.Set(t, m.ids...)
}
