package timeline_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/ogkernel/ogkernel/plugins"
	"github.com/ogkernel/ogkernel/plugins/asset"
	"github.com/ogkernel/ogkernel/plugins/game"
	"github.com/ogkernel/ogkernel/plugins/game/gametest"
	. "github.com/ogkernel/ogkernel/plugins/game/internal/moduletest"
	"github.com/ogkernel/ogkernel/plugins/game/timeline"
	"github.com/ogkernel/ogkernel/plugins/geom"
)

const script = `duration = 2.0
[[tracks]]
entity = "hero"
field = "og.Transform.position"
keys = [{ time = 0.5, value = [0, 0] }, { time = 1.5, value = [8, 4], ease = "inQuad" }]
[[tracks]]
entity = "hero"
field = "og.Sprite.flipX"
keys = [{ time = 0, value = false }, { time = 1, value = true }]
[[tracks]]
entity = "close"
field = "og.Camera.background"
keys = [{ time = 0, value = "#000000" }, { time = 2, value = "#ff0000" }]
[[tracks]]
kind = "event"
keys = [{ time = 0, name = "open" }, { time = 0.1, name = "wave" }]
[[tracks]]
kind = "camera"
keys = [{ time = 0.25, camera = "close" }, { time = 0.5, shake = 1 }, { time = 1.75, camera = "" }]
[[tracks]]
kind = "sound"
keys = [{ time = 1, sound = "a.wav", gain = 0.5 }]
`

// wav is one silent sample.
const wav = "RIFF\x26\x00\x00\x00WAVEfmt \x10\x00\x00\x00" +
	"\x01\x00\x01\x00\x80\xbb\x00\x00\x00\x77\x01\x00\x02\x00\x10\x00data\x02\x00\x00\x00\x00\x00"

func cast(t *game.Tick) {
	t.Spawn(t.Named("hero"), game.At3(9, 9, 9), game.Sprite{})
	t.SpawnLocal(t.Named("main"), game.At(0, 0), game.Camera{Priority: 1})
	t.SpawnLocal(t.Named("close"), game.At(0, 0), game.Camera{})
	t.Spawn(t.Named("show"), timeline.New(t, "show.toml"))
}

type rig struct {
	*gametest.Run
	*timeline.Module
	cues []string
}

func start(t *testing.T, text string) *rig {
	r := &rig{}
	r.Run = gametest.New(t, func(g *game.Game) {
		r.Module = timeline.Use(g)
		g.Start(cast)
		g.Late("listen", func(t *game.Tick) {
			for cue := range r.Cues.All() {
				r.cues = append(r.cues, fmt.Sprint(cue.Name.In(t), "@", t.Tick()))
			}
			for range r.Ended.All() {
				r.cues = append(r.cues, fmt.Sprint("@", t.Tick()))
			}
		})
	}, gametest.Options{Assets: Files("show.toml", text, "a.wav", wav)})
	return r
}

func (r *rig) show() (tl *timeline.Timeline) {
	r.Do(func(t *game.Tick) { tl = game.Get[timeline.Timeline](t, t.Find("show")) })
	return tl
}

// stage is all that the script changes.
type stage struct {
	position geom.Vec3
	flipped  bool
	red      float32
	camera   string
}

func (r *rig) stage() (s stage) {
	r.Do(func(t *game.Tick) {
		s = stage{
			game.Read[game.Transform](t, t.Find("hero")).Position, game.Read[game.Sprite](t, t.Find("hero")).FlipX,
			game.Read[game.Camera](t, t.Find("close")).Background.R, t.Name(t.Camera()),
		}
	})
	return s
}

func TestFormat1Timeline(t *testing.T) {
	text, newer := Fixture(t, "format1.toml")
	Warned(t, start(t, newer).Run, "show.toml:2: asset-version")
	r := start(t, text)
	if s := r.stage(); s.position != geom.V3(0, 0, 9) {
		t.Errorf("before the first tick the stage is %+v", s)
	}
	r.Step(60)
	s := r.stage()
	Near(t, "the position's error", s.position.Dist(geom.V3(2, 1, 9)), 0, 1e-4)
	Near(t, "red", s.red, 0.5, 1e-4)
	r.Step(90)
	if !s.flipped || s.camera != "close" || r.stage() != (stage{geom.V3(8, 4, 9), true, 1, "main"}) ||
		r.show().State != timeline.Done {
		t.Errorf("it went from %+v to %+v", s, r.stage())
	}
	var sounds []uint64
	for _, effect := range r.Effects {
		if strings.Contains(effect.Kind, "sound") || strings.Contains(effect.Kind, "audio") {
			sounds = append(sounds, effect.Tick)
		}
	}
	if !slices.Equal(r.cues, []string{"open@1", "wave@6", "@120"}) || !slices.Equal(sounds, []uint64{59}) ||
		r.Log() != "" {
		t.Errorf("the cues were %v, and sounds came at %v; %s", r.cues, sounds, r.Log())
	}
	r.Do(func(tick *game.Tick) {
		info := r.Info(tick, game.Asset[asset.Timeline](tick, "show.toml"))
		if info.Duration != 2 || info.Tracks[4].Keys != 3 {
			t.Errorf("got %+v", info)
		}
	})
}

