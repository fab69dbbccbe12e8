// Package model plays the clips of glTF models, and tells a game what is in them.
//
// Drawing a model needs no module: spawn a [scene.Model]. With this one, an entity
// that also has a [scene.Animator] moves:
//
//	models := model.Use(g)
//	g.Start(func(t *game.Tick) {
//		fox := t.Spawn(game.At3(0, 0, 0), model.New(t, "fox.glb"))
//		models.Play(t, fox, "Walk", 0)
//	})
//
// Clips advance by the tick, in pure Go, so they are as reproducible as the rest of the world.
package model

import (
	"cmp"

	"github.com/ogkernel/ogkernel/plugins/asset"
	"github.com/ogkernel/ogkernel/plugins/asset/gltf"
	"github.com/ogkernel/ogkernel/plugins/fault"
	"github.com/ogkernel/ogkernel/plugins/game"
	"github.com/ogkernel/ogkernel/plugins/geom"
	"github.com/ogkernel/ogkernel/plugins/scene"
)

// Ended is the event of a clip reaching its end, or starting round again.
type Ended struct {
	_      struct{} `og:"name=og.AnimatorEnded"`
	Entity game.Entity
	Clip   game.Text
	Looped bool // it started round again
}

// Module is the model module of one game.
type Module struct {
	Ended game.Events[Ended]

	pose, spare gltf.Pose
	matrices    []geom.Mat4
}

// Use adds the module to a game, once. Clips of shared entities advance after the
// game's own systems, and those of local entities in the late phase.
func Use(g *game.Game) *Module {
	return game.Module(g, func(g *game.Game) *Module {
		m := &Module{Ended: game.Event[Ended](g)}
		g.System("og.model", m.system(g, game.OnlyShared()), game.Last(), game.AtLoad())
		g.Late("og.model.local", m.system(g, game.OnlyLocal()), game.Pausable(), game.AtLoad())
		return m
	})
}

func (m *Module) system(g *game.Game, side game.Filter) func(*game.Tick) {
	animated := game.Query2[scene.Animator, scene.Model](g, side, game.Reads[scene.Model]())
	return func(t *game.Tick) {
		for e, row := range animated.Rows() {
			if a, shown := row.Get(); advance(t, a, shown) {
				m.Ended.Send(t, Ended{Entity: e, Clip: a.Clip, Looped: !a.Once})
			}
		}
	}
}

func advance(t *game.Tick, a *scene.Animator, shown *scene.Model) (ended bool) {
	file := Info(t, shown.Asset)
	if file == nil {
		return false
	}
	if a.Fade > 0 && t.Dt > 0 {
		a.From.Advance(a.From.In(t, file), t.Dt)
		a.Fade = max(a.Fade-t.Dt/max(a.FadeTime, t.Dt), 0)
	}
	clip := a.In(t, file)
	if clip == nil && a.Clip != 0 {
		t.Warn(unknownClip(t, shown.Asset, file, a.Clip.In(t)))
	}
	return t.Dt > 0 && a.Advance(clip, t.Dt)
}

func unknownClip(t *game.Tick, id asset.Model, file *gltf.Model, name string) error {
	var names []string
	for _, clip := range file.Clips {
		names = append(names, clip.Name)
	}
	return fault.New("model-unknown-clip", "the model has no clip %q", name).At(t.Assets().Path(asset.ID(id)), 0).
		Fix("%s", fault.Suggest(name, names))
}

// New returns the component that draws a .gltf, .glb or .obj file.
func New(from game.Library, path string) scene.Model {
	return scene.Model{Asset: game.Asset[asset.Model](from, path), Color: geom.White()}
}

// Info returns all that a file holds: its bounds, nodes, clips, cameras and triangles.
// It is nil if the file cannot be loaded, and must not be changed.
func Info(t *game.Tick, id asset.Model) *gltf.Model { return game.Load(t, gltf.Models, id) }

// Publish makes an asset of a model that the game has generated, replacing any of that
// name, as [game.Tick.Publish] does.
func Publish(t *game.Tick, name string, generated *gltf.Model) asset.Model {
	file, err := gltf.Encode(generated)
	if err != nil {
		panic(fault.New("asset-publish", "model %s: %w", name, err).Fix("give it only finite numbers"))
	}
	return game.Asset[asset.Model](t, t.Publish(name+".glb", file))
}

// Play has an entity loop a clip, fading from what it was doing over some seconds.
// If that clip is already its own, nothing changes, so Play can be called on every
// tick, and inside a query's loop.
func (m *Module) Play(t *game.Tick, e game.Entity, clip string, fade float64) {
	m.PlayAs(t, e, scene.Playback{Clip: t.Text(clip)}, fade)
}

// PlayAs is [Module.Play] for a clip that plays once, from a time, or at another speed. If the clip is already
// the entity's own, only its speed changes. A Speed that is left out is 1.
func (m *Module) PlayAs(t *game.Tick, e game.Entity, next scene.Playback, fade float64) {
	next.Speed = cmp.Or(next.Speed, 1)
	m.PlayAsExact(t, e, next, fade)
}

// PlayAsExact is [Module.PlayAs] where a Speed of 0 holds the clip still. As with [game.Exact], the kernel's build
// puts it in wherever a game wrote the Speed.
func (m *Module) PlayAsExact(t *game.Tick, e game.Entity, next scene.Playback, fade float64) {
	a := game.Get[scene.Animator](t, e)
	switch {
	case a == nil:
		t.Add(e, game.Exact(scene.Animator{Playback: next}))
	case a.Clip == next.Clip:
		a.Speed = next.Speed
	case !(fade > 0):
		a.Playback = next
		a.Fade = 0
	case a.Fade > 0 && a.From.Clip == next.Clip && !next.Once: // turning back in the middle of a fade
		a.Playback, a.From = a.From, a.Playback
		a.Fade = 1 - a.Fade
		a.FadeTime = float32(fade)
	default:
		if a.Fade < 0.5 { // only two clips mix, so the fainter one goes
			a.From = a.Playback
		}
		a.Playback = next
		a.Fade = 1
		a.FadeTime = float32(fade)
	}
}

// Pose returns an entity's model and the pose that it is in, which is good until the
// next call. The model is nil if the entity has none.
func (m *Module) Pose(t *game.Tick, e game.Entity) (*gltf.Model, *gltf.Pose) {
	var file *gltf.Model
	if shown := game.Read[scene.Model](t, e); shown != nil {
		file = Info(t, shown.Asset)
	}
	if file == nil {
		return nil, nil
	}
	if own := game.Read[scene.Pose](t, e); own != nil {
		own.Sample(t, file, &m.pose)
	} else if a := game.Read[scene.Animator](t, e); a != nil {
		a.Sample(t, file, &m.pose, &m.spare)
	} else {
		file.Rest(&m.pose)
	}
	return file, &m.pose
}

// Node returns the matrix from a named node of an entity's model, as it is posed, to
// the world: where to put a sword, or the file's camera.
func (m *Module) Node(t *game.Tick, e game.Entity, name string) (geom.Mat4, bool) {
	file, pose := m.Pose(t, e)
	if file == nil || file.Node(name) < 0 {
		return geom.Mat4Identity(), false
	}
	m.matrices = file.Matrices(m.matrices, pose)
	return t.Placement(e).Mul(m.matrices[file.Node(name)]), true
}
