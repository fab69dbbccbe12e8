package platform

import (
	"os"
	"path/filepath"
	"testing"
	"testing/fstest"

	"github.com/ogkernel/ogkernel/internal/world"
	"github.com/ogkernel/ogkernel/plugins"
	"github.com/ogkernel/ogkernel/plugins/asset"
	"github.com/ogkernel/ogkernel/plugins/game"
	"github.com/ogkernel/ogkernel/plugins/game/gametest"
)

// The first release wrote the files under testdata/keepsake for a game with these types, as its tenth tick ended.
// Never change them.
func TestFormat1StoreAndSaveOpenWhole(t *testing.T) {
	type Item struct {
		Kind  uint8 `og:"enum=sword|shield|potion"`
		Count int16
		Marks game.List[game.Text]
	}
	type Profile struct {
		Coins   int32 `og:"min=0,max=100"`
		Best    float64
		Large   uint64
		Home    game.Vec2
		Tint    game.Color
		Picture asset.Image
		Bag     game.List[Item]
		Grid    [2][2]bool
	}
	type Knight struct {
		_     struct{} `og:"name=Knight"`
		Speed float32  `og:"tunable,default=1"`
		Bag   game.List[Item]
		Liege game.Entity
	}
	type Treasury struct {
		_    struct{} `og:"name=Treasury"`
		Gold int64
	}
	type Paid struct {
		_    struct{} `og:"name=Paid"`
		Gold int64
	}
	dir := t.TempDir()
	if err := os.CopyFS(dir, os.DirFS("testdata/keepsake")); err != nil {
		t.Fatal(err)
	}
	var profile Stored[Profile]
	var treasury world.Resource[Treasury]
	var knights world.Component[Knight]
	run := gametest.New(t, func(g *game.Game) {
		profile, treasury, knights = Store[Profile](g, "profile"), game.Resource[Treasury](g), game.Component[Knight](g)
		paid := game.Event[Paid](g)
		g.System("collect", func(*game.Tick) {
			for p := range paid.All() {
				treasury.Get().Gold += p.Gold
			}
		})
		g.System("play", func(*game.Tick) {})
	}, gametest.Options{
		Settings: plugins.Settings{
			Game: "keepsake", Scene: "scenes/main.toml", Store: filepath.Join(dir, "store.json"),
		},
		Assets: fstest.MapFS{"scenes/main.toml": {Data: []byte("[entities.knight.Knight]\nspeed = 5.0\n")}},
	})
	run.Do(func(t *game.Tick) { t.LoadWorld("released") })
	run.Step(2)

	const bag = `[{"kind":"shield","count":2,"marks":["é","<b>"]},{"kind":"potion","count":-7,"marks":[]}]`
	values, find := world.Reflect(run.World), run.World.Find
	for want, got := range map[string]world.Value{
		`{"coins":150,"best":"+Inf","large":18446744073709551615,"home":[1.5,-2],"tint":[1,0,0,1],"picture":"a/b.png",` +
			`"bag":` + bag + `,"grid":[[true,false],[false,true]]}`: values.Resource(world.TypeOf(profile)),
		`{"speed":7,"bag":[],"liege":null}`:              values.Value(find("knight"), world.TypeOf(knights)),
		`{"speed":1,"bag":` + bag + `,"liege":"knight"}`: values.Value(find("squire"), world.TypeOf(knights)),
		`{}`: values.Value(find("squire"), values.Schema().Type("og.Keep")),
		// With the 10 of an event that was waiting.
		`{"gold":9007199254741003}`: values.Resource(world.TypeOf(treasury)),
	} {
		if got.String() != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
	if run.Log() != "" {
		t.Error(run.Log())
	}
}
