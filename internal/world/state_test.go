package world_test

import (
	"encoding/json"
	"errors"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"
	"testing"
	"unsafe"

	"github.com/ogkernel/ogkernel/internal/world"
	"github.com/ogkernel/ogkernel/plugins/fault"
)

// sample returns a world with one of everything, and its one named entity.
func sample(t testing.TB, size int) (world.Driver, world.Entity) {
	w := world.New()
	world.NewQuery4[Position, Velocity, Bag, Marker](w)
	world.RegisterResource[Rules](w, world.Shared)
	dropped := world.RegisterEvent[Item](w)
	format(t, w, size)
	hero := w.Spawn(w.Named("hero"), Position{}, Bag{
		Items: world.NewList(w, Item{Label: w.Text("rope"), Tags: world.NewList[int16](w, 3)}),
	})
	w.SpawnLocal(w.Named("secret"), Marker{}, world.Parent{Entity: hero})
	w.Despawn(w.Spawn(Velocity{}))
	dropped.Send(world.Shared, Item{Count: 2})
	return w, hero
}

func panicCode(f func()) (code string) {
	defer func() {
		if err, ok := recover().(error); ok {
			code = fault.Code(err)
		}
	}()
	f()
	return "no panic"
}

func TestEveryPartOfTheStateIsHashed(t *testing.T) {
	type change struct {
		shared bool
		apply  func(w world.Driver, hero world.Entity)
	}
	bag := func(w world.Driver, e world.Entity) *Bag { return world.Register[Bag](w).Get(e) }
	for name, c := range map[string]change{
		"field":       {true, func(w world.Driver, e world.Entity) { bag(w, e).Open = true }},
		"list item":   {true, func(w world.Driver, e world.Entity) { bag(w, e).Items.Items(w)[0].Count++ }},
		"nested list": {true, func(w world.Driver, e world.Entity) { bag(w, e).Items.Items(w)[0].Tags.Items(w)[0]++ }},
		"text":        {true, func(w world.Driver, e world.Entity) { w.SetName(e, "villain") }},
		"marker":      {true, func(w world.Driver, e world.Entity) { w.Add(e, Marker{}) }},
		"allocator":   {true, func(w world.Driver, _ world.Entity) { w.Despawn(w.Spawn()) }},
		"tick":        {true, func(w world.Driver, _ world.Entity) { w.SetTick(1) }},
		"resource": {true, func(w world.Driver, _ world.Entity) {
			world.RegisterResource[Rules](w, world.Shared).Get().Gravity = 1
		}},
		"event": {true, func(w world.Driver, _ world.Entity) {
			world.RegisterEvent[Item](w).Send(world.Shared, Item{})
		}},
		"local": {false, func(w world.Driver, _ world.Entity) { w.SpawnLocal() }},
	} {
		w, hero := sample(t, 1<<20)
		hash, net := w.Hash(), w.NetHash()
		c.apply(w, hero)
		if w.Hash() == hash || (w.NetHash() != net) != c.shared {
			t.Errorf("%s: hash changed %v, netHash changed %v", name, w.Hash() != hash, w.NetHash() != net)
		}
	}
}

func TestWhatIsNotStateIsNotHashedOrSaved(t *testing.T) {
	plain, _ := sample(t, 1<<20)
	w, hero := sample(t, 4<<20)
	bag := world.Register[Bag](w).Get(hero)
	unsafe.Slice((*byte)(unsafe.Pointer(bag)), 8)[5] = 0xee // padding
	bag.Items.Resize(w, 100)                                // capacity, and where the list lies
	bag.Items.Resize(w, 1)
	w.Text("held by nothing")
	if string(w.Snapshot(nil)) != string(plain.Snapshot(nil)) {
		t.Error("the snapshots differ")
	}
	w.Add(hero, Marker{}) // an empty table
	world.Register[Marker](w).Remove(hero)
	w.Asset("unused.png")
	if w.Hash() != plain.Hash() {
		t.Error("the hashes differ")
	}
}

func TestASharedSnapshotHoldsNoLocalText(t *testing.T) {
	w, _ := sample(t, 1<<20)
	shared := string(w.SnapshotShared(nil))
	if strings.Contains(shared, "secret") || !strings.Contains(shared, "rope") {
		t.Error("the shared snapshot has the wrong texts")
	}
}

func TestAMispredictedSpawnLeavesNoTrace(t *testing.T) {
	var orders [2][]world.Entity
	var hashes [2]uint64
	for peer := range orders {
		w, _ := sample(t, 1<<20)
		if peer == 0 {
			before := w.SnapshotShared(nil)
			w.Spawn(Position{}, Marker{}, Velocity{})
			w.Despawn(w.Spawn(Position{}))
			must(t, w.Restore(before))
		}
		for i := range 100 {
			e := w.Spawn([][]any{{Position{}}, {Position{}, Velocity{}}, {Position{}, Marker{}, Velocity{}}}[i%3]...)
			if i%4 == 0 {
				w.Despawn(e)
			}
		}
		for e := range world.NewQuery1[Position](w).All() {
			orders[peer] = append(orders[peer], e)
		}
		hashes[peer] = w.Hash()
	}
	if len(orders[0]) != 76 || !slices.Equal(orders[0], orders[1]) || hashes[0] != hashes[1] {
		t.Errorf("the peers differ:\n%v\n%v", orders[0], orders[1])
	}
}

