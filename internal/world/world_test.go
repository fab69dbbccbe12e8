package world_test

import (
	"encoding/json"
	"testing"

	"github.com/ogkernel/ogkernel/internal/world"
	"github.com/ogkernel/ogkernel/plugins/asset"
)

type Vec struct{ X, Y float32 }

type Position struct{ At Vec }

type Velocity struct {
	By Vec `og:"default=[1,2]"`
}

type Mood uint8

func (Mood) EnumNames() []string { return []string{"calm", "angry"} }

type Item struct {
	Label world.Text
	Count uint8 `og:"default=1,max=9"`
	Tags  world.List[int16]
}

// Bag has padding, and one field of every kind that is followed by schema.
type Bag struct {
	Open  bool
	Mood  Mood
	Items world.List[Item]
	Owner world.Entity
	Icon  asset.Image
}

type Marker struct{}

type Rules struct {
	Gravity float64 `og:"tunable,min=0,max=50,default=9.8"`
}

func format(t testing.TB, w world.Driver, size int) []byte {
	t.Helper()
	mem := make([]byte, size)
	if err := w.Format(mem); err != nil {
		t.Fatal(err)
	}
	return mem
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestAnotherProcessSeesTheSameWorld(t *testing.T) {
	w := world.New()
	movers := world.NewQuery2[Position, Velocity](w)
	bags := world.Register[Bag](w)
	world.RegisterResource[Rules](w, world.Shared)
	kernel := world.Open(format(t, w, 1<<20))
	hero := w.Spawn(w.Named("hero"), Position{}, Velocity{}, Bag{})
	w.SpawnLocal(Position{Vec{5, 6}}, world.Parent{Entity: hero})
	must(t,
		w.Value(hero,
			world.TypeOf(bags)).SetJSON(
			[]byte(`{"mood":"angry","owner":"hero","icon":"./a/b.png","items":[{"label":"é\"","tags":[-1,2]}]}`)))
	for at, v := range movers.All() {
		at.At = v.By
	}
	hash := kernel.Hash()
	snapshot := kernel.Snapshot(nil)
	must(t, world.Validate(snapshot))

	w.Despawn(hero)
	if kernel.Len() != 0 || kernel.Hash() == hash {
		t.Fatalf("after despawning the parent there are %d entities", kernel.Len())
	}
	must(t, kernel.Restore(snapshot))
	if !w.Sync() || w.Hash() != hash || w.Find("hero") != hero {
		t.Fatal("the restored world differs")
	}

	buffer := make([]byte, 1<<16)
	n, err := world.NewViewWriter([]string{"Pos*", "Bag", "Rules"}).Write(kernel, buffer)
	must(t, err)
	v, err := world.OpenView(buffer[:n])
	must(t, err)
	got, err := json.Marshal(v)
	must(t, err)
	want := `{"tick":0,"resources":{"Rules":{"gravity":9.8}},"entities":[` +
		`{"id":"hero","name":"hero","components":{"Position":{"at":[1,2]},"Bag":{"open":false,"mood":"angry",` +
		`"items":[{"label":"é\"","count":1,"tags":[-1,2]}],"owner":"hero","icon":"a/b.png"}}},` +
		`{"id":"#2147483648.1","local":true,"components":{"og.Parent":{"entity":"hero"},"Position":{"at":[5,6]}}}]}`
	if string(got) != want {
		t.Errorf("the view is\n%s\nwant\n%s", got, want)
	}
	if world.Reader[Position](v).Get(hero).At != (Vec{1, 2}) || world.Reader[Velocity](v).Get(hero) != nil {
		t.Error("typed access disagrees with the view")
	}
}
