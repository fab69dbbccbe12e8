package flipbook_test

import (
	"bytes"
	"fmt"
	"image"
	"image/png"
	"io/fs"
	"math"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/ogkernel/ogkernel/plugins/asset"
	"github.com/ogkernel/ogkernel/plugins/game"
	"github.com/ogkernel/ogkernel/plugins/game/flipbook"
	"github.com/ogkernel/ogkernel/plugins/game/gametest"
	. "github.com/ogkernel/ogkernel/plugins/game/internal/moduletest"
	"github.com/ogkernel/ogkernel/plugins/geom"
	"github.com/ogkernel/ogkernel/plugins/plugintest"
	"github.com/ogkernel/ogkernel/plugins/scene"
)

const grid = `image = "a.png"
cell = [8, 8]
margin = 1
spacing = 2
fps = 60
[tags.run]
frames = [0, 1, 2]
fps = 30
events = { step = 1 }
[tags.swing]
frames = [0, 1, 2]
direction = "pingpong_reverse"
repeat = 3
[tags.low]
frames = [4]
`

// files has a picture of three cells by two.
func files(text string) fs.FS {
	var picture bytes.Buffer
	_ = png.Encode(&picture, image.NewGray(image.Rect(0, 0, 30, 20)))
	return Files("a.png", picture.String(), "a.toml", text)
}

type player struct {
	*gametest.Run
	*flipbook.Module
	e    game.Entity
	cues []string
}

func play(t *testing.T, assets fs.FS, sheet, tag string, sprite game.Sprite) *player {
	p := &player{}
	p.Run = gametest.New(t, func(g *game.Game) {
		p.Module = flipbook.Use(g)
		g.Start(func(t *game.Tick) { p.e = t.Spawn(flipbook.New(t, sheet, tag), sprite) })
		g.Late("listen", func(t *game.Tick) {
			for cue := range p.Cues.All() {
				p.cues = append(p.cues, cue.Name.In(t)+"@"+strconv.Itoa(int(t.Tick())))
			}
			for range p.Ended.All() {
				p.cues = append(p.cues, "@"+strconv.Itoa(int(t.Tick())))
			}
		})
	}, gametest.Options{Assets: assets})
	return p
}

// next is the sprite after one more tick.
func (p *player) next() (sprite game.Sprite) {
	p.Step(1)
	p.Do(func(t *game.Tick) { sprite = *game.Read[game.Sprite](t, p.e) })
	return sprite
}

// columns lists the column of the cell that shows in each of some ticks.
func (p *player) columns(ticks, width int) (shown string) {
	for range ticks {
		shown += strconv.Itoa(int(p.next().Source.X) / width)
	}
	return shown
}

func TestASpeedThatIsNoNumberHoldsTheFrame(t *testing.T) {
	p := play(t, files(grid), "a.toml", "run", game.Sprite{})
	p.Step(2)
	p.Do(func(t *game.Tick) { game.Get[flipbook.Flipbook](t, p.e).Speed = float32(math.NaN()) })
	if shown := p.columns(4, 10); shown != "1111" {
		t.Errorf("it shows %s", shown)
	}
}

func TestGrid(t *testing.T) {
	p := play(t, files(grid), "a.toml", "run", game.Sprite{})
	p.Do(func(tick *game.Tick) {
		if source := game.Read[game.Sprite](tick, p.e).Source; source != (scene.Region{X: 1, Y: 1, W: 8, H: 8}) {
			t.Errorf("before the first tick it shows %+v", source)
		}
	})
	got := p.columns(9, 10)
	p.Do(func(t *game.Tick) { p.Play(t, p.e, "run") }) // which must not restart it
	got += p.columns(2, 10) + " "
	p.Do(func(t *game.Tick) { p.Play(t, p.e, "swing") })
	got += p.columns(10, 10)
	if got != "01122001122 2101210000" || !slices.Equal(p.cues, []string{"step@2", "step@8", "@19"}) {
		t.Errorf("it showed %s, with cues %v", got, p.cues)
	}
	p.Do(func(t *game.Tick) { p.Play(t, p.e, "low") })
	sprite := p.next()
	if sprite.Source != (scene.Region{X: 11, Y: 11, W: 8, H: 8}) || sprite.Image != asset.Image(asset.IDOf("a.png")) {
		t.Errorf("got %+v", sprite)
	}
	p.Do(func(t *game.Tick) { p.Play(t, p.e, "rum") })
	p.Step(1)
	Warned(t, p.Run, "a.toml: flipbook-unknown-tag", "run")
}

func TestFormat1Grid(t *testing.T) {
	text, newer := Fixture(t, "format1.toml")
	p := play(t, files(text), "a.toml", "swing", game.Sprite{})
	p.Do(func(tick *game.Tick) {
		book := p.Info(tick, game.Asset[asset.Flipbook](tick, "a.toml"))
		got := fmt.Sprintf("%d %.1f %v",
			len(book.Clips[0].Frames), book.Clips[0].Duration, book.Clips[1].Frames[0].Source)
		if got != "6 1.2 (21,11)-(29,19)" {
			t.Errorf("the book is %s", got)
		}
	})
	got := p.columns(17, 10) + " "
	p.Do(func(t *game.Tick) { p.Restart(t, p.e) })
	got += p.columns(4, 10)
	if got != "22111000111222222 2221" {
		t.Errorf("it showed %s", got)
	}
	Warned(t, play(t, files(newer), "a.toml", "", game.Sprite{}).Run, "a.toml:2: asset-version")
}

func TestBadGrid(t *testing.T) {
	p := play(t, files(strings.NewReplacer("[4]", "[6]", "fps = 30", "fps = -1").Replace(grid)), "a.toml", "",
		game.Sprite{})
	p.Step(1)
	Warned(t, p.Run, "a.toml:8: flipbook-bad-tag", "a.toml:15: flipbook-bad-tag")
}

