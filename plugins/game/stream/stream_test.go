package stream_test

import (
	"bytes"
	"fmt"
	"image"
	"image/png"
	"io/fs"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/ogkernel/ogkernel/internal/render"
	"github.com/ogkernel/ogkernel/internal/world"
	"github.com/ogkernel/ogkernel/plugins/asset"
	"github.com/ogkernel/ogkernel/plugins/asset/gltf"
	"github.com/ogkernel/ogkernel/plugins/game"
	"github.com/ogkernel/ogkernel/plugins/game/gametest"
	"github.com/ogkernel/ogkernel/plugins/game/stream"
	"github.com/ogkernel/ogkernel/plugins/geom"
)

const (
	cells   = 40
	picture = 64 * 64 * 4 // bytes
	budget  = cells * picture / 10
)

// strip is a row of cells 100 wide, each with a picture of its own, and some other scenes.
func strip(t *testing.T) fstest.MapFS {
	var pixels bytes.Buffer
	cube, err := gltf.Encode(gltf.Single(gltf.Primitive{
		Geometry: gltf.NewBox(),
		Material: gltf.NewMaterial(geom.V4(1, 1, 1, 1), 0, 1),
	}))
	if err != nil || png.Encode(&pixels, image.NewGray(image.Rect(0, 0, 64, 64))) != nil {
		t.Fatal("cannot make the assets")
	}
	sprite := func(name string, n int) string {
		return fmt.Sprintf("[entities.%s]\n\"og.Transform\" = {}\n\"og.Sprite\" = { image = \"%d.png\" }\n", name, n)
	}
	files := fstest.MapFS{
		"cube.glb":    {Data: cube},
		"castle.toml": {Data: []byte(sprite("gate", 0) + sprite("tower", 39))},
		"crate.toml": {
			Data: []byte("[entities.crate]\n\"og.Transform\" = {}\n\"og.Model\" = { asset = \"cube.glb\" }\n"),
		},
		"broken.toml": {Data: []byte("[entities.x.Nonsense]\n")},
	}
	for n := range cells {
		files[fmt.Sprint(n, ".png")] = &fstest.MapFile{Data: pixels.Bytes()}
		files[fmt.Sprintf("cells/%d_0.toml", n)] = &fstest.MapFile{Data: []byte(sprite("ground", n))}
	}
	return files
}

// slow takes longer over each file than many ticks do.
type slow struct{ fs.FS }

func (s slow) Open(name string) (fs.File, error) {
	time.Sleep(3 * time.Millisecond)
	return s.FS.Open(name)
}

type rig struct {
	*gametest.Run
	streamer *stream.Module
	grid     game.Entity
	speed    float32 // of the anchor, for each tick
	changes  int
}

func newRig(t *testing.T, files fs.FS, radius float32) *rig {
	r := &rig{}
	r.Run = gametest.New(t, func(g *game.Game) {
		g.Online()
		r.streamer = stream.Use(g)
		g.Start(func(t *game.Tick) {
			t.Spawn(t.Named("hero"), game.At(0, 0), stream.Anchor{}, game.Camera{Height: 9000})
			r.grid = t.Spawn(game.At(0, 0), stream.Grid{
				Scenes: t.Text("cells/{x}_{y}.toml"),
				Size:   100,
				Radius: radius,
				Flat:   true,
			})
			for _, name := range []string{"castle", "crate", "broken"} {
				t.Spawn(t.Named(name), game.At(0, 0), stream.Group{Scene: game.Asset[asset.ID](t, name+".toml")})
			}
			r.streamer.SetBudget(budget)
			r.streamer.Settle(t)
		})
		g.System("walk", func(t *game.Tick) {
			game.Get[game.Transform](t, t.Find("hero")).Position.X += r.speed
			for range r.streamer.Changed.All() {
				r.changes++
			}
		})
	}, gametest.Options{Assets: files, Memory: 1 << 20})
	return r
}

// shown lists the pictures of the sprites in the world, each with where it is.
func (r *rig) shown() (all []string) {
	r.Do(func(t *game.Tick) {
		for _, table := range world.Reflect(t).Tables() {
			for _, e := range table.Entities {
				if s := game.Read[game.Sprite](t, e); s != nil {
					all = append(all, fmt.Sprint(t.AssetPath(uint64(s.Image)), "@", t.Placement(e).Translation().X))
				}
			}
		}
	})
	slices.Sort(all)
	return all
}

func TestCrossingTenBudgetsStaysInOneWhateverTheDisk(t *testing.T) {
	files := strip(t)
	fast := newRig(t, files, 350)
	crawling := newRig(t, slow{files}, 350) // it wants twice what fits
	fast.speed, crawling.speed = 2, 2
	store := asset.NewStore(files)
	builder := render.NewBuilder(render.Options{Assets: store, Surface: image.Pt(64, 64)})
	for tick := range (cells - 1) * 50 {
		fast.Step(1)
		crawling.Step(1)
		if fast.World.NetHash() != crawling.World.NetHash() {
			t.Fatalf("the worlds part at tick %d", tick)
		}
		builder.Build(render.Request{View: fast.World.View()})
		decoded := 0
		for _, path := range store.Paths() {
			if status, _ := store.Status(asset.IDOf(path)); status == asset.Loaded {
				decoded += picture
			}
		}
		under := (tick + 25) / 50
		shown := fast.shown()
		if decoded > budget || len(shown)*picture > budget ||
			!slices.Contains(shown, fmt.Sprint(under, ".png@", 100*under)) {
			t.Fatalf("at tick %d the renderer holds %d bytes, and the world %v", tick, decoded, shown)
		}
	}
	var memory map[string]int
	err := fast.Call("og.stream.memory", nil, &memory)
	if err != nil || memory["peak"] != budget || memory["budget"] != budget || memory["used"] == 0 {
		t.Errorf("%v, %v", memory, err)
	}
	if fast.changes > 2*cells || fast.World.Len() > 100 || fast.Log() != "" {
		t.Errorf("%d loads and unloads leave %d entities; log: %s", fast.changes, fast.World.Len(), fast.Log())
	}
}

