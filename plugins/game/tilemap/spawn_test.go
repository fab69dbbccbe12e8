package tilemap_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/ogkernel/ogkernel/internal/contract"
	"github.com/ogkernel/ogkernel/plugins/game"
	"github.com/ogkernel/ogkernel/plugins/game/gametest"
	"github.com/ogkernel/ogkernel/plugins/game/internal/moduletest"
	"github.com/ogkernel/ogkernel/plugins/game/tilemap"
)

func mapWith(objects ...string) string {
	text := `<map orientation="orthogonal" tilewidth="1" tileheight="1"><objectgroup>`
	for _, o := range objects {
		text += "<object " + o + "/>"
	}
	return text + "</objectgroup></map>"
}

type coin struct{ Age int32 }

func TestEntitiesFollowAnEditToTheirObjects(t *testing.T) {
	const taken, untouched, other = `type="coin" x="1"`, `type="coin" x="2"`, `type="tree" x="9"`
	files := moduletest.Files("m.tmx", mapWith(taken, untouched, `type="coin" x="3"`, `type="coin" x="4"`, other))
	var list func() string
	run := gametest.New(t, func(g *game.Game) {
		coins := game.Query2[game.Transform, coin](g)
		tilemap.OnObject(g, "coin", func(t *game.Tick, o tilemap.Object) game.Entity {
			return t.Spawn(o.Transform(), coin{})
		})
		g.Start(func(t *game.Tick) { t.Spawn(game.At(0, 0), tilemap.New(t, "m.tmx", 1)) })
		g.System("play", func(t *game.Tick) {
			for e, row := range coins.Rows() {
				row.B.Age++
				if row.A.Position.X == 1 {
					t.Despawn(e)
				}
			}
		})
		list = func() string {
			var all []string
			for at, c := range coins.All() {
				all = append(all, fmt.Sprint(at.Position.X, ":", c.Age))
			}
			slices.Sort(all)
			return fmt.Sprint(all)
		}
	}, gametest.Options{Assets: files})
	has := func(want string) {
		t.Helper()
		run.Do(func(*game.Tick) {
			if got := list(); got != want {
				t.Errorf("the coins and their ages are %s, want %s", got, want)
			}
		})
	}
	has("[1:0 2:0 3:0 4:0]")
	run.Step(5)
	files["m.tmx"].Data = []byte(mapWith(`type="coin" x="7"`, taken, untouched, untouched, `type="coin" x="3.5"`))
	if err := run.Edit(contract.EditAssets, []string{"m.tmx"}, nil); err != nil {
		t.Fatal(err)
	}
	run.Step(1)
	has("[2:1 2:6 3.5:1 7:1]")
	if n := testing.AllocsPerRun(5, func() { run.Step(1) }); n != 0 {
		t.Errorf("a tick allocates %v times", n)
	}
}

type door struct {
	To          game.Text
	Locked      bool
	Keys, Creak int32
	Tint        game.Color
	Size        game.Vec2
}

func TestAnObjectSetsTheFieldsOfItsPrefab(t *testing.T) {
	const object = `name="cellar" type="door" x="3" y="2"><properties>
		<property name="door.to" value="12"/><property name="door.locked" type="bool" value="true"/>
		<property name="door.keys" type="int" value="2"/><property name="door.tint" type="color" value="#ff00ff00"/>
		<property name="door.size" type="class"><properties><property name="y" type="float" value="1.5"/></properties>
		</property><property name="note" value="no field"/></properties></object><object type="door"`
	prefab := "[entities.door]\nog.Transform = {}\ndoor = { creak = 7, size = [4.0, 4.0] }"
	run := gametest.New(t, func(g *game.Game) {
		game.Component[door](g)
		tilemap.OnObject(g, "", func(t *game.Tick, o tilemap.Object) game.Entity {
			return o.Instantiate(t, o.Class+".toml")
		})
		g.Start(func(t *game.Tick) { t.Spawn(game.At(0, 0), tilemap.New(t, "m.tmx", 1)) })
	}, gametest.Options{Assets: moduletest.Files("m.tmx", mapWith(object), "door.toml", prefab)})
	run.Do(func(tick *game.Tick) {
		e := tick.Find("cellar")
		want := door{tick.Text("12"), true, 2, 7, game.Hex(0x00ff00), game.V2(4, 1.5)}
		if got := *game.Read[door](tick, e); got != want || game.Read[game.Transform](tick, e).XY() != game.V2(3, -2) {
			t.Errorf("the door is %+v, want %+v", got, want)
		}
	})
}
