package tiled

import (
	"image"

	"github.com/ogkernel/ogkernel/internal/asset/mapdata"
	"github.com/ogkernel/ogkernel/plugins/geom"
)

// describe makes the public form of a map.
func describe(data *mapdata.Map) *Map {
	m := &Map{
		handle:     data.Handle(),
		Width:      data.Width,
		Height:     data.Height,
		TileWidth:  data.TileWidth,
		TileHeight: data.TileHeight,
		Background: data.Background,
		Properties: data.Properties,
		tiles:      make([]Tile, len(data.Tiles)),
	}
	for i, tile := range data.Tiles {
		if tile != nil {
			m.tiles[i] = Tile{ID: tile.ID, GID: tile.GID, Class: tile.Class, Properties: tile.Properties}
		}
	}
	for _, layer := range data.Layers {
		m.Layers = append(m.Layers, describeLayer(layer, &data.Grid))
	}
	return m
}

func describeLayer(data *mapdata.Layer, grid *mapdata.Grid) *Layer {
	layer := &Layer{
		Name:       data.Name,
		Properties: data.Properties,
		Visible:    data.Visible,
		Offset:     data.Offset,
		Bounds:     cellsOf(data, grid),
	}
	if len(data.Stamps) == 1 && data.Stamps[0].Picture != nil {
		picture := data.Stamps[0].Picture
		layer.Picture = Picture{Path: picture.Path, Size: picture.Size}
	}
	for _, o := range data.Objects {
		layer.Objects = append(layer.Objects, &Object{
			Name:       o.Name,
			Class:      o.Class,
			Properties: o.Properties,
			Layer:      layer,
			Shape:      o.Shape,
			Visible:    o.Visible,
			GID:        o.GID,
			Points:     o.Points,
			box:        o.Box,
			space:      o.Space,
		})
	}
	return layer
}

// cellsOf returns the cells of a grid that a layer's tiles lie in.
func cellsOf(layer *mapdata.Layer, grid *mapdata.Grid) image.Rectangle {
	if layer.Bounds.Empty() || layer.Grid == *grid {
		return layer.Bounds
	}
	area := layer.Grid.Area(layer.Bounds)
	return grid.Covering(geom.Rect{Min: area.Min, Max: area.Max.Sub(geom.V2(1, 1))})
}
