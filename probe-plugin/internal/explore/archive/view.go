package archive

import (
	"fmt"
	"math"
	"strings"

	"github.com/ogkernel/ogkernel/probe-plugin/internal/explore/job"
)

// view is one idea of when two states are alike. It sorts them into stages by their scene and some variables, and
// within a stage into cells by the places of some bodies and by more variables.
type view struct {
	stage []*Variable
	// rough has the stage tell numbers apart only by their first few bits.
	rough  bool
	places []Hero
	detail []*Variable
	// byCode has the cell be the rarest block of the game's code that led to it.
	byCode bool
	// only has, unless it is nil, the only sites of the first body at which states are told apart.
	only map[site]bool

	share float64 // of the search's time, before its results count
	// measures is set if a new cell in this view is progress by any standard.
	measures bool
	// frontier is set for the view of the hero's tile alone, which gets much of the time while it grows.
	frontier bool
	// puzzle is set for the views that get most of the time in a game of turns.
	puzzle bool
	// board is set for the view of a puzzle's position, which measures progress in a game of turns.
	board bool
}

// String names the view. Two with one name sort states alike.
func (v view) String() string {
	var text strings.Builder
	for _, variable := range v.stage {
		fmt.Fprint(&text, variable.Name, " ")
	}
	fmt.Fprint(&text, "| ", v.rough, v.byCode, len(v.only))
	for _, place := range v.places {
		fmt.Fprint(&text, " ", place.Name, "/", place.Tile)
	}
	for _, variable := range v.detail {
		fmt.Fprint(&text, " ", variable.Name)
	}
	return text.String()
}

// isMap reports whether the view's cells are little more than places.
func (v *view) isMap() bool { return len(v.places) == 1 && len(v.stage) <= 1 && len(v.detail) == 0 }

// keys returns a state's stage and cell.
func (v *view) keys(s *State, bounds Bounds) (stage, cell uint64) {
	if v.only != nil && (s.Menu != "" || !v.only[v.places[0].siteIn(s)]) {
		return 0, 0
	}
	stage, cell = v.placelessKeys(s)
	if s.Menu != "" { // a menu is the same wherever it was opened
		return stage, cell
	}
	return stage, v.placed(cell, s, bounds)
}

func (v *view) placelessKeys(s *State) (stage, cell uint64) {
	stage = s.scene
	for _, variable := range v.stage {
		reading := s.Reading(variable)
		if v.rough {
			const signExponentAndTwoBits = 21
			reading.Digest = math.Float32bits(reading.Number) >> signExponentAndTwoBits
		}
		stage = job.Mix(stage, uint64(reading.Digest))
	}
	cell = stage
	for _, variable := range v.detail {
		cell = job.Mix(cell, uint64(s.Reading(variable).Digest))
	}
	if v.byCode {
		cell = job.Mix(cell, uint64(s.block))
	}
	return stage, cell
}

// placed adds the bodies' tiles to a key. Two of one family, such as crates, may swap places.
func (v *view) placed(cell uint64, s *State, bounds Bounds) uint64 {
	for _, place := range v.places {
		point := s.Point(place.Body)
		if !point.Present || !bounds.Contain(s.Area, point.At) {
			continue
		}
		key := place.family
		for _, index := range place.TileOf(point.At) {
			key = job.Mix(key, uint64(index))
		}
		cell += key
	}
	return cell
}

// Likeness gives one number to states that are alike.
type Likeness func(*State) uint64

func (v view) likeness(bounds Bounds) Likeness {
	return func(s *State) uint64 {
		_, cell := v.placelessKeys(s)
		return v.placed(cell, s, bounds)
	}
}

// tileOffset keeps the edges of tiles off the whole and half numbers, where things rest.
const tileOffset = 0.37

// TileOf returns the tile that a point is in.
func (h Hero) TileOf(at [3]float32) (tile [3]int32) {
	for axis, x := range at {
		tile[axis] = int32(max(min(math.Floor(float64(x)/h.Tile+tileOffset), math.MaxInt32), math.MinInt32))
	}
	return tile
}

// Centre returns the middle of a tile.
func (h Hero) Centre(tile [3]int32) (at [3]float32) {
	for axis, index := range tile {
		at[axis] = float32((float64(index) + 0.5 - tileOffset) * h.Tile)
	}
	return at
}

// Box is a part of the world.
type Box struct{ Low, High [3]float32 }

// Everywhere is the box that holds all.
var Everywhere = Box{
	Low:  [3]float32{-math.MaxFloat32, -math.MaxFloat32, -math.MaxFloat32},
	High: [3]float32{math.MaxFloat32, math.MaxFloat32, math.MaxFloat32},
}

// Contains reports whether a point is in the box.
func (b Box) Contains(at [3]float32) bool {
	for axis, x := range at {
		if x < b.Low[axis] || x > b.High[axis] {
			return false
		}
	}
	return true
}

// Bounds holds, for each area that has no end, the part whose places are worth telling apart.
type Bounds map[string]Box

// Contain reports whether a point of an area is worth telling from others.
func (b Bounds) Contain(area string, at [3]float32) bool {
	box, endless := b[area]
	return !endless || box.Contains(at)
}
