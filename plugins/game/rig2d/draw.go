package rig2d

import (
	"github.com/ogkernel/ogkernel/internal/asset/dragonbones"
	"github.com/ogkernel/ogkernel/plugins/game"
	"github.com/ogkernel/ogkernel/plugins/scene"
)

var blends = map[string]scene.Blend{"add": scene.BlendAdd, "multiply": scene.BlendMultiply, "screen": scene.BlendScreen}

// draw fills in parts from m.figure.
func (m *Module) draw(t *game.Tick, parts *scene.Parts, rig *dragonbones.Rig) {
	parts.Image = t.Image(rig.Images[0])
	parts.Items.Clear()
	parts.Triangles.Clear()
	vertices := parts.Vertices.Resize(t, len(m.figure.Vertices))
	next := 0 // of the vertices
	for _, piece := range m.figure.Pieces {
		source := piece.Source
		part := scene.Part{
			Place: piece.Place,
			Color: piece.Color,
			Blend: blends[piece.Blend],
			Source: scene.Region{
				X: uint16(source.Min.X),
				Y: uint16(source.Min.Y),
				W: uint16(source.Dx()),
				H: uint16(source.Dy()),
			},
		}
		if piece.Image != "" && piece.Image != rig.Images[0] {
			part.Image = t.Image(piece.Image)
		}
		if mesh := piece.Mesh; mesh != nil {
			part.Triangles = uint16(len(mesh.Triangles))
			for _, corners := range mesh.Triangles {
				first := uint16(next)
				parts.Triangles.Append(t, [3]uint16{first + corners[0], first + corners[1], first + corners[2]})
			}
			for _, uv := range mesh.UVs {
				vertices[next] = scene.PartVertex{At: m.figure.Vertices[next], UV: piece.UVSpace.Point(uv)}
				next++
			}
		}
		if piece.Mesh == nil && !source.Empty() || part.Triangles > 0 {
			parts.Items.Append(t, part)
		}
	}
}
