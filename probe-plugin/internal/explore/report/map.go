package report

import (
	"cmp"
	"encoding/base64"
	"fmt"
	"html/template"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/ogkernel/ogkernel/probe-plugin/internal/explore/archive"
	"github.com/ogkernel/ogkernel/probe-plugin/internal/explore/job"
	"github.com/ogkernel/ogkernel/probe-plugin/internal/explore/search"
	"github.com/ogkernel/ogkernel/probe-plugin/internal/film"
)

// Sizes on a map, in pixels.
const (
	mapWidth      = 1130
	mapMostHeight = 720
	captionHeight = 30
	leastSquare   = 3
	maxLabels     = 12
)

// Map is a heat map of one area, seen from the front or, if the hero moves in depth, from above.
type Map struct {
	Name      string
	Picture   []byte // a PNG of its View, or nil
	Unreached []job.Landmark
	Height    int

	area     *search.Area
	hero     archive.Hero
	exhibits []Exhibit
	across   int        // the axis that goes down the page: Y or Z
	centre   [3]float32 // in the world
	scale    float32    // pixels for a unit of it
}

// NewMap returns a map that fits an area's landmarks, and its visits within some bounds.
func NewMap(area *search.Area, hero archive.Hero, bounds archive.Box, exhibits []Exhibit) *Map {
	m := &Map{Name: cmp.Or(area.Name, "the world"), area: area, hero: hero, exhibits: exhibits, across: 1}
	var points [][3]float32
	for tile := range area.Visits {
		if at := hero.Centre(tile); bounds.Contains(at) {
			points = append(points, at)
		}
	}
	if low, high := extent(points); high[2] > low[2] {
		m.across = 2
	}
	for _, landmark := range area.Landmarks {
		if landmark.Kind != "" {
			points = append(points, landmark.At)
		}
	}
	low, high := extent(points)
	margin := 6 * float32(hero.Tile)
	width, height := high[0]-low[0]+margin, high[m.across]-low[m.across]+margin
	m.scale = min(mapWidth/width, mapMostHeight/height)
	m.Height = max(int(height*m.scale), mapMostHeight/6)
	for axis := range m.centre {
		m.centre[axis] = (low[axis] + high[axis]) / 2
	}
	return m
}

func extent(points [][3]float32) (low, high [3]float32) {
	for i, at := range points {
		if i == 0 {
			low, high = at, at
		}
		for axis, x := range at {
			low[axis], high[axis] = min(low[axis], x), max(high[axis], x)
		}
	}
	return low, high
}

// View returns what the map's picture should show.
func (m *Map) View() film.View {
	return film.View{
		Centre: m.centre, Height: float32(m.Height) / m.scale, FromAbove: m.across == 2,
		Width: mapWidth, Pixels: m.Height,
	}
}

// Pixel is a point on a map.
type Pixel struct{ X, Y int }

func (m *Map) pixel(at [3]float32) Pixel {
	const farOff = 1e5
	down := (at[m.across] - m.centre[m.across]) * m.scale
	if m.across == 1 {
		down = -down
	}
	right := (at[0] - m.centre[0]) * m.scale
	return Pixel{
		int(math.Floor(min(max(float64(right+mapWidth/2), -farOff), farOff))),
		int(math.Floor(min(max(float64(down+float32(m.Height)/2), -farOff), farOff))),
	}
}

func (m *Map) shows(p Pixel) bool { return p.X >= 0 && p.X < mapWidth && p.Y >= 0 && p.Y < m.Height }

// PictureURL returns the picture as a URL that holds it.
func (m *Map) PictureURL() template.URL {
	return template.URL("data:image/png;base64," + base64.StdEncoding.EncodeToString(m.Picture))
}

// Shade is the squares of a map that were visited about as often, as the outline of a path.
type Shade struct{ Color, Squares string }

// heatColors go from seldom to often.
var heatColors = []string{"#3b4cc0", "#2f8fd6", "#2cc5b0", "#9bdc4a", "#f6d743", "#f79433", "#e5383b"}

// Heat returns the visits, shaded by their logarithm.
func (m *Map) Heat() []Shade {
	size := max(float32(m.hero.Tile)*m.scale, leastSquare)
	visits := map[Pixel]int{}
	most := 1
	for tile, count := range m.area.Visits {
		p := m.pixel(m.hero.Centre(tile))
		if size == leastSquare {
			p = Pixel{p.X / leastSquare * leastSquare, p.Y / leastSquare * leastSquare}
		}
		if m.shows(p) {
			visits[p] += count
			most = max(most, visits[p])
		}
	}
	squares := make([]strings.Builder, len(heatColors))
	inOrder := func(a, b Pixel) int { return cmp.Or(cmp.Compare(a.Y, b.Y), cmp.Compare(a.X, b.X)) }
	side := size * 0.9
	for _, p := range slices.SortedFunc(maps.Keys(visits), inOrder) {
		shade := int(float64(len(heatColors)) * math.Log(float64(visits[p])) / math.Log(float64(most+1)))
		left, top := float32(p.X)-side/2, float32(p.Y)-side/2
		fmt.Fprintf(&squares[shade], "M%.1f %.1fh%.1[3]fv%.1[3]fh-%.1[3]fz", left, top, side)
	}
	shades := make([]Shade, len(heatColors))
	for i := range shades {
		shades[i] = Shade{heatColors[i], squares[i].String()}
	}
	return shades
}

// Mark is a labelled point on a map.
type Mark struct {
	Pixel
	Label string
}

// Trail is the hero's way through an area in an exhibit.
type Trail struct {
	Path   string // in SVG's commands
	IsGoal bool
	End    *Mark // nil if it ends in another area
}

// Trails returns the exhibits' ways.
func (m *Map) Trails() (trails []Trail) {
	for _, e := range m.exhibits {
		trail := Trail{IsGoal: e.IsGoal}
		for i, point := range e.Way {
			if point.Area != m.area.Name {
				trail.End = nil
			} else if p := m.pixel(point.At); m.shows(p) {
				command := "L"
				if trail.End == nil || m.isLeap(e.Way[i-1], point) {
					command = "M"
				}
				trail.Path += fmt.Sprintf("%s%d,%d", command, p.X, p.Y)
				trail.End = &Mark{p, e.Name}
			}
		}
		if trail.Path != "" {
			trails = append(trails, trail)
		}
	}
	return trails
}

// isLeap reports whether the hero was put somewhere, as after a fall, and did not go there.
func (m *Map) isLeap(from, to search.Waypoint) bool {
	const tiles = 6
	return archive.Distance(from.At, to.At) > tiles*m.hero.Tile
}

// Marks returns the entities that were never reached.
func (m *Map) Marks() (marks []Mark) {
	for _, landmark := range m.Unreached {
		mark := Mark{Pixel: m.pixel(landmark.At)}
		if len(m.Unreached) <= maxLabels {
			mark.Label = landmark.Label()
		}
		marks = append(marks, mark)
	}
	return marks
}

// atlas is the maps, one below another.
type atlas struct {
	Sheets        []sheet
	Width, Height int
}

type sheet struct {
	*Map
	Top int
}

func newAtlas(all []*Map) atlas {
	a := atlas{Width: mapWidth}
	for _, m := range all {
		a.Sheets = append(a.Sheets, sheet{m, a.Height + captionHeight})
		a.Height += captionHeight + m.Height
	}
	return a
}