func TestTidyKeepsMemoryFlat(t *testing.T) {
	w, hero := sample(t, 256<<10)
	for i := range 20_000 { // about 3 MB of garbage in all
		w.SetName(hero, "hero number "+strconv.Itoa(i))
		w.Add(hero, Bag{Items: world.NewList(w, Item{}, Item{})})
		must(t, w.Tidy())
	}
	if got := w.Name(hero); got != "hero number 19999" {
		t.Errorf("the name is %q", got)
	}
}

func TestAFullWorldSaysSo(t *testing.T) {
	w, _ := sample(t, world.MinSize)
	if code := panicCode(func() { w.SpawnMany(world.Shared, 5000, Position{}) }); code != "world-full" {
		t.Errorf("spawning too many: %s", code)
	}
	big, _ := sample(t, 1<<20)
	big.SpawnMany(world.Shared, 5000, Position{})
	small, _ := sample(t, world.MinSize)
	hash := small.Hash()
	if err := small.Restore(big.Snapshot(nil)); fault.Code(err) != "world-full" || small.Hash() != hash {
		t.Errorf("restoring too much: %v", err)
	}
	if n, err := world.NewViewWriter([]string{"*"}).Write(big,
		make([]byte, 1000)); !errors.Is(err, io.ErrShortBuffer) || n < 5000*28 {
		t.Errorf("a view of %d bytes in a small buffer: %v", n, err)
	}
}

func TestAViewSkipsOnlyWhatIsUnchanged(t *testing.T) {
	w, hero := sample(t, 1<<20)
	w.Add(hero, Velocity{})
	writer := world.NewViewWriter([]string{"*"})
	buffer := make([]byte, 1<<16)
	write := func() *world.View {
		n, err := writer.Write(w, buffer)
		must(t, err)
		v, err := world.OpenView(buffer[:n])
		must(t, err)
		return v
	}
	v := write()
	// marks that a copy would erase
	world.Reader[Position](v).Get(hero).At.X, world.Reader[Velocity](v).Get(hero).By.X = -1, -1
	for range world.NewQuery2[Position, Velocity](w, world.Reads[Velocity]()).All() {
		continue
	}
	v = write()
	if p, by := world.Reader[Position](v).Get(hero).At.X, world.Reader[Velocity](v).Get(hero).By.X; p != 0 || by != -1 {
		t.Errorf("the written column has %v and the read one %v", p, by)
	}
}

func TestRulesKeepThePartitionsApart(t *testing.T) {
	w, hero := sample(t, 1<<20)
	secret := w.Find("secret")
	names := world.Register[world.Name](w)
	for name, c := range map[string]struct {
		rule world.Rule
		do   func()
		want string
	}{
		"shared reads local":  {world.SharedOnly, func() { names.Read(secret) }, "online-partition"},
		"shared spawns local": {world.SharedOnly, func() { w.SpawnLocal() }, "online-partition"},
		"local writes shared": {world.WriteLocal, func() { names.Get(hero) }, "online-partition"},
		"local despawns":      {world.WriteLocal, func() { w.Despawn(hero) }, "online-partition"},
		"local query writes": {
			world.WriteLocal, func() { world.NewQuery1[world.Name](w).First() }, "online-partition",
		},
		"local reads shared": {world.WriteLocal, func() {
			world.NewQuery1[world.Name](w, world.ReadOnly()).First()
		}, "no panic"},
		"shared writes shared": {world.SharedOnly, func() { names.Get(hero) }, "no panic"},
	} {
		w.Sync()
		w.Enter(&world.Scope{Rule: c.rule})
		if got := panicCode(c.do); got != c.want {
			t.Errorf("%s: %s", name, got)
		}
	}
	w.Sync()
	scope := &world.Scope{Rule: world.SharedOnly}
	w.Enter(scope)
	world.NewQuery2[world.Name, Position](w, world.Reads[world.Name]()).First()
	reads, writes := w.Uses(scope)
	if w.Find("secret") != 0 || scope.Matched != 1 || !slices.Equal(reads, []string{"og.Name"}) ||
		!slices.Equal(writes, []string{"Position"}) {
		t.Errorf("the scope matched %d, read %v and wrote %v", scope.Matched, reads, writes)
	}
}

func TestLanesGiveOneResult(t *testing.T) {
	var hashes []uint64
	for _, lanes := range []int{1, 2, 7} {
		w, _ := sample(t, 4<<20)
		w.SetLanes(lanes)
		w.SpawnMany(world.Shared, 20_000, Position{}, Velocity{})
		movers := world.NewQuery2[Position, Velocity](w)
		movers.Parallel(func(c world.Chunk2[Position, Velocity]) {
			for i, e := range c.Entities {
				c.A[i].At.X += float32(e.Index()) * c.B[i].By.Y
			}
		})
		for e, row := range movers.Rows() {
			if row.A.At.X != float32(2*e.Index()) {
				t.Fatalf("%d lanes left %v at %v", lanes, e, row.A.At)
			}
		}
		hashes = append(hashes, w.Hash())
		failure := system(w, func() { movers.Parallel(func(world.Chunk2[Position, Velocity]) { w.Spawn() }) })
		if !strings.Contains(failure, "world-in-lane") {
			t.Errorf("spawning in a lane: %s", failure)
		}
	}
	if len(slices.Compact(hashes)) != 1 {
		t.Errorf("hashes are %x", hashes)
	}
}

