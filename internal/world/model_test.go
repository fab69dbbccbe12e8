package world_test

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/ogkernel/ogkernel/internal/world"
)

// A thing is what the model knows of one entity.
type thing struct {
	position *Position
	marked   bool
	labels   []string // nil without a Bag
	parent   world.Entity
}

// A machine drives a world and a plain Go model of it with the same operations.
type machine struct {
	w         world.Driver
	kernel    world.Driver
	positions world.Component[Position]
	markers   world.Component[Marker]
	bags      world.Component[Bag]
	placed    *world.Query1[Position]
	unmarked  *world.Query1[Position]
	marked    *world.Query1[Marker]

	writer *world.ViewWriter
	buffer []byte

	things map[world.Entity]thing
	dead   []world.Entity

	saved       []byte
	savedHash   uint64
	savedThings map[world.Entity]thing
}

func newMachine(t *rapid.T) *machine {
	w := world.New()
	m := &machine{
		w: w, positions: world.Register[Position](w), markers: world.Register[Marker](w), bags: world.Register[Bag](w),
		placed: world.NewQuery1[Position](w), unmarked: world.NewQuery1[Position](w, world.Without[Marker]()),
		marked: world.NewQuery1[Marker](w), things: map[world.Entity]thing{},
		writer: world.NewViewWriter([]string{"*"}), buffer: make([]byte, 256<<10),
	}
	mem := make([]byte, 1<<20)
	for i := range mem[1024:] {
		mem[1024+i] = 0xa5 // the world must not rely on fresh memory being zero
	}
	if err := w.Format(mem); err != nil {
		t.Fatal(err)
	}
	m.kernel = world.Open(mem)
	return m
}

func (m *machine) pick(t *rapid.T) world.Entity {
	if len(m.things) == 0 {
		t.Skip("no entity")
	}
	return rapid.SampledFrom(slices.Sorted(maps.Keys(m.things))).Draw(t, "entity")
}

func somePosition(t *rapid.T) *Position {
	return &Position{Vec{float32(rapid.IntRange(-9, 9).Draw(t, "x")), 1}}
}

func somePartition(t *rapid.T) world.Partition {
	return world.Partition(rapid.IntRange(0, 1).Draw(t, "partition"))
}

func (m *machine) change(e world.Entity, change func(*thing)) {
	if x, alive := m.things[e]; alive {
		change(&x)
		m.things[e] = x
	}
}

func (m *machine) forget(e world.Entity) {
	delete(m.things, e)
	m.dead = append(m.dead, e)
	for child, x := range m.things {
		if x.parent == e {
			m.forget(child)
		}
	}
}

func (m *machine) born(t *rapid.T, e world.Entity, x thing) {
	if _, taken := m.things[e]; taken || e == 0 || slices.Contains(m.dead, e) {
		t.Fatalf("handle %v was given out twice", e)
	}
	m.things[e] = x
}

func (m *machine) Spawn(t *rapid.T) {
	p := somePosition(t)
	m.born(t, m.w.SpawnIn(somePartition(t), *p), thing{position: p})
}

func (m *machine) SpawnMany(t *rapid.T) {
	p := somePosition(t)
	bag := Bag{Items: world.NewList(m.w, Item{Label: m.w.Text("first")})}
	for _, e := range m.w.SpawnMany(somePartition(t), rapid.IntRange(0, 9).Draw(t, "n"), *p, bag) {
		m.born(t, e, thing{position: p, labels: []string{"first"}})
	}
}

func (m *machine) SpawnChild(t *rapid.T) {
	parent := m.pick(t)
	e := m.w.SpawnIn(max(parent.Partition(), somePartition(t)))
	m.w.SetParent(e, parent)
	m.born(t, e, thing{parent: parent})
}

func (m *machine) Despawn(t *rapid.T) {
	e := m.pick(t)
	m.w.Despawn(e)
	m.forget(e)
}

func (m *machine) Place(t *rapid.T) {
	e := m.pick(t)
	p := somePosition(t)
	if old := m.positions.Get(e); old != nil {
		*old = *p
	} else {
		m.positions.Add(e, *p)
	}
	m.change(e, func(x *thing) { x.position = p })
}

func (m *machine) Unplace(t *rapid.T) {
	e := m.pick(t)
	m.positions.Remove(e)
	m.change(e, func(x *thing) { x.position = nil })
}

func (m *machine) Pack(t *rapid.T) {
	e := m.pick(t)
	label := rapid.StringN(0, 5, -1).Draw(t, "label")
	if !m.bags.Has(e) {
		m.bags.Add(e, Bag{})
	}
	m.bags.Get(e).Items.Append(m.w, Item{Label: m.w.Text(label), Tags: world.NewList[int16](m.w, 7)})
	m.change(e, func(x *thing) { x.labels = append(slices.Clip(x.labels), label) })
}

func (m *machine) MarkAll(*rapid.T) {
	m.placed.AddAll(Marker{})
	for e := range m.things {
		m.change(e, func(x *thing) { x.marked = x.marked || x.position != nil })
	}
}

func (m *machine) UnmarkAll(*rapid.T) {
	m.placed.RemoveAll(Marker{})
	for e := range m.things {
		m.change(e, func(x *thing) { x.marked = x.marked && x.position == nil })
	}
}

func (m *machine) DespawnMarked(*rapid.T) {
	m.marked.DespawnAll()
	for e, x := range m.things {
		if x.marked {
			m.forget(e)
		}
	}
}