func TestNamedGroupsComeFirstAndShareAssets(t *testing.T) {
	r := newRig(t, strip(t), 120)
	expect := func(pictures int64, want ...string) {
		t.Helper()
		if got, used := r.shown(), r.streamer.Budget().Used; !slices.Equal(got, want) || used != pictures*picture {
			t.Errorf("%v in %d bytes, want %v", got, used, want)
		}
	}
	expect(2, "0.png@0", "1.png@100")
	r.Do(func(t *game.Tick) { r.streamer.Load(t, "castle") })
	r.Step(45)
	expect(3, "0.png@0", "1.png@100")
	r.Step(1) // a quarter of a second to measure, and half to load
	expect(3, "0.png@0", "0.png@0", "1.png@100", "39.png@0")

	r.Do(func(*game.Tick) { r.streamer.SetBudget(2 * picture) })
	r.Step(1)
	expect(2, "0.png@0", "0.png@0", "39.png@0")
	r.Do(func(t *game.Tick) { r.streamer.Unload(t, "castle") })
	r.Step(31)
	expect(2, "0.png@0", "1.png@100")
}

func TestPacingOnABoundaryLoadsOnce(t *testing.T) {
	r := newRig(t, strip(t), 149)
	r.Step(2)
	r.changes = 0
	for lap := range 10 {
		r.speed = 0.1 * float32(1-lap%2*2)
		r.Step(100)
	}
	if r.changes != 1 {
		t.Errorf("%d changes", r.changes)
	}
}

func TestFaultsWarnOnce(t *testing.T) {
	r := newRig(t, strip(t), 1)
	r.Do(func(t *game.Tick) {
		r.streamer.SetBudget(picture)
		for _, name := range []string{"broken", "castle", "nowhere"} {
			r.streamer.Load(t, name)
		}
	})
	r.Step(100)
	for _, want := range []string{"broken.toml:1", "castle.toml: stream-too-large", "stream-unknown-group"} {
		if strings.Count(r.Log(), want) != 1 {
			t.Errorf("want %s once in %s", want, r.Log())
		}
	}
	if got := r.shown(); !slices.Equal(got, []string{"0.png@0"}) {
		t.Errorf("shown: %v", got)
	}
}

func TestRestoreGivesTheSameFuture(t *testing.T) {
	r := newRig(t, strip(t), 200)
	r.speed = 3
	r.Step(70)
	past := r.Snapshot()
	r.Step(200)
	want := r.Hash()
	r.Restore(past)
	r.Step(200)
	if r.Hash() != want {
		t.Error("the second future differs")
	}
}

// In a run of frames, each asset reaches the renderer, at no size and alone,
// before the world has anything that shows it.
func TestAssetsReachTheRendererEarlyAndOneAtATime(t *testing.T) {
	files := strip(t)
	r := newRig(t, files, 1)
	r.Do(func(t *game.Tick) {
		t.Despawn(t.Find("hero"))
		t.Spawn(t.Named("hero"), game.At(0, 0))
		r.streamer.Load(t, "castle")
		r.streamer.Load(t, "crate")
	})
	r.Step(20)
	store := asset.NewStore(files)
	builder := render.NewBuilder(render.Options{Assets: store, Surface: image.Pt(64, 64)})
	view := r.World.View()
	var sent []string
	for deadline := time.Now().Add(time.Minute); len(sent) < 3 && time.Now().Before(deadline); {
		f := builder.Build(render.Request{View: view, Previous: view})
		before := len(sent)
		for _, index := range f.Overlay.Shown {
			sent = append(sent, fmt.Sprint(store.Path(asset.ID(f.Pictures[index].ID)), f.Overlay.Quads[0].Across))
		}
		for _, draw := range f.Main.Opaque.Draws {
			sent = append(sent, fmt.Sprint(draw.Geometry.Triangles(), f.Main.Opaque.Instances[0].Rows[0]))
		}
		if len(sent) > before+1 {
			t.Fatalf("one frame sent %v", sent[before:])
		}
	}
	slices.Sort(sent)
	if !slices.Equal(sent, []string{"0.png{0 0}", "12 {0 0 0 0}", "39.png{0 0}"}) || len(r.shown()) > 0 {
		t.Errorf("sent %q, with %v in the world", sent, r.shown())
	}
}

func TestCellsFollowTheirGridsRadius(t *testing.T) {
	r := newRig(t, strip(t), 160)
	if got := r.shown(); len(got) != 3 {
		t.Fatalf("within 160 there are %v", got)
	}
	r.Do(func(t *game.Tick) { game.Get[stream.Grid](t, r.grid).Radius = 0 })
	r.Step(2)
	if got := r.shown(); len(got) != 1 {
		t.Errorf("with a radius of 0 there are %v, want only the cell underfoot", got)
	}
}
