// Command ebiten draws the swarm with Ebitengine: in its usual way, with DrawImage from separate
// pictures, or in its fastest, with DrawTriangles from one atlas.
package main

import (
	"flag"
	"image"
	"log"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ogkernel/ogkernel/bench/sprites/swarm"
)

var triangles = flag.Bool("triangles", false, "use DrawTriangles rather than DrawImage")

// perCall is as many sprites as 16-bit indices reach.
const perCall = 1 << 16 / 4

type game struct {
	swarm   *swarm.Swarm
	sprites []swarm.Sprite
	clock   swarm.Clock

	frames   [][]*ebiten.Image // of each picture
	atlas    *ebiten.Image
	vertices []ebiten.Vertex
	indices  []uint16
}

func (*game) Layout(int, int) (int, int) { return swarm.Width, swarm.Height }

func (g *game) Update() error {
	g.sprites = g.swarm.Step()
	return nil
}

func (g *game) Draw(screen *ebiten.Image) {
	defer g.clock.Frame()
	if !*triangles {
		g.drawImages(screen)
		return
	}
	for first := 0; first < len(g.sprites); first += perCall {
		g.drawTriangles(screen, g.sprites[first:min(first+perCall, len(g.sprites))])
	}
}

func (g *game) drawImages(screen *ebiten.Image) {
	half := float32(g.swarm.Side) / 2
	var options ebiten.DrawImageOptions
	for _, s := range g.sprites {
		options.GeoM.SetElement(0, 0, float64(s.Cos))
		options.GeoM.SetElement(0, 1, float64(-s.Sin))
		options.GeoM.SetElement(0, 2, float64(s.X-half*(s.Cos-s.Sin)))
		options.GeoM.SetElement(1, 0, float64(s.Sin))
		options.GeoM.SetElement(1, 1, float64(s.Cos))
		options.GeoM.SetElement(1, 2, float64(s.Y-half*(s.Sin+s.Cos)))
		options.ColorScale.Reset()
		options.ColorScale.Scale(float32(s.Color[0])/255, float32(s.Color[1])/255, float32(s.Color[2])/255, 1)
		screen.DrawImage(g.frames[s.Picture][s.Frame], &options)
	}
}

func (g *game) drawTriangles(screen *ebiten.Image, sprites []swarm.Sprite) {
	side := float32(g.swarm.Side)
	for i, s := range sprites {
		red := float32(s.Color[0]) / 255
		green := float32(s.Color[1]) / 255
		blue := float32(s.Color[2]) / 255
		for corner := range 4 {
			u := float32(corner & 1)
			v := float32(corner >> 1)
			x := (u - 0.5) * side
			y := (v - 0.5) * side
			vertex := &g.vertices[4*i+corner]
			vertex.DstX = s.X + x*s.Cos - y*s.Sin
			vertex.DstY = s.Y + x*s.Sin + y*s.Cos
			vertex.SrcX = (float32(s.Frame) + u) * side
			vertex.SrcY = (float32(s.Picture) + v) * side
			vertex.ColorR = red
			vertex.ColorG = green
			vertex.ColorB = blue
			vertex.ColorA = 1
		}
	}
	screen.DrawTriangles(g.vertices[:4*len(sprites)], g.indices[:6*len(sprites)], g.atlas, nil)
}

func main() {
	g := &game{swarm: swarm.New(), vertices: make([]ebiten.Vertex, 4*perCall)}
	g.atlas = ebiten.NewImageFromImage(g.swarm.Atlas())
	for _, picture := range g.swarm.Pictures {
		sheet := ebiten.NewImageFromImage(picture)
		side := g.swarm.Side
		var frames []*ebiten.Image
		for i := range g.swarm.Frames {
			frames = append(frames, sheet.SubImage(image.Rect(i*side, 0, (i+1)*side, side)).(*ebiten.Image))
		}
		g.frames = append(g.frames, frames)
	}
	for i := range uint16(perCall) {
		g.indices = append(g.indices, 4*i, 4*i+1, 4*i+2, 4*i+2, 4*i+1, 4*i+3)
	}
	ebiten.SetWindowSize(swarm.Width, swarm.Height)
	ebiten.SetVsyncEnabled(false)
	ebiten.SetTPS(ebiten.SyncWithFPS) // the swarm counts its own ticks
	if err := ebiten.RunGame(g); err != nil {
		log.Fatal(err)
	}
}
