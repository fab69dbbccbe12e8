package main

import (
	"github.com/ogkernel/ogkernel/plugins/game"
	"github.com/ogkernel/ogkernel/plugins/game/audio"
	"github.com/ogkernel/ogkernel/plugins/game/camera"
	"github.com/ogkernel/ogkernel/plugins/game/particles"
	"github.com/ogkernel/ogkernel/plugins/geom"
)

// declareEffects adds the sounds, sparks and shakes. They are played from the step,
// so a rollback neither doubles nor loses one.
func declareEffects(g *game.Game, r *rules) {
	speakers := audio.Use(g)
	sparks := particles.Use(g)
	cameras := camera.Use(g)
	bumpSound := speakers.Load("bump.wav")
	shotSound := speakers.Load("shot.wav")
	goalSound := speakers.Load("goal.wav")

	g.System("effects", func(t *game.Tick) {
		for bump := range r.bumps.All() {
			force := min(bump.Speed/1000, 1)
			speakers.Play(t, bumpSound, audio.Options{Gain: 0.2 + 0.6*force, Pitch: 0.8 + 0.5*force, Pan: pan(bump.At)})
			if force > 0.35 {
				sparks.Burst(t, "fx/sparks.toml", bump.At.Vec3(0))
			}
		}
		for shot := range r.shots.All() {
			speakers.Play(t, shotSound, audio.Options{Pan: pan(shot.At)})
			sparks.Burst(t, "fx/sparks.toml", shot.At.Vec3(0))
			cameras.Shake(t, 4, 0.15)
		}
		for goal := range r.goals.All() {
			speakers.Play(t, goalSound, audio.Options{Pan: pan(goal.At)})
			sparks.Burst(t, sides[goal.Side].confetti, goal.At.Vec3(0))
			cameras.Shake(t, 14, 0.5)
		}
	})
}

// pan puts a sound between the speakers by where on the rink it happens.
func pan(at game.Vec2) float32 { return geom.Clamp(at.X/halfLength, -1, 1) * 0.7 }