func TestCorpusPlaysWithItsDurations(t *testing.T) {
	assets := os.DirFS(plugintest.Corpus(t, "assets", "aseprite"))
	for tag, round := range map[string]string{
		"idle": strings.Repeat("0", 60) + "111", // 1000 ms and 50 ms
		"walk": "222222333333444444555555",
	} {
		want := strings.Repeat(round, 20)[1:] // the first is tick 0's, before any step
		got := play(t, assets, "deliveryman/16x16Deliveryman.json", tag, game.Sprite{}).columns(len(want), 16)
		if got != want {
			t.Errorf("%s showed %s", tag, got)
		}
	}
	// 20x30 pixels at (6, 1) of 32x32, with the pivot at the bottom of the whole frame.
	p := play(t, assets, "kayahr/kayahr.aseprite.json", "Tag2", game.Sprite{
		Size:  geom.V2(32, 32),
		Pivot: geom.V2(0, -0.5),
	})
	p.Step(20)
	sprite := p.next()
	// twice 100 ms
	if sprite.Size != geom.V2(20, 30) || sprite.Pivot != geom.V2(0, -16.0/30) ||
		!slices.Equal(p.cues, []string{"@12"}) {
		t.Errorf("got %+v, with cues %v", sprite, p.cues)
	}
}

func TestSurvives(t *testing.T) {
	Survives(t, files(grid), 60, func(g *game.Game) {
		books := flipbook.Use(g)
		g.Start(func(t *game.Tick) {
			t.Spawn(flipbook.New(t, "a.toml", "swing"))
			t.SpawnLocal(flipbook.New(t, "a.toml", "run"))
		})
		g.System("chain", func(t *game.Tick) {
			for ended := range books.Ended.All() {
				books.Play(t, ended.Entity, "run")
			}
		})
	})
}

func TestAnAtlasPlaysByTheNamesOfItsFrames(t *testing.T) {
	assets := Files("a.xml", `<TextureAtlas imagePath="a.png">
		<SubTexture name="walk_10.png" x="20" width="8" height="8"/>
		 <SubTexture name="walk_9.png" x="10" width="8" height="8"/>
		<SubTexture name="door.png" x="30" width="8" height="16" pivotX="0" pivotY="16"/></TextureAtlas>`)
	if shown := play(t, assets, "a.xml", "walk", game.Sprite{}).columns(12, 10); shown != "111112222221" {
		t.Errorf("the walk shows %s", shown)
	}
	door := play(t, assets, "a.xml", "door", game.Sprite{}).next()
	if door.Source.X != 30 || door.Pivot != geom.V2(-0.5, -0.5) {
		t.Errorf("the door is %+v", door)
	}
}

func TestASliceFollowsTheSprite(t *testing.T) {
	assets := Files("a.json",
		`{"frames": [{"frame": {"w": 4, "h": 4}, "sourceSize": {"w": 16, "h": 16}, "duration": 50},
		{"frame": {"w": 16, "h": 16}, "duration": 50}], "meta": {"image": "a.png", "slices": [{"name": "fist", "keys": [
		{"frame": 0, "bounds": {"x": 12, "y": 2, "w": 4, "h": 2}, "pivot": {"x": 4, "y": 0}}, {"frame": 1}]}]}}`)
	p := play(t, assets, "a.json", "", game.Sprite{Size: geom.V2(32, 32), Pivot: geom.V2(0, -0.5), FlipX: true})
	p.Do(func(tick *game.Tick) {
		box, pivot, _ := p.Slice(tick, p.e, "fist")
		if box != geom.RectXYWH(-16, 24, 8, 4) || pivot != geom.V2(-16, 28) {
			t.Errorf("the fist is in %v, with its pivot at %v", box, pivot)
		}
	})
	p.Step(4)
	p.Do(func(tick *game.Tick) {
		if _, _, ok := p.Slice(tick, p.e, "fist"); ok {
			t.Error("the fist is on a frame that hides it")
		}
	})
}

func TestFaceChoosesTheViewThatTheSheetHas(t *testing.T) {
	sheet := grid
	for _, tag := range []string{"walk-up", "walk-down", "walk-side", "aim-left", "aim-right"} {
		sheet += "[tags." + tag + "]\nframes = [0]\n"
	}
	p := play(t, files(sheet), "a.toml", "", game.Sprite{})
	for _, c := range []struct {
		tag       string
		direction geom.Vec2
		want      string
	}{
		{"walk", geom.V2(-0.5, 1), "walk-up false"},
		{"walk", geom.V2(0, 0), "walk-down false"},
		{"walk", geom.V2(1, 1), "walk-side false"},
		{"walk", geom.V2(-1, -1), "walk-side true"},
		{"aim", geom.V2(-1, 0), "aim-left false"},
		{"aim", geom.V2(1, 0), "aim-right false"},
		{"run", geom.V2(-0.1, 1), "run true"},
	} {
		p.Do(func(tick *game.Tick) {
			p.Face(tick, p.e, c.tag, c.direction)
			tag := game.Read[flipbook.Flipbook](tick, p.e).Tag.In(tick)
			if got := fmt.Sprint(tag, " ", game.Read[game.Sprite](tick, p.e).FlipX); got != c.want {
				t.Errorf("%s towards %v plays %s, want %s", c.tag, c.direction, got, c.want)
			}
			if n := testing.AllocsPerRun(2, func() { p.Face(tick, p.e, c.tag, c.direction) }); n != 0 {
				t.Errorf("it allocates %v times", n)
			}
		})
	}
}
