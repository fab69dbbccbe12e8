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
