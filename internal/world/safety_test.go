package world_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/ogkernel/ogkernel/internal/world"
)

// system runs work in a scope, and returns the message with which that failed, or "".
func system(w world.Driver, work func()) (failure string) {
	defer func() {
		if r := recover(); r != nil {
			failure = fmt.Sprint(r)
			w.Sync()
		}
	}()
	w.Enter(new(world.Scope))
	work()
	w.Leave()
	return ""
}

type Unit struct{ HP int32 }

type Stack struct{ Cards world.List[int32] }

// A yard has a rat, a hero and a ghost, in that order in one table, which has room for one more.
type yard struct {
	world.Driver
	units            world.Component[Unit]
	stacks           world.Component[Stack]
	all              *world.Query1[Unit]
	rat, hero, ghost world.Entity
}

func newYard(t testing.TB) *yard {
	w := world.New()
	y := &yard{
		Driver: w,
		units:  world.Register[Unit](w),
		stacks: world.Register[Stack](w),
		all:    world.NewQuery1[Unit](w),
	}
	world.Register[Marker](w)
	world.Register[Bag](w)
	world.RegisterEvent[Item](w)
	world.RegisterResource[Rules](w, world.Shared)
	format(t, w, 4<<20)
	spawn := func(name string, hp int32) world.Entity {
		return w.Spawn(w.Named(name), Unit{hp}, Stack{world.NewList(w, hp, hp+1)})
	}
	y.rat, y.hero, y.ghost = spawn("rat", 1), spawn("hero", 10), spawn("ghost", 20)
	return y
}

func (y *yard) another() world.Entity { return y.Spawn(y.Named("another"), Unit{5}, Stack{}) }

func (y *yard) cards(e world.Entity) string { return fmt.Sprint(y.stacks.Read(e).Cards.Items(y)) }

func TestAWriteThroughAStalePointerFails(t *testing.T) {
	for name, c := range map[string]struct {
		holder func(y *yard) world.Entity
		change func(y *yard)
	}{
		"its row is given to another": {change: func(y *yard) { y.Despawn(y.rat); y.another() }},
		"its row is left empty":       {change: func(y *yard) { y.Despawn(y.rat) }},
		"it gains a component":        {change: func(y *yard) { y.Add(y.ghost, Marker{}) }},
		"it loses a component":        {change: func(y *yard) { y.stacks.Remove(y.ghost) }},
		"its table grows":             {change: func(y *yard) { y.another(); y.another() }},
		"its table moves":             {change: func(y *yard) { y.all.AddAll(Marker{}) }},
		"its table is emptied":        {change: func(y *yard) { y.all.DespawnAll(); y.another() }},
		"a loop despawns": {change: func(y *yard) {
			for range y.all.All() {
				y.Despawn(y.rat)
			}
		}},
		"it is despawned": {
			holder: func(y *yard) world.Entity { return y.rat },
			change: func(y *yard) { y.Despawn(y.rat) },
		},
	} {
		for _, stale := range []bool{false, true} {
			y := newYard(t)
			e := y.ghost
			if c.holder != nil {
				e = c.holder(y)
			}
			failure := system(y.Driver, func() {
				unit := y.units.Get(e)
				c.change(y)
				if !stale {
					unit = y.units.Get(e)
				}
				if unit != nil {
					unit.HP = 50
				}
			})
			if strings.Contains(failure, "world-stale-pointer: a Unit was written") != stale ||
				!stale && failure != "" {
				t.Errorf("when %s, a pointer that is stale=%v gave %q", name, stale, failure)
			}
		}
	}
}

func TestAWriteThroughAnOutgrownSliceFails(t *testing.T) {
	y := newYard(t)
	failure := system(y.Driver, func() {
		cards := &y.stacks.Get(y.hero).Cards
		items := cards.Items(y)
		cards.Append(y, 1)
		items[0] = 7
	})
	if !strings.Contains(failure, "call Items again") {
		t.Errorf("got %q", failure)
	}
}

