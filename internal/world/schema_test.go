package world_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/ogkernel/ogkernel/internal/world"
	"github.com/ogkernel/ogkernel/plugins/fault"
	"github.com/ogkernel/ogkernel/plugins/geom"
)

func TestRegistrationNamesEveryMistakeAndItsFix(t *testing.T) {
	type Loose struct {
		Title  string
		Scores []int
		Next   *int
		Speed  float32 `og:"tunabel"`
	}
	type Rash struct {
		Level uint8 `og:"max=9,default=10"`
	}
	w := world.New()
	world.Register[Loose](w)
	world.Register[Rash](w)
	world.Register[Rules](w)
	world.RegisterResource[Rules](w, world.Shared)
	err := w.Seal()
	for _, want := range []string{
		"Loose.Title is a string", "use game.Text", "use game.List[int]", "Loose.Next", `unknown tag "tunabel"`,
		"level cannot be 10", "Rules is registered in two ways",
	} {
		if !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("the errors do not mention %q:\n%v", want, err)
		}
	}
}

type Knobs struct {
	HP       int8
	UVOffset geom.Vec3 `og:"min=-5,max=5"`
	Tint     geom.Color
	Big      uint64
	Mood     Mood
	Grid     [2]uint8
	Name     world.Text `og:"default=anon"`
	Rate     float32    `og:"default=0.1"`
}

func TestSettingByPath(t *testing.T) {
	w := world.New()
	knobs := world.Register[Knobs](w)
	format(t, w, 1<<20)
	for _, c := range []struct{ path, text, want string }{
		{"hp", "-128", "-128"},
		{"hp", "3.0", "3"},
		{"hp", "128", "bad-value"},
		{"hp", "1.5", "bad-value"},
		{"hp", "true", "bad-value"},
		{"uvOffset", "1,2", "[1,2,0]"},
		{"uvOffset", "[1,2,6]", "out-of-range"},
		{"uvOffset", "1,2,3,4", "bad-value"},
		{"uvOffset.2", "-5", "-5"},
		{"uvOffset.w", "1", "unknown-field"},
		{"tint", "#ff0033", "[1,0,0.2,1]"},
		{"big", "18446744073709551615", "18446744073709551615"},
		{"big", "-1", "bad-value"},
		{"mood", "angry", `"angry"`},
		{"mood", "sad", "bad-value"},
		{"grid.1", "7", "7"},
		{"grid.2", "7", "unknown-field"},
		{"name", "12", `"12"`},
		{"rate", "1e39", "bad-value"},
		{"rate", "NaN", "bad-value"},
		{"", `{"hp":1,"rate":"fast"}`, "bad-value"},
		{
			"", `{}`,
			`{"hp":0,"uvOffset":[0,0,0],"tint":[0,0,0,0],"big":0,"mood":"calm","grid":[0,0],"name":"anon","rate":0.1}`,
		},
	} {
		e := w.Spawn(Knobs{})
		hash := w.Hash()
		v, err := w.Value(e, world.TypeOf(knobs)).At(c.path)
		if err == nil {
			err = v.SetString(c.text)
		}
		got := fault.Code(err)
		if err == nil {
			got = v.String()
		} else if w.Hash() != hash {
			t.Errorf("the refused %s=%s changed the world", c.path, c.text)
		}
		if got != c.want {
			t.Errorf("%s=%s gives %s, want %s (%v)", c.path, c.text, got, c.want, err)
		}
	}
}

type Gone struct{ N int32 }

type Stats struct {
	Health, Armour int32
	Speed          int32
	Luck           float32
	Stance         uint8 `og:"enum=stand|crouch|fly"`
	Loot           world.List[Item]
	Title          world.Text
}

// StatsV2 is Stats after a day's work.
type StatsV2 struct {
	_      struct{} `og:"name=Attributes,was=Stats"`
	Armour int32
	Mana   uint8 `og:"default=5"`
	Life   int32 `og:"was=Health"`
	Speed  float32
	Stance uint16 `og:"enum=crouch|stand"`
	Loot   world.List[struct {
		Weight float32 `og:"default=2"`
		Label  world.Text
	}]
	Title float32
}

