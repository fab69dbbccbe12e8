package main

import (
	"cmp"

	"github.com/ogkernel/ogkernel/plugins/asset"
	"github.com/ogkernel/ogkernel/plugins/asset/gltf"
	"github.com/ogkernel/ogkernel/plugins/asset/hdr"
	"github.com/ogkernel/ogkernel/plugins/game"
	"github.com/ogkernel/ogkernel/plugins/game/model"
	"github.com/ogkernel/ogkernel/plugins/geom"
	"github.com/ogkernel/ogkernel/plugins/input"
	"github.com/ogkernel/ogkernel/plugins/scene"
)

func init() { kinds = append(kinds, modelKind, skyKind) }

// Orbit keeps a camera circling a point. The arrow keys turn it, and the wheel moves it in and out.
type Orbit struct {
	Target               game.Vec3
	Yaw, Pitch, Distance float32
}

func (o *Orbit) transform() game.Transform {
	turn := geom.QuatEuler(-o.Pitch, o.Yaw, 0)
	return game.Transform{
		Position: o.Target.Add(turn.Rotate(game.V3(0, 0, o.Distance))),
		Rotation: turn,
		Scale:    game.V3(1, 1, 1),
	}
}

const fov = 35 // degrees

// frameSolid spawns an orbiting camera that shows all of a box, and returns the box's radius.
func frameSolid(t *game.Tick, box gltf.Box) float32 {
	radius := cmp.Or(box.Size().Len()/2, 1)
	surface := t.Surface().Size()
	orbit := Orbit{box.Center(), 0.5, 0.3, radius / geom.Sin(geom.Radians(fov)/2) / min(surface.X/surface.Y, 1)}
	t.Spawn(t.Named("camera"), orbit, orbit.transform(), game.Camera{
		Fov:        fov,
		Near:       radius / 20,
		Far:        radius * 100,
		Background: game.Hex(0x2b303b),
	}, Shown{})
	return radius
}

func modelKind(g *game.Game) kind {
	models := model.Use(g)
	orbits := game.Query2[game.Transform, Orbit](g)
	turn := g.Vector("orbit", game.Arrows(), game.LeftStick())
	zoom := g.Axis("dolly", game.Wheel())
	g.System("orbit", func(t *game.Tick) {
		for at, o := range orbits.All() {
			o.Yaw += 2 * t.Dt * turn.Vector(t).X
			o.Pitch = geom.Clamp(o.Pitch+2*t.Dt*turn.Vector(t).Y, -1.5, 1.5)
			o.Distance *= 1 - geom.Sign(zoom.Value(t))/10
			*at = o.transform()
		}
	})

	next := g.Button("nextClip", game.Keys(input.Space))
	animated := game.Query2[scene.Model, scene.Animator](g, game.ReadOnly())
	g.System("nextClip", func(t *game.Tick) {
		for e, row := range animated.Rows() {
			file := model.Info(t, row.A.Asset)
			for i, clip := range file.Clips {
				if row.B.Clip.Is(clip.Name) {
					models.Play(t, e, file.Clips[(i+1)%len(file.Clips)].Name, 0.3)
					break
				}
			}
		}
	}, game.If(next.Pressed))

	return kind{
		name:       "model",
		extensions: []string{".gltf", ".glb", ".obj"},
		open: func(t *game.Tick, path string) error {
			file, err := gltf.Models.Load(t.Assets(), path)
			if err != nil {
				return err
			}
			shown := t.Spawn(t.Named("model"), game.At3(0, 0, 0), model.New(t, path), Shown{})
			if len(file.Clips) > 0 {
				models.Play(t, shown, file.Clips[0].Name, 0)
			}
			radius := frameSolid(t, file.Bounds)
			sun := game.At3(1.5, 3, 2.5)
			sun.LookAt(game.Vec3{})
			t.Spawn(t.Named("sun"), sun, scene.Light{Intensity: 0.7, Shadows: true, Range: 8 * radius}, Shown{})
			return nil
		},
		facts: func(t *game.Tick, path string, facts map[string]any) {
			if file, err := gltf.Models.Load(t.Assets(), path); err == nil {
				facts["triangles"] = file.Triangles()
				facts["animations"] = len(file.Clips)
				facts["nodes"] = len(file.Nodes)
				facts["meshes"] = len(file.Meshes)
				facts["materials"] = len(file.Materials)
			}
		},
	}
}

// skyKind shows a sky round spheres that go from polished to matt, in metal and not.
func skyKind(*game.Game) kind {
	return kind{
		name:       "sky",
		extensions: []string{".hdr"},
		open: func(t *game.Tick, path string) error {
			if _, err := hdr.Images.Load(t.Assets(), path); err != nil {
				return err
			}
			t.Environment().Sky = game.Asset[asset.ID](t, path)
			for i := range 10 {
				column := float32(i % 5)
				row := float32(i / 5)
				t.Spawn(game.At3(1.2*(column-2), 1.2*(row-0.5), 0), scene.Mesh{Form: scene.FormSphere},
					scene.Material{Color: game.Hex(0xdddddd), Metallic: row, Roughness: max(column/4, 0.01)}, Shown{})
			}
			frameSolid(t, gltf.Box{Min: game.V3(-2.4, -1, 0), Max: game.V3(2.4, 1, 0)})
			return nil
		},
		facts: func(t *game.Tick, path string, facts map[string]any) {
			if sky, err := hdr.Images.Load(t.Assets(), path); err == nil {
				facts["width"] = sky.Width
				facts["height"] = sky.Height
			}
		},
	}
}