func TestAListHasOneOwner(t *testing.T) {
	const both = "world-shared-list: the Stack of hero and the Stack of ghost share one List"
	for name, c := range map[string]struct {
		work func(y *yard, hero, ghost *Stack)
		want string // a failure, or the cards of the hero and the ghost
	}{
		"assigned": {func(_ *yard, hero, ghost *Stack) { *ghost = *hero }, both},
		"assigned from a row that then moves": {func(y *yard, hero, ghost *Stack) {
			*hero = *ghost
			y.Despawn(y.rat)
			y.another()
		}, "share one List"},
		"assigned to a row that then moves": {func(y *yard, hero, ghost *Stack) {
			*ghost = *hero
			y.Add(y.ghost, Marker{})
		}, "share one List"},
		"one new list for two": {func(y *yard, hero, ghost *Stack) {
			hero.Cards = world.NewList[int32](y, 1)
			ghost.Cards = hero.Cards
		}, both},
		"inside a list": {func(y *yard, _, _ *Stack) {
			y.Add(y.rat, Bag{Items: world.NewList(y, Item{Tags: world.NewList[int16](y, 1)}, Item{})})
			items := world.Register[Bag](y).Get(y.rat).Items.Items(y)
			items[1] = items[0]
		}, "the Bag of rat and the Bag of rat"},
		"swapped": {func(_ *yard, hero, ghost *Stack) { *hero, *ghost = *ghost, *hero }, "[20 21 0] [10 11]"},
		"moved":   {func(_ *yard, hero, ghost *Stack) { *ghost, *hero = *hero, Stack{} }, "[0] [10 11]"},
		"moved by clearing": {func(_ *yard, hero, ghost *Stack) {
			*ghost = *hero
			hero.Cards.Clear()
		}, "[0] [10 11]"},
		"assigned and then shortened": {func(y *yard, hero, ghost *Stack) {
			*ghost = *hero
			ghost.Cards.Delete(y, 0)
		}, "[10 11 0] [11]"},
		"changed in a copy": {func(y *yard, hero, ghost *Stack) {
			copied := *hero
			copied.Cards.Set(y, 3)
			*ghost = copied
		}, "[10 11 0] [3]"},
	} {
		y := newYard(t)
		got := system(y.Driver, func() { c.work(y, y.stacks.Get(y.hero), y.stacks.Get(y.ghost)) })
		if got == "" {
			got = system(y.Driver, func() { y.stacks.Get(y.hero).Cards.Append(y, 0) })
			got += y.cards(y.hero) + " " + y.cards(y.ghost)
		}
		if !strings.Contains(got, c.want) {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}

func TestALocalEntityKeepsAListThatWasShared(t *testing.T) {
	y := newYard(t)
	mine := y.SpawnLocal(Stack{})
	system(y.Driver, func() { *y.stacks.Get(mine), *y.stacks.Get(y.rat) = *y.stacks.Get(y.rat), Stack{} })
	must(t, y.Restore(y.SnapshotShared(nil)))
	for range 100 {
		y.another() // which writes over where the shared lists lay
	}
	if got := y.cards(mine); got != "[1 2]" {
		t.Errorf("its cards are %s", got)
	}
}

func TestLanesWriteOnlyTheirOwnEntities(t *testing.T) {
	for name, c := range map[string]struct {
		work func(y *yard, chunk world.Chunk1[Unit])
		want string
	}{
		"another component of its own": {work: func(y *yard, chunk world.Chunk1[Unit]) {
			y.stacks.Get(chunk.Entities[0]).Cards.Clear()
		}},
		"a resource, only read": {work: func(y *yard, chunk world.Chunk1[Unit]) {
			chunk.A[0].HP = int32(world.RegisterResource[Rules](y, world.Shared).Get().Gravity)
		}},
		"a resource": {func(y *yard, _ world.Chunk1[Unit]) {
			world.RegisterResource[Rules](y, world.Shared).Get().Gravity++
		}, "the resource Rules changed"},
		"another entity": {func(y *yard, chunk world.Chunk1[Unit]) {
			if !slices.Contains(chunk.Entities, y.hero) {
				y.units.Get(y.hero).HP--
			}
		}, "the Unit of hero changed"},
		"a list with room": {func(y *yard, chunk world.Chunk1[Unit]) {
			cards := &y.stacks.Get(chunk.Entities[0]).Cards
			cards.Clear()
			cards.Append(y, 1)
		}, "or make text or list items"},
	} {
		y := newYard(t)
		y.SpawnMany(world.Shared, 10_000, Unit{}, Stack{world.NewList[int32](y, 1)})
		got := system(y.Driver, func() { y.all.Parallel(func(chunk world.Chunk1[Unit]) { c.work(y, chunk) }) })
		if !strings.Contains(got, c.want) || c.want == "" && got != "" {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}

func TestSpawnManyReturnsHandlesThatStay(t *testing.T) {
	y := newYard(t)
	system(y.Driver, func() {
		first := y.SpawnMany(world.Shared, 10, Unit{})
		y.SpawnMany(world.Shared, 10, Unit{})
		for _, e := range first {
			y.Add(e, Marker{})
		}
	})
	if n := world.NewQuery1[Marker](y).Len(); n != 10 {
		t.Errorf("%d of 10 were marked", n)
	}
}

func TestExactKeepsZeros(t *testing.T) {
	type Stats struct {
		Speed float32 `og:"default=2"`
	}
	type Knight struct {
		HP    int32 `og:"default=100"`
		Armor int32 `og:"default=5"`
		Stats
		Horse Stats
	}
	w := world.New()
	knights := world.Register[Knight](w)
	format(t, w, 1<<20)
	for want, value := range map[string]any{
		"{100 5 {2} {2}}": Knight{},
		"{0 0 {0} {0}}":   world.Exact(Knight{}),
		"{0 5 {2} {2}}":   world.Exact(Knight{}, "HP"),
		"{100 0 {0} {2}}": world.Exact(Knight{}, "Speed", "Armor"),
		"{100 5 {2} {0}}": world.Exact(Knight{}, "Horse.Speed"),
	} {
		added := w.Spawn()
		inLoop := w.Spawn(Knight{HP: 1})
		w.Add(added, value)
		for range world.NewQuery1[Knight](w).All() {
			w.Add(inLoop, value)
		}
		for _, e := range []world.Entity{w.Spawn(value), w.SpawnMany(world.Shared, 2, value)[1], added, inLoop} {
			if got := fmt.Sprint(*knights.Read(e)); got != want {
				t.Errorf("got %s, want %s", got, want)
			}
		}
	}
	if got := system(w, func() { w.Spawn(world.Exact(Knight{}, "Hp")) }); !strings.Contains(got, "no field Hp") {
		t.Errorf("a misspelt field gave %q", got)
	}
	hp := int32(0)
	n := testing.AllocsPerRun(10, func() { w.Despawn(w.Spawn(world.Exact(Knight{HP: hp}, "HP", "Armor"))) })
	if n != 0 {
		t.Errorf("Exact allocates %v times", n)
	}
}

// TestIndexesAgreeWithAScan changes names and parents in every way that there is.
func TestIndexesAgreeWithAScan(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		w := world.New()
		names := world.NewQuery1[world.Name](w)
		parents := world.NewQuery1[world.Parent](w)
		scanNames := world.NewQuery1[world.Name](w, world.ReadOnly())
		scanParents := world.NewQuery1[world.Parent](w, world.ReadOnly())
		world.Register[Marker](w)
		if err := w.Format(make([]byte, 1<<20)); err != nil {
			t.Fatal(err)
		}
		known := []world.Entity{w.Spawn()}
		saved := w.Snapshot(nil)
		entity := func() world.Entity { return rapid.SampledFrom(known).Draw(t, "entity") }
		name := func() string { return rapid.SampledFrom([]string{"a", "b", "c"}).Draw(t, "name") }
		t.Repeat(map[string]func(*rapid.T){
			"spawn": func(t *rapid.T) {
				known = append(known, w.SpawnIn(somePartition(t), w.Named(name()), world.Parent{Entity: entity()}))
			},
			"crowd": func(*rapid.T) {
				w.SpawnMany(world.Shared, 20, w.Named(name()), world.Parent{Entity: entity()})
			},
			"despawn": func(*rapid.T) { w.Despawn(entity()) },
			"rename":  func(*rapid.T) { w.SetName(entity(), name()) },
			"move":    func(*rapid.T) { w.Add(entity(), Marker{}) },
			"detach":  func(*rapid.T) { w.SetParent(entity(), 0) },
			"write": func(*rapid.T) {
				if parent := world.Register[world.Parent](w).Get(entity()); parent != nil {
					w.Children(nil, parent.Entity)
					parent.Entity = entity()
				}
			},
			"loop": func(*rapid.T) {
				for _, n := range names.All() {
					n.Text = w.Text(name())
					break
				}
				for e := range parents.All() {
					w.Add(e, world.Parent{Entity: entity()})
					break
				}
			},
			"system":  func(*rapid.T) { w.Leave(); w.Enter(new(world.Scope)) },
			"save":    func(*rapid.T) { saved = w.Snapshot(nil) },
			"restore": func(*rapid.T) { _ = w.Restore(saved) },
			"": func(t *rapid.T) {
				wanted := name()
				parent := entity()
				var first world.Entity
				for e, n := range scanNames.All() {
					if first == 0 && n.Text.Is(wanted) {
						first = e
					}
				}
				var children []world.Entity
				for e, p := range scanParents.All() {
					if p.Entity == parent {
						children = append(children, e)
					}
				}
				if got := w.Children(nil, parent); w.Find(wanted) != first || !slices.Equal(got, children) {
					t.Fatalf("found %v and %v; a scan finds %v and %v", w.Find(wanted), got, first, children)
				}
			},
		})
	})
}

func TestADeepChainIsDespawnedWhole(t *testing.T) {
	y := newYard(t)
	failure := system(y.Driver, func() {
		last := y.hero
		for range 20_000 {
			next := y.Spawn()
			y.SetParent(next, last)
			last = next
		}
		y.SetParent(y.hero, last)
	})
	if !strings.Contains(failure, "its own ancestor") {
		t.Errorf("closing the chain gave %q", failure)
	}
	system(y.Driver, func() { y.Despawn(y.hero) })
	if y.Len() != 2 {
		t.Errorf("%d entities are left", y.Len())
	}
}