func TestLoadMigratesByName(t *testing.T) {
	old := world.New()
	world.NewQuery2[Stats, Gone](old)
	rules := world.RegisterResource[Rules](old, world.Shared)
	format(t, old, 1<<20)
	old.SetTick(300)
	rules.Get().Gravity = 3
	old.Despawn(old.Spawn())
	hero := old.Spawn(old.Named("hero"), Gone{}, Stats{
		10, 20, 30, 1, 1, world.NewList(old, Item{Label: old.Text("rope")}), old.Text("Sir"),
	})
	twin := old.Spawn(old.Named("twin"), Stats{Health: 11})

	w := world.New()
	rules, stats := world.RegisterResource[Rules](w, world.Shared), world.Register[StatsV2](w)
	format(t, w, 1<<20)
	report, err := w.Load(old.Snapshot(nil))
	must(t, err)
	must(t, world.Validate(w.Snapshot(nil)))

	want := `{"armour":20,"mana":5,"life":10,"speed":30,"stance":"crouch","loot":[{"weight":2,"label":"rope"}],"title":0}`
	if got := w.Value(w.Find("hero"), world.TypeOf(stats)).String(); got != want || w.Find("hero") != hero {
		t.Errorf("the hero is %s", got)
	}
	if stats.Get(twin).Life != 11 || w.Tick() != 300 || rules.Get().Gravity != 3 || w.Spawn() != old.Spawn() {
		t.Error("the twin, the tick, the rules or the allocator were lost")
	}
	wantReport := "{[Attributes] [Attributes.luck Attributes.loot.count Attributes.loot.tags Gone] " +
		"[Attributes.speed was converted from int32 to float32 " +
		"Attributes.stance can no longer be fly; such values were reset " +
		"Attributes.title changed from text to float32, and was reset]}"
	if got := fmt.Sprint(report); got != wantReport {
		t.Errorf("the report is\n%s\nwant\n%s", got, wantReport)
	}
}

func TestAChangeOfTypeThatLosesNothingIsSilent(t *testing.T) {
	type before struct {
		_     struct{} `og:"name=Bond"`
		Other uint64
		Turns int16
	}
	type after struct {
		_     struct{} `og:"name=Bond"`
		Other world.Entity
		Turns int64
	}
	old, w := world.New(), world.New()
	world.Register[before](old)
	bonds := world.Register[after](w)
	format(t, old, 1<<20)
	format(t, w, 1<<20)
	other := old.Spawn()
	e := old.Spawn(before{Other: uint64(other), Turns: -7})

	report, err := w.Load(old.Snapshot(nil))
	must(t, err)
	if got := bonds.Get(e); got.Other != other || got.Turns != -7 || len(report.Warnings) > 0 {
		t.Errorf("the bond is %+v, with the warnings %q", got, report.Warnings)
	}
}

func TestTheOrderOfRegistrationIsNotState(t *testing.T) {
	old, _ := sample(t, 1<<20)
	w := world.New()
	world.RegisterEvent[Item](w)
	world.RegisterResource[Rules](w, world.Shared)
	world.NewQuery4[Marker, Gone, Bag, Position](w)
	world.Register[Velocity](w)
	format(t, w, 1<<20)
	_, err := w.Load(old.Snapshot(nil))
	must(t, err)
	if w.Hash() != old.Hash() {
		t.Error("the hash changed")
	}
}

func TestAReaderConvertsAnotherLayout(t *testing.T) {
	type NewerVelocity struct {
		_    struct{} `og:"name=Velocity"`
		Drag float32  `og:"default=3"`
		By   Vec
	}
	w, hero := sample(t, 1<<20)
	w.Add(hero, Velocity{})
	if got := *world.Reader[NewerVelocity](w.View()).Get(hero); got.Drag != 3 || got.By != (Vec{1, 2}) {
		t.Errorf("read %+v", got)
	}
}

func TestTheKernelsWorkDoesNotAllocate(t *testing.T) {
	w, _ := sample(t, 1<<20)
	writer := world.NewViewWriter([]string{"*"})
	buffer := make([]byte, 1<<16)
	snapshot := w.SnapshotShared(nil)
	if n := testing.AllocsPerRun(20, func() {
		w.Hash()
		snapshot = w.SnapshotShared(snapshot[:0])
		must(t, w.Restore(snapshot))
		_, _ = writer.Write(w, buffer)
	}); n != 0 {
		t.Errorf("%v allocations", n)
	}
}
