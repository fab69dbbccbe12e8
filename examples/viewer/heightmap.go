package main

import (
	"bytes"
	"image/color"
	"image/png"

	"github.com/ogkernel/ogkernel/plugins/asset"
	"github.com/ogkernel/ogkernel/plugins/asset/gltf"
	"github.com/ogkernel/ogkernel/plugins/asset/heightmap"
	"github.com/ogkernel/ogkernel/plugins/game"
	"github.com/ogkernel/ogkernel/plugins/scene"
)

func init() { kinds = append(kinds, heightmapKind) }

// heightmapKind shows a 16-bit grey PNG as a landscape, unless it is as small as an icon.
func heightmapKind(g *game.Game) kind {
	game.Component[scene.Terrain](g)
	return kind{
		name:       "heightmap",
		extensions: []string{".png"},
		claims: func(t *game.Tick, path string) bool {
			data, _ := asset.Read(t.Assets().FS(), path) // whichever kind opens it says why it cannot
			picture, err := png.DecodeConfig(bytes.NewReader(data))
			return err == nil && picture.ColorModel == color.Gray16Model && min(picture.Width, picture.Height) > 32
		},
		open: func(t *game.Tick, path string) error {
			m, err := heightmap.Maps.Load(t.Assets(), path)
			if err != nil {
				return err
			}
			const side, height = 200, 40 // metres
			spacing := side / float32(max(m.Columns, m.Rows)-1)
			t.Spawn(t.Named("terrain"), game.At3(0, 0, 0), Shown{}, scene.Terrain{
				Heightmap: t.Image(path), Spacing: spacing, Height: height, Detail: 6,
				Layers: game.NewList(t,
					scene.TerrainLayer{Color: game.Hex(0x6c9a48)},
					scene.TerrainLayer{Color: game.Hex(0xd2c08a), Heights: game.V2(0, 0.1*height), Blend: 2},
					scene.TerrainLayer{Color: game.Hex(0xf2f4f8), Heights: game.V2(0.8*height, 2*height), Blend: 4},
					scene.TerrainLayer{Color: game.Hex(0x7d746c), Slopes: game.V2(40, 99), Blend: 1}),
			})
			half := m.Center().Scale(0.7 * spacing)
			radius := frameSolid(t, gltf.Box{Min: game.V3(-half.X, 0, -half.Y), Max: game.V3(half.X, height/2, half.Y)})
			sun := game.At3(-2, 1.6, 1)
			sun.LookAt(game.Vec3{})
			t.Spawn(t.Named("sun"), sun, scene.Light{Intensity: 0.9, Shadows: true, Range: 6 * radius}, Shown{})
			return nil
		},
		facts: func(t *game.Tick, path string, facts map[string]any) {
			if m, err := heightmap.Maps.Load(t.Assets(), path); err == nil {
				facts["width"] = m.Columns
				facts["height"] = m.Rows
				facts["triangles"] = 2 * (m.Columns - 1) * (m.Rows - 1)
			}
		},
	}
}
