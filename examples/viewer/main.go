// Viewer opens one asset and frames it: `--set game.assets=DIR --setup open:PATH`.
// The arrow keys and the wheel move a 2D view.
//
// Each kind of file has a source file here, which adds it to kinds.
package main

import (
	"bytes"
	"image"
	"maps"
	"slices"
	"strings"

	"github.com/ogkernel/ogkernel/plugins/asset"
	"github.com/ogkernel/ogkernel/plugins/fault"
	"github.com/ogkernel/ogkernel/plugins/game"
	"github.com/ogkernel/ogkernel/plugins/geom"
	"github.com/ogkernel/ogkernel/plugins/scene"
)

// A kind is a sort of file that the viewer can show.
type kind struct {
	name       string
	extensions []string
	// claims, if set, is asked about a file whose extension several kinds have.
	claims func(t *game.Tick, path string) bool
	// open spawns what shows a file, and a camera, each with the Shown component.
	open func(t *game.Tick, path string) error
	// facts adds what is known of the open file.
	facts func(t *game.Tick, path string, facts map[string]any)
}

// kinds holds a function for each kind, which declares what that needs of the game.
var kinds []func(g *game.Game) kind

// Shown marks the entities that go when another file is opened.
type Shown struct{}

// Opened is the file on show.
type Opened struct{ Kind, Path game.Text }

func main() { game.Main(setup) }

func setup(g *game.Game) {
	opened := game.Resource[Opened](g)
	shown := game.Query1[Shown](g)
	known := map[string]kind{}
	for _, declare := range kinds {
		k := declare(g)
		known[k.name] = k
	}

	g.Start(func(t *game.Tick) {
		hint := t.Text("Open a file with --set game.assets=DIR --setup open:PATH")
		t.Spawn(game.At(0, 0), game.Caption{Text: hint}, Shown{})
	})
	g.Command("open:<path>", "Show a file of the assets folder.", func(t *game.Tick, args *game.Args) error {
		path := asset.Clean(args.String(0))
		k, err := kindOf(t, known, path)
		if err != nil {
			return err
		}
		shown.DespawnAll()
		t.Environment().Sky = 0
		*opened.Get() = Opened{t.Text(k.name), t.Text(path)}
		t.Window().Title = t.Text(path + " - viewer")
		return k.open(t, path)
	})
	g.Facts(func(t *game.Tick) any {
		facts := map[string]any{}
		if k, ok := known[opened.Read().Kind.In(t)]; ok {
			facts["kind"] = k.name
			k.facts(t, opened.Read().Path.In(t), facts)
		}
		return facts
	})
	steerFlatCamera(g)
}

// kindOf prefers a kind that claims the file to one that merely has its extension.
func kindOf(t *game.Tick, known map[string]kind, path string) (kind, error) {
	var found kind
	var extensions []string
	for _, name := range slices.Sorted(maps.Keys(known)) {
		k := known[name]
		extensions = append(extensions, k.extensions...)
		switch {
		case !slices.Contains(k.extensions, extension(path)):
		case k.claims == nil:
			found = k
		case k.claims(t, path):
			return k, nil
		}
	}
	if found.open == nil {
		slices.Sort(extensions)
		return found, fault.New("viewer-unknown-kind", "the viewer cannot show this kind of file").At(path, 0).
			Fix("open one of %s", strings.Join(slices.Compact(extensions), " "))
	}
	return found, nil
}

// extension is that of a path's file. A "#" after it names a part of the file, such as a level.
func extension(path string) string {
	file, _, _ := strings.Cut(path, "#")
	if asset.Ext(file) == "" {
		file = path // the "#" is in the file's own name
	}
	return asset.Ext(file)
}

// holds reports whether a file has some text in it. Whichever kind opens one that cannot be read says why.
func holds(t *game.Tick, path, text string) bool {
	data, _ := asset.Read(t.Assets().FS(), path)
	return bytes.Contains(data, []byte(text))
}

func vec(p image.Point) game.Vec2 { return game.V2(float32(p.X), float32(p.Y)) }

// backdrop shows both dark and light art.
var backdrop = game.Hex(0x8793a8)

// frameFlat spawns a 2D camera that shows all of an area. What fits is enlarged by a
// whole number and kept sharp; what does not is shrunk smoothly.
func frameFlat(t *game.Tick, area game.Rect, background game.Color) {
	surface := t.Surface().Size()
	zoom := 0.95 * min(surface.X/max(area.Width(), 1), surface.Y/max(area.Height(), 1))
	t.Window().Filter = scene.FilterLinear
	if zoom >= 1 {
		zoom = geom.Floor(zoom)
		t.Window().Filter = scene.FilterNearest
	}
	camera := game.Camera{Height: surface.Y / zoom, Background: background}
	t.Spawn(game.At(area.Center().X, area.Center().Y), camera, Shown{})
}

func steerFlatCamera(g *game.Game) {
	pan := g.Vector("pan", game.Arrows(), game.LeftStick())
	zoom := g.Axis("zoom", game.Wheel())
	cameras := game.Query2[game.Transform, game.Camera](g)
	g.System("steer", func(t *game.Tick) {
		for at, camera := range cameras.All() {
			if camera.Fov == 0 && camera.Height > 0 {
				at.Move(pan.Vector(t).Scale(camera.Height * t.Dt))
				camera.Height = geom.Clamp(camera.Height*(1-geom.Sign(zoom.Value(t))/10), 1, 1e6)
			}
		}
	})
}
