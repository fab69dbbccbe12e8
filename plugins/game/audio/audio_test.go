package audio

import (
	"encoding/binary"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/ogkernel/ogkernel/internal/audio/record"
	"github.com/ogkernel/ogkernel/plugins"
	"github.com/ogkernel/ogkernel/plugins/asset/video"
	"github.com/ogkernel/ogkernel/plugins/game"
	"github.com/ogkernel/ogkernel/plugins/game/gametest"
	"github.com/ogkernel/ogkernel/plugins/scene"
	"github.com/ogkernel/ogkernel/plugins/sound"
)

// fixture is an online game, which holds the module to the rule of the partitions.
type fixture struct {
	*gametest.Run
	*Module
	half, whole Sound // lasting half a second and a second
	step, late  func(*game.Tick)
}

func newFixture(tb testing.TB, deaf bool) *fixture {
	f := &fixture{step: func(*game.Tick) {}, late: func(*game.Tick) {}}
	f.Run = gametest.New(tb, func(g *game.Game) {
		g.Online()
		f.Module = Use(g)
		f.half, f.whole = f.Load("half.wav"), f.Load("whole.wav")
		g.System("step", func(t *game.Tick) { f.step(t) })
		g.Late("late", func(t *game.Tick) { f.late(t) })
	}, gametest.Options{Deaf: deaf, Assets: fstest.MapFS{
		"half.wav":  {Data: sound.EncodeWAV(22050, 1, make([]float32, 11025))},
		"whole.wav": {Data: sound.EncodeWAV(8000, 2, make([]float32, 16000))},
	}})
	return f
}

// at has a phase do something in one tick.
func at(tick uint64, do func(*game.Tick)) func(*game.Tick) {
	return func(t *game.Tick) {
		if began(t) == tick {
			do(t)
		}
	}
}

// sent takes the commands so far.
func (f *fixture) sent(t *testing.T) (voices []sound.Voice, desks []sound.Desk) {
	t.Helper()
	for _, e := range f.Effects {
		switch e.Kind {
		case record.EffectVoice:
			v, path, err := record.ParseVoice(e.Data)
			if err != nil || path == "" || v.Since != float64(e.Tick)/60 {
				t.Fatalf("at tick %d: %+v, %q, %v", e.Tick, v, path, err)
			}
			voices = append(voices, v)
		case record.EffectDesk:
			d, _ := record.ParseDesk(e.Data)
			desks = append(desks, d)
		}
	}
	f.Effects = nil
	return voices, desks
}

func TestTheWorldKnowsHowLongAVoicePlays(t *testing.T) {
	f := newFixture(t, false)
	var v Voice
	var ticks int
	f.step = func(t *game.Tick) {
		switch t.Tick() {
		case 0:
			v = f.Play(t, f.whole, Options{})
		case 15:
			f.Pause(t, v, true)
		case 25:
			f.Pause(t, v, false)
			f.SetPitch(t, v, 3)
		}
		f.SetPan(t, v, 0) // no change, so no command
		if f.Playing(t, v) {
			ticks++
		}
	}
	f.Step(60)
	// A quarter of a second, 10 ticks of pause, then three quarters at three times the speed.
	if voices, desks := f.sent(t); ticks < 40 || ticks > 41 || len(voices) != 4 || len(desks) != 0 {
		t.Errorf("it played for %d ticks, with %d and %d commands", ticks, len(voices), len(desks))
	}
	if left, _ := sound.Read(f.World.View()); len(left) != 0 {
		t.Errorf("left in the world: %+v", left)
	}
}

func TestACorrectedTickGivesTheSameSoundTheSameVoice(t *testing.T) {
	f := newFixture(t, false)
	before := f.World.SnapshotShared(nil)
	f.step = func(t *game.Tick) {
		f.Play(t, f.whole, Options{})
		f.Play(t, f.half, Options{})
		f.Play(t, f.half, Options{})
	}
	f.Step(1)
	predicted, _ := f.sent(t)

	f.Restore(before)
	f.step = func(t *game.Tick) { f.Play(t, f.half, Options{}) }
	f.Step(1)
	if corrected, _ := f.sent(t); corrected[0] != predicted[1] || predicted[1].ID == predicted[2].ID {
		t.Errorf("predicted %+v, corrected %+v", predicted, corrected)
	}
}

func TestMusicCrossfadesAndTheLastCallWins(t *testing.T) {
	f := newFixture(t, false)
	f.step = func(t *game.Tick) {
		if t.Tick() < 30 {
			f.Music(t, f.half, 0)
		}
	}
	f.late = at(45, func(t *game.Tick) { f.Music(t, f.whole, 0.5) })
	f.Step(100)
	voices, _ := f.sent(t)
	if len(voices) != 3 || !voices[1].Stopping || voices[1].Gain.At(1) != 0.5 || voices[2].Gain.At(1) != 0.5 ||
		voices[2].Bus != Music {
		t.Fatalf("got %+v", voices)
	}
	if left, _ := sound.Read(f.World.View()); len(left) != 1 || left[0].At(2) != 0.25 {
		t.Errorf("the world holds %+v", left)
	}
}

