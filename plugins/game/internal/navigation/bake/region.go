package bake

import (
	"image"

	"github.com/ogkernel/ogkernel/plugins/game/internal/planar"
	"github.com/ogkernel/ogkernel/plugins/geom"
)

// Obstacle is an upright prism that is cut out of the ground.
type Obstacle struct {
	planar.Shape
	Low, High float32
}

// Region is a piece of ground that has one run of cells in each of its rows. So it has no hole, and never passes over
// itself.
type Region struct {
	// Polygons cover it. They are convex, and anticlockwise with X to the right and Z up.
	Polygons [][]image.Point

	firstRow int
	rows     []row
}

// row is a region's cells at one Z.
type row struct {
	first, end int
	// The heights of the ground at the corners of the cells, along their north and south sides. A level side has one.
	north, south []float32
}

// run is a row of floors that lead to each other.
type run struct {
	first, end   int
	region       *Region
	floors       []int32
	above, below link
}

// link is the one run of a neighbouring row that a run leads to, if there is just one.
type link struct {
	to      *run
	several bool
}

func (l *link) note(to *run) {
	l.several = l.several || l.to != nil && l.to != to
	l.to = to
}

// Regions covers the floors that a walker fits on, apart from some obstacles.
func (f *Floors) Regions(obstacles []Obstacle) (regions []*Region) {
	s := sweep{Floors: f, obstacles: obstacles, runs: make([]*run, len(f.floors))}
	s.corner = f.tile.Mul(TileSize).Sub(image.Pt(f.walker.Margin(), f.walker.Margin()))
	for z := f.walker.Margin(); z < f.walker.Margin()+TileSize; z++ {
		for _, r := range s.findRuns(z) {
			if above := r.above.to; above != nil && !r.above.several && !above.below.several {
				r.region = above.region
			} else {
				r.region = &Region{firstRow: z + s.corner.Y}
				regions = append(regions, r.region)
			}
			cells := row{r.first, r.end, s.heights(r.floors, north), s.heights(r.floors, south)}
			r.region.rows = append(r.region.rows, cells)
		}
	}
	for _, region := range regions {
		region.Polygons = appendConvex(nil, region.outline())
	}
	return regions
}

// sweep goes through a tile row by row.
type sweep struct {
	*Floors
	obstacles []Obstacle
	corner    image.Point // of the margin
	runs      []*run      // by floor
}

// stands reports whether a walker can stand on a floor of a cell.
func (s *sweep) stands(i int32, cell image.Point) bool {
	here := &s.floors[i]
	if float32(here.inland) < max(2*s.walker.Radius-0.01, 1) {
		return false
	}
	center := geom.V2(float32(cell.X+s.corner.X)+0.5, float32(cell.Y+s.corner.Y)+0.5)
	for _, o := range s.obstacles {
		o.Radius += s.walker.Radius + 0.5
		if o.High > here.height && o.Low < here.height+s.walker.Height && o.Bounds().Contains(center) &&
			o.Overlaps(geom.Rect{Min: center, Max: center}) {
			return false
		}
	}
	return true
}

// findRuns lists those of a row, and links them to the row before.
func (s *sweep) findRuns(z int) (runs []*run) {
	margin := s.walker.Margin()
	for x := margin; x < margin+TileSize; x++ {
		cell := image.Pt(x, z)
		for i, end := s.column(cell); i < end; i++ {
			if !s.stands(i, cell) {
				continue
			}
			r := s.runs[s.floors[i].next[west]]
			if r == nil || r.end != x+s.corner.X {
				r = &run{first: x + s.corner.X}
				runs = append(runs, r)
			}
			r.end, r.floors, s.runs[i] = x+s.corner.X+1, append(r.floors, i), r
			if above := s.runs[s.floors[i].next[north]]; above != nil {
				r.above.note(above)
				above.below.note(r)
			}
		}
	}
	return runs
}

func (s *sweep) heights(floors []int32, side int) []float32 {
	heights := make([]float32, 1, TileSize+1)
	heights[0] = s.cornerHeight(floors[0], west, side)
	level := true
	for _, i := range floors {
		heights = append(heights, s.cornerHeight(i, east, side))
		level = level && heights[len(heights)-1] == heights[0]
	}
	if level {
		heights = heights[:1]
	}
	return append([]float32(nil), heights...)
}

// Height is that of the ground at a point in the region, or near it.
func (r *Region) Height(x, z float64) float64 {
	z = geom.Clamp(z-float64(r.firstRow), 0, float64(len(r.rows)))
	index := min(geom.Int(z), len(r.rows)-1)
	row := &r.rows[index]
	x -= float64(row.first)
	north := sample(row.north, x)
	return north + (sample(row.south, x)-north)*(z-float64(index))
}

func sample(heights []float32, at float64) float64 {
	if len(heights) == 1 {
		return float64(heights[0])
	}
	at = geom.Clamp(at, 0, float64(len(heights)-1))
	i := min(geom.Int(at), len(heights)-2)
	return float64(heights[i]) + float64(heights[i+1]-heights[i])*(at-float64(i))
}
