// Command ebiten draws the swarm with Ebitengine.
package main

import (
	"flag"
	"image/color"
	"log"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ogkernel/ogkernel/bench/sprites/swarm"
)

var triangles = flag.Bool("triangles", false, "use DrawTriangles rather than DrawImage")

// perCall is as many sprites as 16-bit indices reach.
const perCall = 1 << 16 / 4

type game struct {
	sprites  []swarm.Sprite
	picture  *ebiten.Image
	clock    swarm.Clock
	vertices []ebiten.Vertex
	indices  []uint16
}

func (*game) Layout(int, int) (int, int) { return swarm.Width, swarm.Height }

func (g *game) Update() error {
	swarm.Step(g.sprites)
	return nil
}

func (g *game) Draw(screen *ebiten.Image) {
	defer g.clock.Frame()
	if *triangles {
		for first := 0; first < len(g.sprites); first += perCall {
			g.drawTriangles(screen, g.sprites[first:min(first+perCall, len(g.sprites))])
		}
		return
	}
	var options ebiten.DrawImageOptions
	for _, s := range g.sprites {
		options.GeoM.Reset()
		options.GeoM.Translate(float64(s.X), float64(s.Y))
		options.ColorScale.Reset()
		options.ColorScale.Scale(s.R, s.G, s.B, 1)
		screen.DrawImage(g.picture, &options)
	}
}

func (g *game) drawTriangles(screen *ebiten.Image, sprites []swarm.Sprite) {
	g.vertices = g.vertices[:0]
	for _, s := range sprites {
		for corner := range 4 {
			x, y := float32(corner&1*swarm.Side), float32(corner>>1*swarm.Side)
			g.vertices = append(g.vertices, ebiten.Vertex{DstX: s.X + x, DstY: s.Y + y, SrcX: x, SrcY: y, ColorR: s.R, ColorG: s.G, ColorB: s.B, ColorA: 1})
		}
	}
	screen.DrawTriangles(g.vertices, g.indices[:6*len(sprites)], g.picture, nil)
}

func main() {
	g := &game{sprites: swarm.New(), picture: ebiten.NewImage(swarm.Side, swarm.Side)}
	g.picture.Fill(color.White)
	for i := range uint16(perCall) {
		g.indices = append(g.indices, 4*i, 4*i+1, 4*i+2, 4*i+2, 4*i+1, 4*i+3)
	}
	ebiten.SetWindowSize(swarm.Width, swarm.Height)
	ebiten.SetVsyncEnabled(false)
	ebiten.SetTPS(ebiten.SyncWithFPS) // one step a frame, however slow that is
	if err := ebiten.RunGame(g); err != nil {
		log.Fatal(err)
	}
}