func TestBeatsFallOnTheirTicks(t *testing.T) {
	f := newFixture(t, false)
	var ticks []uint64
	var last Beat
	f.step = func(t *game.Tick) {
		switch t.Tick() {
		case 7, 100:
			f.StartTransport(t, 120, 3) // a beat in 30 ticks
		case 77:
			f.PauseTransport(t) // a third of the way to the fourth beat
		case 120:
			f.SetBPM(t, 160) // 22.5 ticks
		case 170:
			f.StopTransport(t)
		}
	}
	f.late = func(t *game.Tick) {
		for last = range f.Beats.All() {
			ticks = append(ticks, began(t))
		}
	}
	f.Step(250)
	if want := []uint64{7, 37, 67, 120, 143, 165}; !slices.Equal(ticks, want) || last != (Beat{5, 1, 2}) {
		t.Errorf("beats at %v, the last %+v; want %v", ticks, last, want)
	}
	if _, desks := f.sent(t); len(desks) != 5 || record.BarPosition(desks[1].Transport, 9) != "0:2:1.333" {
		t.Errorf("got %+v", desks)
	}
}

func TestASpeakerFollowsItsEntityAndEndsWithIt(t *testing.T) {
	f := newFixture(t, false)
	var e game.Entity
	f.Do(func(t *game.Tick) {
		e = t.Spawn(game.At(3, 4), Speaker{Sound: f.half, Range: 10})
		t.Spawn(game.At(1, 0), Ears{})
	})
	f.step = at(5, func(t *game.Tick) { game.Get[game.Transform](t, e).Position.X = 8 })
	f.Step(10)
	voices, desks := f.sent(t)
	if len(voices) != 2 || voices[0].Position != game.V3(3, 4, 0) || voices[1].Position.X != 8 || !voices[1].Loop {
		t.Errorf("got %+v", voices)
	}
	if len(desks) != 1 || desks[0].Listener != (sound.Listener{Position: game.V3(1, 0, 0), Right: game.V3(1, 0, 0)}) {
		t.Errorf("got %+v", desks)
	}
	f.Do(func(t *game.Tick) { t.Despawn(e) })
	f.Step(20)
	voices, _ = f.sent(t)
	if len(voices) != 1 || !voices[0].Stopping {
		t.Errorf("after the despawn: %+v", voices)
	}
}

func TestBeatTimeTheMusicsVoiceAndAMove(t *testing.T) {
	f := newFixture(t, false)
	var v Voice
	f.step = at(0, func(t *game.Tick) {
		f.StartTransport(t, 120, 4)
		f.Music(t, f.whole, 0)
		v = f.Play(t, f.whole, Options{Range: 9})
	})
	f.Step(45)
	f.Do(func(tick *game.Tick) {
		f.Move(tick, v, game.V3(1, 2, 3))
		beats := f.BeatTime(tick)
		into := f.Position(tick, f.MusicVoice())
		if math.Abs(beats-1.5) > 1e-6 || into != 0.75 {
			t.Errorf("after 0.75 s there have been %v beats, and %v s of music", beats, into)
		}
	})
	if voices, _ := f.sent(t); voices[len(voices)-1].Position != game.V3(1, 2, 3) {
		t.Errorf("the commands were %+v", voices)
	}
}

func TestBadInputWarnsAndTheGameGoesOn(t *testing.T) {
	f := newFixture(t, false)
	f.step = at(0, func(t *game.Tick) {
		f.Play(t, f.half, Options{Gain: float32(math.NaN())})
		f.Play(t, game.Asset[Sound](t, "hafl.wav"), Options{})
		for range maxVoices + 1 {
			f.Play(t, f.half, Options{Loop: true})
		}
	})
	f.late = func(*game.Tick) { f.Mix().SFX.Gain = -1 }
	f.Step(2)
	for _, want := range []string{"gain is NaN", "hafl.wav: asset-missing", "sound-voices", "sfx gain is -1"} {
		if strings.Count(f.Log(), want) != 1 {
			t.Errorf("want %q once in %s", want, f.Log())
		}
	}
}

func TestGeneratedSamplesHaveALength(t *testing.T) {
	f := newFixture(t, false)
	f.Do(func(tick *game.Tick) {
		if info := f.Info(tick, f.Generate(tick, 8000, 2, make([]float32, 4000))); info.Seconds() != 0.25 {
			t.Errorf("got %+v", info)
		}
	})
	if slices.ContainsFunc(f.Effects, func(e plugins.Effect) bool { return e.Kind == record.EffectVoice }) {
		t.Error("it played unasked")
	}
}

