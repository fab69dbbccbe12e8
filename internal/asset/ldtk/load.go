// Package ldtk reads the projects of the LDtk editor, from version 1.0 on, as maps.
//
// All the levels that are asked for become one map, laid out as in the editor. Its layers run across the levels,
// so that a cell has one number in the whole world. All that LDtk keeps in a cell, a value of the int grid and a
// stack of tiles, becomes one tile of the map.
package ldtk

import (
	"cmp"
	"errors"
	"image"
	"io/fs"
	"slices"
	"strings"

	"github.com/ogkernel/ogkernel/internal/asset/assetfile"
	"github.com/ogkernel/ogkernel/internal/asset/mapdata"
	"github.com/ogkernel/ogkernel/plugins/asset"
	"github.com/ogkernel/ogkernel/plugins/fault"
	"github.com/ogkernel/ogkernel/plugins/geom"
)

const (
	maxLayers = 1 << 12 // once levels that are off the grid have their own
	maxPixel  = 1 << 23 // how far a level may reach from the origin: floats hold such pixels, and their halves
)

// Split divides a path such as "world.ldtk#Cave" into the project's file and the name of a level or a world.
// It reports whether the file is an LDtk project.
func Split(path string) (file, part string, ok bool) {
	file, part = assetfile.Split(path, ".ldtk")
	return file, part, asset.Ext(file) == ".ldtk"
}

// Load reads a whole project, or the level or world that its path names after a "#".
func Load(fsys fs.FS, path string) (*mapdata.Map, error) {
	path = asset.Clean(path)
	file, part, _ := Split(path)
	l := loader{
		fsys:     fsys,
		file:     file,
		m:        &mapdata.Map{Path: path, Tiles: []*mapdata.Tile{nil}},
		tilesets: map[int]*tileset{},
		tiles:    map[string]mapdata.GID{},
		entities: map[string]int{},
		names:    map[string]string{},
	}
	if err := assetfile.ReadJSON(fsys, file, &l.project); err != nil {
		return nil, err
	}
	if version := l.project.JSONVersion; version == "" || strings.HasPrefix(version, "0.") {
		return nil, fault.New("ldtk-version", "this is not a project of LDtk 1.0 or later: its version is %q", version).
			At(file, 0).Fix("open it in a recent LDtk, and save it")
	}
	levels, err := l.choose(part)
	if err != nil {
		return nil, err
	}
	for _, level := range levels {
		l.readLevel(level)
	}
	l.header(levels)
	if l.errs == nil {
		l.build(levels)
	}
	if l.errs != nil {
		return nil, errors.Join(l.errs...)
	}
	return l.m, nil
}

// loader turns the raw types into a map.
type loader struct {
	fsys     fs.FS
	file     string
	project  rawProject
	m        *mapdata.Map
	tilesets map[int]*tileset
	tiles    map[string]mapdata.GID // by their content
	entities map[string]int         // objects' IDs, by iid
	names    map[string]string      // of all the project's levels, by iid
	cells    int                    // so far, against MaxCells
	errs     []error
}

// level is a level, and where its top left corner is in the map.
type level struct {
	*rawLevel
	origin image.Point
}

func (l level) size() image.Point { return image.Pt(int(l.PxWid), int(l.PxHei)) }

func (l *loader) broken(format string, args ...any) {
	l.errs = append(l.errs, fault.New("ldtk-broken", format, args...).At(l.file, 0).
		Fix("save the project again from LDtk"))
}

func (l *loader) tooLarge(what string, limit int) {
	l.errs = append(l.errs, fault.New("ldtk-too-large", "the map has more than %d %s", limit, what).
		At(l.file, 0).Fix("show one level at a time, as in %q", l.file+"#Level_0"))
}

// choose returns the levels that a name stands for, placed. A level alone is at the origin. Without a name it is
// all of them, each world below the one before.
func (l *loader) choose(part string) ([]level, error) {
	worlds := append([]rawWorld{l.project.rawWorld}, l.project.Worlds...)
	var chosen []level
	var names []string
	for _, world := range worlds {
		world.Levels = slices.DeleteFunc(slices.Clone(world.Levels), func(raw *rawLevel) bool { return raw == nil })
		for _, raw := range world.Levels {
			l.names[raw.IID] = raw.Identifier
			names = append(names, raw.Identifier)
			named := raw.Identifier == part || world.Identifier+"."+raw.Identifier == part || raw.IID == part
			if named && part != "" && chosen == nil {
				chosen = []level{{rawLevel: raw}}
			}
		}
		if world.Identifier != "" {
			names = append(names, world.Identifier)
		}
		if part == "" || world.Identifier == part && chosen == nil {
			chosen = appendBelow(chosen, layOut(world))
		}
	}
	if chosen == nil && part != "" {
		return nil, fault.New("ldtk-unknown-level", "there is no level or world %q", part).
			At(l.file, 0).Fix("%s", fault.Suggest(part, names))
	}
	return chosen, nil
}