func TestDiffNamesTheEntityAndField(t *testing.T) {
	a, _ := sample(t, 1<<20)
	b, hero := sample(t, 1<<20)
	world.Register[Bag](b).Get(hero).Items.Items(b)[0].Count = 5
	world.RegisterResource[Rules](b, world.Shared).Get().Gravity = 1
	b.Add(hero, Marker{})
	b.Spawn(b.Named("extra"))
	b.SpawnLocal()
	d, err := world.Diff(a.SnapshotShared(nil), b.SnapshotShared(nil))
	must(t, err)
	got, _ := json.Marshal(d)
	want := `{"components":[{"entity":"hero","component":"Bag","fields":[{"field":"items.0.count","local":0,"remote":5}]},` +
		`{"entity":"hero","component":"Marker","fields":[{"field":"","local":null,"remote":{}}]}],` +
		`"entities":{"onlyLocal":[],"onlyRemote":["extra"]},` +
		`"resources":[{"component":"Rules","fields":[{"field":"gravity","local":9.8,"remote":1}]}],"events":[],"blocks":[],"allocator":true}`
	if string(got) != want {
		t.Errorf("the diff is\n%s\nwant\n%s", got, want)
	}
}

func TestFindNaN(t *testing.T) {
	w, hero := sample(t, 1<<20)
	if _, path := w.FindNaN(); path != "" {
		t.Fatalf("a clean world has a NaN at %s", path)
	}
	world.Register[Position](w).Get(hero).At.Y = float32(math.NaN())
	if e, path := w.FindNaN(); e != hero || path != "Position.at.y" {
		t.Errorf("found %v %s", e, path)
	}
}

func TestCutOrNewerSnapshotsAreRefused(t *testing.T) {
	w, _ := sample(t, 1<<20)
	snapshot := w.Snapshot(nil)
	for n := range snapshot {
		if code := fault.Code(world.Validate(snapshot[:n])); code != "snapshot-corrupt" {
			t.Fatalf("cut at %d: %s", n, code)
		}
	}
	snapshot[8]++
	if code := fault.Code(world.Validate(snapshot)); code != "snapshot-version" {
		t.Errorf("a newer one: %s", code)
	}
}

// exercise uses a snapshot in every way that a peer or a save would, if it passes validation.
func exercise(t *testing.T, w world.Driver, clean, snapshot []byte) {
	if v, err := world.OpenView(snapshot); err == nil {
		v.Find("hero")
	}
	if world.Validate(snapshot) != nil {
		return
	}
	v, err := world.OpenView(snapshot)
	must(t, err)
	if encoded, _ := v.MarshalJSON(); !json.Valid(encoded) {
		t.Fatalf("the view is not JSON: %s", encoded)
	}
	_, err = world.Diff(clean, snapshot)
	must(t, err)
	must(t, w.Restore(clean))
	if _, err := w.Load(snapshot); err != nil && w.Restore(snapshot) != nil || !w.Sync() {
		return
	}
	for _, table := range w.Tables() {
		for _, e := range slices.Clone(table.Entities) {
			w.Add(e, Marker{})
		}
	}
	world.NewQuery1[Position](w).DespawnAll()
	w.Spawn(Bag{})
	w.Hash()
	must(t, world.Validate(w.Snapshot(nil)))
}

func TestAnyOneDamagedByteIsRefusedOrHarmless(t *testing.T) {
	w, _ := sample(t, world.MinSize)
	clean := w.Snapshot(nil)
	for i := range clean {
		for _, bits := range []byte{0x01, 0x08, 0x80} {
			damaged := slices.Clone(clean)
			damaged[i] ^= bits
			exercise(t, w, clean, damaged)
		}
	}
}

func FuzzSnapshot(f *testing.F) {
	w, _ := sample(f, 256<<10)
	clean := w.Snapshot(nil)
	f.Add(clean)
	f.Add(w.SnapshotShared(nil))
	f.Fuzz(func(t *testing.T, snapshot []byte) { exercise(t, w, clean, slices.Clone(snapshot)) })
}

func TestAViewMayLeaveOutMostOfTheWorld(t *testing.T) {
	w, _ := sample(t, 4<<20)
	w.SpawnMany(world.Shared, 5000, Bag{})
	buffer := make([]byte, 1<<20)
	n, err := world.NewViewWriter(nil).Write(w, buffer)
	must(t, err)
	v, err := world.OpenView(buffer[:n])
	must(t, err)
	if v.Len() != 5002 || n > 5000*int(unsafe.Sizeof(Bag{})) {
		t.Errorf("the view has %d entities in %d bytes", v.Len(), n)
	}
}
