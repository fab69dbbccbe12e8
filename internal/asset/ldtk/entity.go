package ldtk

import (
	"fmt"
	"image"
	"slices"

	"github.com/ogkernel/ogkernel/internal/asset/mapdata"
	"github.com/ogkernel/ogkernel/plugins/geom"
)

// addEntities adds the entities of an instance of a layer whose top left is at corner.
func (l *loader) addEntities(layer *mapdata.Layer, def *rawLayerDef, raw *rawLayer, corner image.Point) {
	for i := range raw.EntityInstances {
		entity := &raw.EntityInstances[i]
		size := geom.V2(entity.Width, entity.Height)
		position := mapdata.Vec(corner).Add(vec(entity.Px)).Sub(size.Mul(vec(entity.Pivot)))
		o := box(position, size)
		o.ID = l.entities[entity.IID]
		o.Class = entity.Identifier
		o.Layer = layer

		extra := mapdata.Properties{text("iid", entity.IID)}
		for _, tag := range entity.Tags {
			extra = append(extra, boolean(tag, true))
		}
		cells := geom.AffineTRS(mapdata.Vec(corner), 0, mapdata.Vec(image.Pt(def.GridSize, def.GridSize)))
		o.Properties = mapdata.Inherit(l.fields(entity.FieldInstances, cells), extra)
		o.Name = o.Properties.String("name", o.Properties.String("Name", ""))
		l.addLooks(o, entity)
		layer.Objects = append(layer.Objects, o)
	}
}

func box(position, size geom.Vec2) *mapdata.Object {
	return &mapdata.Object{
		Visible:  true,
		Opacity:  1,
		Position: position,
		Size:     size,
		Box:      geom.AffineTRS(position, 0, size),
		Space:    geom.AffineTRS(position, 0, geom.V2(1, 1)),
	}
}

// addLooks gives an entity the shape and the tile that the editor shows for it.
func (l *loader) addLooks(o *mapdata.Object, entity *rawEntity) {
	var def rawEntityDef
	defs := l.project.Defs.Entities
	if i := slices.IndexFunc(defs, func(def rawEntityDef) bool { return def.UID == entity.DefUID }); i >= 0 {
		def = defs[i]
	}
	if def.RenderMode == "Ellipse" {
		o.Shape = mapdata.Ellipse
	}
	region := entity.Tile
	if region == nil || region.W == 0 || region.H == 0 {
		return
	}
	picture := l.tileset(region.TilesetUID).picture
	if picture == nil {
		return
	}
	key := fmt.Sprint("region", *region)
	o.GID = l.tiles[key]
	if o.GID == 0 {
		o.GID = l.addTile(key, &mapdata.Tile{ID: -1, Picture: picture, Source: region.rect(), KeepShape: true})
	}
	if tile := l.m.Tile(o.GID); tile != nil {
		size := o.Size
		switch def.TileRenderMode {
		case "FitInside", "Repeat":
			size = tile.Fit(o.Size)
		case "FullSizeCropped", "FullSizeUncropped":
			size = tile.Size()
		}
		o.TileBox = geom.AffineTRS(o.Position.Add(o.Size.Sub(size).Mul(vec(entity.Pivot))), 0, size)
	}
}

func (r *rawRegion) rect() image.Rectangle {
	return image.Rect(0, 0, int(r.W), int(r.H)).Add(image.Pt(int(r.X), int(r.Y)))
}

// levelObject describes a level: its name, its fields and its box.
func (l *loader) levelObject(level level) *mapdata.Object {
	o := box(mapdata.Vec(level.origin), mapdata.Vec(level.size()))
	o.Name = level.Identifier
	side := float32(l.project.DefaultGridSize)
	fields := l.fields(level.FieldInstances, geom.AffineTRS(o.Position, 0, geom.V2(side, side)))
	o.Properties = mapdata.Inherit(fields, mapdata.Properties{
		text("iid", level.IID), integer("depth", level.WorldDepth),
	})
	return o
}