func TestPlayingAllocatesNothing(t *testing.T) {
	f := newFixture(t, true)
	f.step = func(t *game.Tick) { f.Fade(t, f.Play(t, f.half, Options{Range: 5}), 0.5, 1) }
	f.late = func(t *game.Tick) { f.Mix().Music.Gain = t.Rand().Float() }
	f.Step(100)
	if n := testing.AllocsPerRun(50, func() { f.Step(1) }); n != 0 {
		t.Errorf("%v allocations a tick", n)
	}
}

// BenchmarkPlay is a tick with one call of Play, among 30 voices.
func BenchmarkPlay(b *testing.B) {
	f := newFixture(b, true)
	f.step = func(t *game.Tick) { f.Play(t, f.half, Options{}) }
	for b.Loop() {
		f.Step(1)
	}
}

func TestAWrittenGainOfZeroIsSilent(t *testing.T) {
	f := newFixture(t, false)
	f.step = at(0, func(t *game.Tick) {
		for _, o := range []Options{{}, {Gain: 0}, {Gain: 0.0}, {Gain: float32(0)}, {Gain: 0.5}, {Gain: 2}} {
			f.Play(t, f.half, o)
		}
	})
	f.Step(1)
	voices, _ := f.sent(t)
	var gains []float32
	for _, v := range voices {
		gains = append(gains, v.Gain.To)
	}
	if !slices.Equal(gains, []float32{1, 0, 0, 0, 0.5, 2}) {
		t.Errorf("the gains are %v", gains)
	}
}

func TestTheWorldFollowsALoopRoundItsPoints(t *testing.T) {
	sampler := make([]uint32, 15)
	sampler[7], sampler[11], sampler[12] = 1, 2000, 5999 // one loop, from 0.25 s to 0.75 s
	file, _ := binary.Append(append(sound.EncodeWAV(8000, 1, make([]float32, 8000)), "smpl\x3c\x00\x00\x00"...),
		binary.LittleEndian, sampler)
	var voice Voice
	var position float64
	run := gametest.New(t, func(g *game.Game) {
		m := Use(g)
		marked := m.Load("marked.wav")
		g.System("play", func(t *game.Tick) {
			switch t.Tick() {
			case 0:
				voice = m.Play(t, marked, Options{Loop: true})
			case 54:
				m.SetPan(t, voice, 1) // which writes the record afresh
			}
			position = m.Position(t, voice)
		})
	}, gametest.Options{Assets: fstest.MapFS{"marked.wav": {Data: file}}})
	run.Step(121)
	if math.Abs(position-0.5) > 1e-9 {
		t.Errorf("after 2 s it is at %v", position)
	}
}

func TestBusesAreSentOnlyWhenTheyChange(t *testing.T) {
	var m *Module
	var cave sound.Bus
	run := gametest.New(t, func(g *game.Game) {
		m = Use(g)
		g.Late("dive", func(t *game.Tick) {
			switch t.Tick() {
			case 3:
				cave = m.NewBus(Music)
			case 6:
				m.Bus(cave).LowPass = 500
			}
		})
	}, gametest.Options{})
	run.Step(10)
	var got []sound.BusSettings
	for _, e := range run.Effects {
		if buses, err := record.ParseBuses(e.Data); e.Kind == record.EffectBuses && err == nil {
			got = append(got, buses.Settings[cave])
		}
	}
	if len(got) != 2 || got[0].Into != Music || got[0].Gain != 1 || got[1].LowPass != 500 {
		t.Errorf("sent %+v", got)
	}
}

func TestAVideosVoiceKeepsToItsTime(t *testing.T) {
	f := newFixture(t, false)
	var screen game.Entity
	f.step = func(t *game.Tick) {
		if t.Tick() == 0 {
			screen = t.Spawn(scene.Video{File: game.Asset[video.File](t, "film.mp4")})
			return
		}
		v := game.Get[scene.Video](t, screen)
		switch t.Tick() {
		case 20:
			v.Speed = 2
		case 30:
			v.Time = 7
		case 40:
			v.Paused = true
		}
		v.Time += float64(t.Dt * v.Speed)
	}
	f.Step(50)
	voices, _ := f.sent(t)
	var got []string
	for _, v := range voices {
		got = append(got, fmt.Sprintf("%.0f %.2f x%v %v", 60*v.Since, v.Offset, v.Pitch, v.Stopping))
	}
	want := "1 0.00 x1 false, 20 0.32 x2 false, 30 0.65 x2 true, 30 7.00 x2 false, 40 7.33 x2 true"
	if strings.Join(got, ", ") != want {
		t.Errorf("got %q", got)
	}
}