func TestSeekingEqualsPlayingToThere(t *testing.T) {
	played, sought := start(t, script), start(t, script)
	var times []float64
	var stages []stage
	for range 119 {
		played.Step(1)
		times = append(times, played.show().Time)
		stages = append(stages, played.stage())
	}
	sought.Do(func(t *game.Tick) { sought.Pause(t, t.Find("show")) })
	for i := range times {
		at := i * 53 % len(times) // back and forth through every tick
		sought.Do(func(t *game.Tick) { sought.Seek(t, t.Find("show"), times[at]) })
		sought.Step(1)
		if sought.stage() != stages[at] {
			t.Fatalf("at %v s: %+v, but playing gives %+v", times[at], sought.stage(), stages[at])
		}
	}
	if len(sought.cues) > 0 {
		t.Errorf("seeking fired %v", sought.cues)
	}
}

func TestStopLetsGoAndLoopRepeats(t *testing.T) {
	r := start(t, "loop = true\n"+script)
	r.Step(180)
	held := r.stage()
	r.Do(func(t *game.Tick) { r.Stop(t, t.Find("show")) })
	r.Step(30)
	held.camera = "main"
	if r.stage() != held || !slices.Equal(r.cues, []string{"open@1", "wave@6", "open@120", "wave@126"}) {
		t.Errorf("it went from %+v to %+v, with cues %v", held, r.stage(), r.cues)
	}
}

func TestParentsInAKnotDoNotHang(t *testing.T) {
	r := start(t, script)
	r.Do(func(t *game.Tick) {
		show := t.Find("show")
		t.Add(show, game.Parent{Entity: t.Find("hero")})
		game.Get[game.Parent](t, show).Entity = show
	})
	r.Step(60)
	if !r.stage().flipped {
		t.Error("it did not play")
	}
}

func TestFaultsNameTheirLines(t *testing.T) {
	r := start(t, strings.NewReplacer("time = 1.5", "time = 0.2", `"event"`, `"evnt"`, "2.0", "1.0").Replace(script))
	r.Step(1)
	Warned(t, r.Run, "show.toml:5: timeline-bad-key", "show.toml:15: timeline-bad-track",
		"show.toml:1: timeline-bad-duration")
	if !slices.Equal(r.cues, []string{"@1"}) {
		t.Errorf("a broken script should end at once, but gave %v", r.cues)
	}
	r = start(t, strings.NewReplacer("flipX", "flopX", `entity = "close"`, `entity = "far"`).Replace(script))
	Warned(t, r.Run, "show.toml:6:", "show.toml:10: timeline-no-entity")
}

func TestCamerasAndSoundsAreCheckedBeforeTheirKeys(t *testing.T) {
	wrong := strings.NewReplacer(`camera = "close"`, `camera = "hero"`, "a.wav", "b.wav").Replace(script)
	Warned(t, start(t, wrong).Run, "show.toml:19: timeline-no-camera", "show.toml:22: timeline-bad-sound")
	Warned(t, start(t, strings.Replace(script, ", shake = 1", "", 1)).Run, "show.toml:19: timeline-bad-key")

	later := gametest.New(t, func(g *game.Game) { timeline.Use(g) },
		gametest.Options{Assets: Files("show.toml", wrong)})
	later.Step(1)
	later.Do(cast)
	later.Step(1)
	Warned(t, later, "timeline-no-camera", "timeline-bad-sound")
}

func TestSurvives(t *testing.T) {
	Survives(t, Files("show.toml", script, "a.wav", wav), 130, func(g *game.Game) {
		timeline.Use(g)
		g.Start(cast)
	})
}

func FuzzScript(f *testing.F) {
	f.Add(script)
	f.Fuzz(func(t *testing.T, text string) {
		r := start(t, text)
		r.Step(40)
		if !(r.show().Time >= 0) {
			t.Errorf("the time is %v", r.show().Time)
		}
	})
}

func TestAKeysGainOfZeroIsSilent(t *testing.T) {
	for gain, want := range map[string]bool{"": true, ", gain = 0.5": true, ", gain = 0": false} {
		r := start(t, "duration = 1\n[[tracks]]\nkind = 'sound'\nkeys = [{ time = 0.1, sound = 'a.wav'"+gain+" }]")
		r.Step(10)
		heard := slices.ContainsFunc(r.Effects, func(e plugins.Effect) bool {
			return strings.Contains(e.Kind, "sound")
		})
		if heard != want {
			t.Errorf("with %q, heard is %v", gain, heard)
		}
	}
}