// layOut places a world's levels. In a linear layout they have no place of their own, and follow edge to edge.
func layOut(world rawWorld) (levels []level) {
	var next image.Point
	for _, raw := range world.Levels {
		placed := level{raw, next}
		switch world.WorldLayout {
		case "LinearHorizontal":
			next.X += int(raw.PxWid)
		case "LinearVertical":
			next.Y += int(raw.PxHei)
		default:
			placed.origin = image.Pt(int(raw.WorldX), int(raw.WorldY))
		}
		levels = append(levels, placed)
	}
	return levels
}

func bounds(levels []level) (box image.Rectangle) {
	for _, level := range levels {
		box = box.Union(image.Rectangle{Max: level.size()}.Add(level.origin))
	}
	return box
}

func appendBelow(levels, more []level) []level {
	if len(levels) > 0 {
		shift := bounds(levels).Max.Y - bounds(more).Min.Y
		for i := range more {
			more[i].origin.Y += shift
		}
	}
	return append(levels, more...)
}

// readLevel fills in a level that has a file of its own, and numbers its entities.
func (l *loader) readLevel(level level) {
	if level.ExternalRelPath != "" {
		file, err := asset.Resolve(l.file, level.ExternalRelPath)
		if err == nil {
			err = assetfile.ReadJSON(l.fsys, file, level.rawLevel)
		}
		l.errs = append(l.errs, assetfile.Via(err, "level "+level.Identifier+" of "+l.file)...)
	}
	for _, layer := range level.LayerInstances {
		for _, entity := range layer.EntityInstances {
			l.entities[entity.IID] = len(l.entities) + 1
		}
	}
}

// header gives the map the grid of its int grid, which is the one that play is on. Of several, the one with the
// project's own size of cell is preferred.
func (l *loader) header(levels []level) {
	side := l.project.DefaultGridSize
	var sides []int
	for _, def := range l.project.Defs.Layers {
		if def.GridSize < 1 || def.GridSize > asset.MaxImageSide {
			l.broken("layer %s has cells of %d pixels", def.Identifier, def.GridSize)
		}
		if def.Type == "IntGrid" {
			sides = append(sides, def.GridSize)
		}
	}
	if len(sides) > 0 && !slices.Contains(sides, side) {
		side = sides[0]
	}
	side = min(max(side, 1), asset.MaxImageSide)
	box := bounds(levels)
	if !box.In(image.Rect(-maxPixel, -maxPixel, maxPixel, maxPixel)) {
		l.tooLarge("pixels from its origin to an edge", maxPixel)
	}
	l.m.Grid = squareGrid(side)
	l.m.Width = (box.Dx() + side - 1) / side
	l.m.Height = (box.Dy() + side - 1) / side
	l.m.ParallaxOrigin = mapdata.Vec(box.Min.Add(box.Max)).Scale(0.5)
	l.m.Background = color(l.project.BgColor)
	if len(levels) == 1 {
		l.m.Background = color(levels[0].BgColor)
	}
}

func squareGrid(side int) mapdata.Grid {
	return mapdata.Grid{Orientation: mapdata.Orthogonal, TileWidth: side, TileHeight: side}
}

// color is transparent for text that is no colour.
func color(text string) geom.Color {
	c, _ := geom.ParseColor(text)
	return c
}

// build adds the layers, a depth of the world at a time.
func (l *loader) build(levels []level) {
	for _, level := range levels {
		l.m.Levels = append(l.m.Levels, l.levelObject(level))
	}
	if len(levels) == 1 {
		l.m.Properties = l.m.Levels[0].Properties
	}
	levels = slices.Clone(levels)
	slices.SortStableFunc(levels, func(a, b level) int { return cmp.Compare(a.WorldDepth, b.WorldDepth) })
	for len(levels) > 0 && l.errs == nil {
		count := 1
		for count < len(levels) && levels[count].WorldDepth == levels[0].WorldDepth {
			count++
		}
		l.addBackgrounds(levels[:count])
		l.addLayers(levels[:count])
		levels = levels[count:]
	}
}
