// Package audio is the SDK's module for sound.
//
//	snd := audio.Use(g)
//	theme, jump := snd.Load("sounds/theme.ogg"), snd.Load("sounds/jump.wav")
//	g.Start(func(t *game.Tick) { snd.Music(t, theme, 1) })
//	g.System("jump", func(t *game.Tick) {
//		if button.Pressed(t) {
//			snd.Play(t, jump, audio.Options{Pitch: t.Rand().Range(0.9, 1.1)})
//		}
//	})
//
// What is playing is world state, worked out from the tick and the files'
// headers. So every answer here is the same whether or not anything is heard,
// and sounds follow restores and rollbacks. Sound keeps to real time: the game's
// pause and time scale do not touch it.
package audio

import (
	"fmt"

	"github.com/zeebo/xxh3"

	"github.com/ogkernel/ogkernel/internal/audio/record"
	"github.com/ogkernel/ogkernel/plugins/asset"
	"github.com/ogkernel/ogkernel/plugins/fault"
	"github.com/ogkernel/ogkernel/plugins/game"
	"github.com/ogkernel/ogkernel/plugins/scene"
	"github.com/ogkernel/ogkernel/plugins/sound"
	"github.com/ogkernel/ogkernel/plugins/world"
)

// Sound is the id of a sound file, or of generated samples. Components can hold one.
type Sound = asset.Sound

// The buses.
const (
	SFX    = sound.BusSFX
	Music  = sound.BusMusic
	Speech = sound.BusVoice
)

// Module plays a game's sound.
type Module struct {
	// Beats has an event for each beat of the transport.
	Beats game.Events[Beat]

	game *game.Game

	voices      voiceTable
	buses       busTable
	soundtracks soundtracks

	mix  world.Resource[sound.Mix]
	desk world.Resource[sound.Desk] // as it was last sent

	sharedMusic world.Resource[musicCue]
	localMusic  world.Resource[localMusic]
	metronome   world.Resource[metronome]

	speakers *world.Query1[Speaker]
	ears     *world.Query1[Ears]

	command []byte // scratch, so that a tick allocates nothing
}

// Use returns the game's audio module.
func Use(g *game.Game) *Module { return game.Module(g, newModule) }

func newModule(g *game.Game) *Module {
	m := &Module{
		game: g,
		voices: voiceTable{
			shared: game.Resource[sound.Voices](g),
			local:  game.LocalResource[sound.LocalVoices](g),
		},
		buses:       busTable{settings: game.LocalResource[sound.Buses](g), sent: game.LocalResource[sentBuses](g)},
		mix:         game.LocalResource[sound.Mix](g),
		desk:        game.LocalResource[sound.Desk](g),
		sharedMusic: game.Resource[musicCue](g),
		localMusic:  game.LocalResource[localMusic](g),
		metronome:   game.Resource[metronome](g),
		Beats:       game.Event[Beat](g),
		speakers:    game.Query1[Speaker](g, game.ReadOnly()),
		ears:        game.Query1[Ears](g, game.ReadOnly()),
	}
	m.soundtracks = soundtracks{videos: game.Query1[scene.Video](g, game.ReadOnly()), voices: &m.voices}
	g.System("og.beat", m.announceBeats, game.First(), game.WhilePaused())
	g.System("og.voices", m.voices.update, game.Last(), game.WhilePaused())
	g.Late("og.audio", func(t *game.Tick) {
		m.playMusic(t)
		m.playSpeakers(t)
		m.soundtracks.update(t)
		m.voices.update(t)
		m.sendDesk(t)
		m.buses.send(t)
	}, game.Last())
	return m
}

// Load returns the id of a file under the assets folder: WAV, Ogg Vorbis, Opus, MP3 or FLAC.
func (m *Module) Load(path string) Sound { return game.Asset[Sound](m.game, path) }

// Info returns a sound's rate, channels and length, from its headers. For a file
// that is missing or broken it warns, and returns zero.
func (m *Module) Info(t *game.Tick, s Sound) sound.Info { return game.Load(t, sound.Infos, s) }

// Generate makes a sound of interleaved samples from -1 to 1, kept at 16 bits.
func (m *Module) Generate(t *game.Tick, rate, channels int, samples []float32) Sound {
	if channels != 1 && channels != 2 {
		t.Warn(fault.New("sound-options", "Generate was given %d channels", channels).Fix("pass 1 or 2"))
		return 0
	}
	// Naming it by content means that a sound never changes under a mixer that is behind.
	file := sound.EncodeWAV(rate, channels, samples)
	return game.Asset[Sound](t, t.Publish(fmt.Sprintf("sound-%016x.wav", xxh3.Hash(file)), file))
}

// Mix returns the faders of the buses, to read or change. It is the local resource og.Mix.
func (m *Module) Mix() *sound.Mix { return m.mix.Get() }

// began is the world's tick when the running one began. By the late phase it has moved on, unless the step waits.
func began(t *game.Tick) uint64 {
	if t.Phase() == game.PhaseLate {
		return max(t.Tick(), 1) - 1
	}
	return t.Tick()
}

// now is the world time at which the running tick began.
func now(t *game.Tick) float64 { return float64(began(t)) / float64(t.Rate()) }

// sendDesk tells the mixer of the faders, the listener and the transport, if they have changed.
func (m *Module) sendDesk(t *game.Tick) {
	sent := m.desk.Read()
	desk := sound.Desk{Mix: *m.mix.Read(), Listener: sent.Listener, Transport: m.metronome.Read().Transport}
	if listener, ok := m.listener(t); ok {
		desk.Listener = listener
	}
	if desk == *sent {
		return
	}
	if err := record.CheckDesk(&desk); err != nil {
		t.Warn(fault.New("sound-options", "the mix is left as it was: %w", err).Fix("keep it in range"))
		return
	}
	*m.desk.Get() = desk
	m.command = record.AppendDesk(m.command[:0], &desk)
	t.Emit(record.EffectDesk, m.command)
}