// System does several things in one scope, as a system would, looking at every entity in between.
func (m *machine) System(t *rapid.T) {
	m.w.Enter(new(world.Scope))
	defer m.w.Leave()
	for range rapid.IntRange(1, 6).Draw(t, "steps") {
		m.Spawn(t)
		rapid.SampledFrom([]func(*rapid.T){
			m.Place, m.Unplace, m.SpawnMany, m.MarkAll, m.UnmarkAll, m.Pack, m.Pack,
		}).Draw(t, "step")(t)
		if rapid.Bool().Draw(t, "hurry") {
			continue // so that watched rows outlast a step
		}
		for _, e := range slices.Sorted(maps.Keys(m.things)) {
			want := m.things[e].position
			got := m.positions.Get(e)
			if got != m.positions.Read(e) || (got == nil) != (want == nil) || got != nil && *got != *want {
				t.Fatalf("%v is at %v, want %v", e, got, want)
			}
		}
	}
}

// ChangeInLoop checks that a loop visits exactly the rows that it began with, whatever it does.
func (m *machine) ChangeInLoop(t *rapid.T) {
	if rapid.Bool().Draw(t, "in a system") {
		m.w.Enter(new(world.Scope))
		defer m.w.Leave()
	}
	want := m.placed.Len()
	visits := 0
	var doomed []world.Entity
	for e, at := range m.placed.All() {
		visits++
		switch rapid.IntRange(0, 4).Draw(t, "op") {
		case 0:
			m.w.Despawn(e)
			doomed = append(doomed, e)
		case 1:
			m.markers.Add(e, Marker{})
			m.change(e, func(x *thing) { x.marked = true })
		case 2:
			p := somePosition(t)
			m.born(t, m.w.Spawn(*p), thing{position: p})
		}
		at.At.Y++ // the pointer must have survived all that
		moved := *at
		m.change(e, func(x *thing) { x.position = &moved })
	}
	for _, e := range doomed {
		m.forget(e)
	}
	if visits != want {
		t.Fatalf("the loop visited %d of %d", visits, want)
	}
}

func (m *machine) Save(t *rapid.T) {
	m.saved = m.kernel.Snapshot(m.saved[:0])
	m.savedHash = m.kernel.Hash()
	m.savedThings = maps.Clone(m.things)
	if err := cmp.Or(world.Validate(m.saved), world.Validate(m.kernel.SnapshotShared(nil))); err != nil {
		t.Fatal(err)
	}
}

func (m *machine) Restore(t *rapid.T) {
	if m.saved == nil {
		t.Skip("nothing saved")
	}
	if err := m.kernel.Restore(m.saved); err != nil || !m.w.Sync() || m.w.Hash() != m.savedHash {
		t.Fatalf("the restore gave another world: %v", err)
	}
	if again := m.w.Snapshot(nil); string(again) != string(m.saved) {
		t.Fatal("the restored world has another snapshot")
	}
	m.things = maps.Clone(m.savedThings)
	m.dead = nil
}

// RestoreShared puts the shared partition back over itself, which the local one must not notice.
func (m *machine) RestoreShared(t *rapid.T) {
	hash := m.w.Hash()
	if err := m.kernel.Restore(m.kernel.SnapshotShared(nil)); err != nil || !m.w.Sync() || m.w.Hash() != hash {
		t.Fatalf("the shared restore gave another world: %v", err)
	}
}

func describe(source world.Source, position *Position, marked bool, bag *Bag, parent world.Entity) string {
	var labels []string
	if bag != nil {
		for _, item := range bag.Items.Items(source) {
			labels = append(labels, item.Label.In(source))
		}
	}
	return thing{position, marked, labels, parent}.String()
}

func (x thing) String() string {
	return fmt.Sprintf("%v %v %q %v", x.position, x.marked, x.labels, x.parent)
}

func (m *machine) Check(t *rapid.T) {
	n, err := m.writer.Write(m.kernel, m.buffer)
	if err != nil {
		t.Fatal(err)
	}
	v, err := world.OpenView(m.buffer[:n])
	if err != nil {
		t.Fatal(err)
	}
	positions := world.Reader[Position](v)
	markers := world.Reader[Marker](v)
	bags := world.Reader[Bag](v)
	unmarked := 0
	for e, want := range m.things {
		live := describe(m.w, m.positions.Read(e), m.markers.Has(e), m.bags.Read(e), m.w.Parent(e))
		seen := describe(v, positions.Get(e), markers.Get(e) != nil, bags.Get(e), v.Parent(e))
		if !m.w.Alive(e) || live != want.String() || seen != live {
			t.Fatalf("%v is %s, and %s in the view; want %s", e, live, seen, want)
		}
		if want.position != nil && !want.marked {
			unmarked++
		}
	}
	if m.kernel.Len() != len(m.things) || v.Len() != len(m.things) || m.unmarked.Len() != unmarked {
		t.Fatalf("counts are %d, %d and %d; want %d twice and %d",
			m.kernel.Len(), v.Len(), m.unmarked.Len(), len(m.things), unmarked)
	}
	for _, e := range m.dead {
		if m.w.Alive(e) || v.Alive(e) || m.positions.Read(e) != nil {
			t.Fatalf("%v is alive again", e)
		}
	}
}

func TestTheWorldAndItsViewsAgreeWithAModel(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) { t.Repeat(rapid.StateMachineActions(newMachine(t))) })
}
