package ldtk

import (
	"image"
	"slices"

	"github.com/ogkernel/ogkernel/internal/asset/assetfile"
	"github.com/ogkernel/ogkernel/internal/asset/mapdata"
	"github.com/ogkernel/ogkernel/plugins/geom"
)

// maxRepeats bounds how often a level's picture is repeated.
const maxRepeats = 1 << 12

// addBackgrounds adds a layer with the colour and the picture behind each level.
func (l *loader) addBackgrounds(levels []level) {
	layer := &mapdata.Layer{Kind: mapdata.ImageLayer, Visible: true, Tint: geom.White(), Parallax: geom.V2(1, 1)}
	l.m.AddLayer(layer)
	for _, level := range levels {
		whole := geom.AffineTRS(mapdata.Vec(level.origin), 0, mapdata.Vec(level.size()))
		layer.Stamps = append(layer.Stamps, mapdata.Stamp{Place: whole, Color: color(level.BgColor)})
		if level.BgRelPath == "" || level.BgPos == nil {
			continue
		}
		if picture := l.picture(level.BgRelPath, image.Point{}, "level "+level.Identifier); picture != nil {
			layer.Stamps = append(layer.Stamps, backgroundStamps(level, picture)...)
		}
	}
}

func backgroundStamps(level level, picture *mapdata.Picture) (stamps []mapdata.Stamp) {
	add := func(source image.Rectangle, corner, size geom.Vec2) {
		place := geom.AffineTRS(corner.Add(mapdata.Vec(level.origin)), 0, size)
		stamps = append(stamps, mapdata.Stamp{Picture: picture, Source: source, Place: place, Color: geom.White()})
	}
	if level.BgPosMode == "Repeat" {
		for y := 0; y < int(level.PxHei) && len(stamps) < maxRepeats; y += picture.Size.Y {
			for x := 0; x < int(level.PxWid) && len(stamps) < maxRepeats; x += picture.Size.X {
				room := image.Rectangle{Max: level.size().Sub(image.Pt(x, y))}
				source := image.Rectangle{Max: picture.Size}.Intersect(room)
				add(source, mapdata.Vec(image.Pt(x, y)), mapdata.Vec(source.Size()))
			}
		}
		return stamps
	}
	pos := level.BgPos
	x := pos.CropRect[0]
	y := pos.CropRect[1]
	w := pos.CropRect[2]
	h := pos.CropRect[3]
	pixel := func(v float32) int { return geom.FloorInt(v + 0.5) }
	source := image.Rect(pixel(x), pixel(y), pixel(x+w), pixel(y+h)).Intersect(image.Rectangle{Max: picture.Size})
	add(source, vec(pos.TopLeftPx), geom.V2(w, h).Mul(vec(pos.Scale)))
	return stamps
}

func vec(pair [2]float32) geom.Vec2 { return geom.V2(pair[0], pair[1]) }

func (l *loader) picture(ref string, noted image.Point, owner string) *mapdata.Picture {
	picture, err := mapdata.OpenPicture(l.fsys, l.file, ref, noted)
	l.errs = append(l.errs, assetfile.Via(err, "the picture of "+owner+" in "+l.file)...)
	return picture
}

// addLayers adds the layers of some levels, from the back to the front. Those in front of the frontmost entities
// are a foreground, and are drawn before the game's sprites too.
func (l *loader) addLayers(levels []level) {
	defs := l.project.Defs.Layers
	entities := slices.IndexFunc(defs, func(def rawLayerDef) bool { return def.Type == "Entities" })
	for i := len(defs) - 1; i >= 0; i-- {
		def := &defs[i]
		shared := map[layerKey]*mapdata.Layer{}
		for _, level := range levels {
			for j := range level.LayerInstances {
				if raw := &level.LayerInstances[j]; raw.LayerDefUID == def.UID && l.errs == nil {
					l.addInstance(shared, def, level, raw, i < entities)
				}
			}
		}
	}
}

// layerKey is what the instances of a layer must agree in to become one layer of the map.
type layerKey struct {
	offset  image.Point // from the layer's grid
	visible bool
}

func (l *loader) addInstance(
	shared map[layerKey]*mapdata.Layer, def *rawLayerDef, level level, raw *rawLayer, foreground bool,
) {
	corner := level.origin.Add(image.Pt(int(raw.OffsetX), int(raw.OffsetY)))
	key := layerKey{visible: raw.Visible == nil || *raw.Visible}
	if def.Type != "Entities" {
		key.offset = corner.Mod(image.Rect(0, 0, def.GridSize, def.GridSize))
	}
	if shared[key] == nil {
		if len(l.m.Layers) >= maxLayers {
			l.tooLarge("layers", maxLayers)
			return
		}
		shared[key] = newLayer(def, key, raw.Opacity, foreground)
		l.m.AddLayer(shared[key])
	}
	if def.Type == "Entities" {
		l.addEntities(shared[key], def, raw, corner)
	} else {
		l.addCells(shared[key], def, raw, corner.Sub(key.offset).Div(def.GridSize))
	}
}

func newLayer(def *rawLayerDef, key layerKey, opacity float32, foreground bool) *mapdata.Layer {
	layer := &mapdata.Layer{
		Name:     def.Identifier,
		Class:    def.Type,
		Grid:     squareGrid(def.GridSize),
		Visible:  key.visible,
		Tint:     geom.Color{R: 1, G: 1, B: 1, A: opacity},
		Offset:   mapdata.Vec(key.offset),
		Parallax: geom.V2(1-def.ParallaxFactorX, 1-def.ParallaxFactorY),
	}
	if def.Type == "Entities" {
		layer.Kind = mapdata.ObjectLayer
	}
	if foreground {
		layer.Properties = mapdata.Properties{integer("layer", 1)}
	}
	return layer
}
