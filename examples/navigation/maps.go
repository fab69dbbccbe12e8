package main

import (
	"fmt"
	"image"
	"image/color"
	"io/fs"
	"strings"

	"github.com/ogkernel/ogkernel/plugins/game"
	"github.com/ogkernel/ogkernel/plugins/game/navgrid"
	"github.com/ogkernel/ogkernel/plugins/scene"
	"github.com/ogkernel/ogkernel/plugins/world"
)

// Route is the last way that was asked for.
type Route struct {
	Length float64 `og:"default=-1" doc:"In cells; -1 if there is none."`
}

// maps shows one map at a time.
type maps struct {
	grids  *navgrid.Module
	route  world.Resource[Route]
	things *world.Query1[game.Transform]
}

func addMaps(g *game.Game, grids *navgrid.Module) *maps {
	m := &maps{grids, game.Resource[Route](g), game.Query1[game.Transform](g)}
	g.Command("open:<path>", "Show a .map file.", func(t *game.Tick, args *game.Args) error {
		return m.open(t, args.String(0))
	})
	g.Command("route:<x0>:<y0>:<x1>:<y1>", "Find the shortest way.", func(t *game.Tick, args *game.Args) error {
		const most = 1 << 30
		cell := func(i int) image.Point { return image.Pt(args.Int(i, -most, most), args.Int(i+1, -most, most)) }
		m.find(t, cell(0), cell(2))
		return nil
	})
	return m
}

func (m *maps) open(t *game.Tick, path string) error {
	file, err := fs.ReadFile(t.Assets().FS(), path)
	if err != nil {
		return err
	}
	size, costs, err := parseMap(string(file))
	if err != nil {
		return fmt.Errorf("%s:%w", path, err)
	}
	m.things.DespawnAll()
	m.route.Reset()

	width, height := float32(size.X), float32(size.Y)
	grid := navgrid.Grid{Columns: int32(size.X), Rows: int32(size.Y), Costs: game.NewList(t, costs...)}
	t.Spawn(t.Named("map"), game.At(0, 0), grid)

	palette := color.Palette{color.RGBA{0x14, 0x1a, 0x2b, 0xff}, color.RGBA{0x3b, 0x4a, 0x66, 0xff}}
	picture := &image.Paletted{Pix: costs, Stride: size.X, Rect: image.Rectangle{Max: size}, Palette: palette}
	floor := game.Sprite{Image: t.Texture("map", picture), Filter: scene.FilterNearest, Layer: -1}
	t.Spawn(game.At(width/2, -height/2), floor)
	t.Spawn(game.At(width/2, -height/2), game.Camera{Height: max(height, width*9/16), Background: game.Hex(0x141a2b)})
	way := scene.Line{Width: max(height/200, 0.2), Color: game.Hex(0x7de0c5), Round: true}
	t.Spawn(t.Named("way"), game.At(0, 0), way)
	return nil
}

func (m *maps) find(t *game.Tick, from, to image.Point) {
	grid := m.grids.Open(t, t.Find("map"))
	steps, length, ok := grid.Steps(nil, from, to, 1)
	if !ok {
		length = -1
	}
	m.route.Get().Length = length
	if way := game.Get[scene.Line](t, t.Find("way")); way != nil {
		way.Points.Clear()
		for _, cell := range steps {
			way.Points.Append(t, grid.Center(cell))
		}
	}
}

// parseMap reads a map of the Moving AI benchmarks. It returns 1 for each open cell and 0 for the rest, row by row.
// An error begins with its line.
func parseMap(text string) (size image.Point, costs []uint8, _ error) {
	const header, maxSide = 4, 2048
	lines := strings.Split(strings.TrimSpace(strings.TrimPrefix(text, "\ufeff")), "\n")
	head := strings.Fields(strings.Join(lines[:min(header, len(lines))], " "))
	_, err := fmt.Sscanf(strings.Join(head, " "), "type octile height %d width %d map", &size.Y, &size.X)
	switch {
	case err != nil:
		return size, nil, fmt.Errorf("1: a map begins with the lines type octile, height H, width W and map: %w", err)
	case min(size.X, size.Y) < 1 || max(size.X, size.Y) > maxSide:
		return size, nil, fmt.Errorf("2: the height and the width must be from 1 to %d", maxSide)
	case len(lines) != header+size.Y:
		return size, nil, fmt.Errorf("2: the height is %d, but there are %d rows", size.Y, len(lines)-header)
	}
	for y, line := range lines[header:] {
		row := strings.TrimSpace(line)
		if len(row) != size.X || strings.Trim(row, ".GS@OTW") != "" {
			return size, nil, fmt.Errorf("%d: a row must be %d of the characters .GS@OTW", header+y+1, size.X)
		}
		for _, cell := range row {
			cost := uint8(0)
			if strings.ContainsRune(".GS", cell) {
				cost = 1
			}
			costs = append(costs, cost)
		}
	}
	return size, costs, nil
}
