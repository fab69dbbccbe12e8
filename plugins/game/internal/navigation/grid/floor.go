package grid

import (
	"image"
	"math"

	"github.com/ogkernel/ogkernel/plugins/geom"
)

const (
	leastMargin = 0.05 // that even a point keeps from walls, so that it cannot slip between two corners
	graze       = 0.01 // an overlap that does not count
)

// Floor is a grid as a round walker of one size meets it. Among the places of its clearance, the walker is a disc no
// wider than a cell.
type Floor struct {
	*clearance
	margin float32   // the radius of that disc
	shift  geom.Vec2 // from the disc's centre to the walker's
}

// For returns the floor of a walker.
func (g *Grid) For(radius float32) Floor {
	span := min(max(geom.CeilInt(2*radius-graze), 1), MaxSpan)
	shift := float32(span-1) / 2
	floor := Floor{g.clearance(span), leastMargin, geom.V2(shift, shift)}
	if radius-shift > leastMargin {
		floor.margin = min(radius-shift, 0.5)
	}
	return floor
}

// Nearest is the nearest point at which the walker can stand, if there is any.
func (f Floor) Nearest(p geom.Vec2) (geom.Vec2, bool) {
	at, ok := f.stand(p.Sub(f.shift), 0)
	return at.Add(f.shift), ok
}

// stand is the nearest point for the disc, on an island or with 0 on any.
func (f Floor) stand(p geom.Vec2, island int32) (geom.Vec2, bool) {
	p = geom.RectXYWH(0, 0, float32(f.size.X)-graze, float32(f.size.Y)-graze).Clamp(p)
	place := CellOf(p)
	if !f.admits(place, island) {
		var ok bool
		place, ok = f.nearestPlace(p, island)
		if !ok {
			return p, false
		}
		p = square(place).Grow(-graze).Clamp(p)
	}
	return f.pushOut(p, place), true
}

func (f Floor) admits(place image.Point, island int32) bool {
	return f.fits(place) && (island == 0 || f.island(place) == island)
}

// nearestPlace searches ring by ring.
func (f Floor) nearestPlace(p geom.Vec2, island int32) (nearest image.Point, ok bool) {
	home, least := CellOf(p), float32(math.MaxFloat32)
	for ring := 1; ring < max(f.size.X, f.size.Y) && float32(ring-1) < least; ring++ {
		for i := -ring; i < ring; i++ {
			for _, offset := range [...]image.Point{{i, -ring}, {ring, i}, {-i, ring}, {-ring, -i}} {
				place := home.Add(offset)
				if !f.admits(place, island) {
					continue
				}
				if distance := square(place).Clamp(p).Dist(p); distance < least {
					nearest, least, ok = place, distance, true
				}
			}
		}
	}
	return nearest, ok
}

// pushOut moves the disc, whose centre is in an open place, out of the walls round that.
func (f Floor) pushOut(p geom.Vec2, place image.Point) geom.Vec2 {
	offset := p.Sub(Center(place))
	if room := 0.5 - f.margin; geom.Abs(offset.X) <= room && geom.Abs(offset.Y) <= room {
		return p
	}
	x, y := towards(offset.X), towards(offset.Y)
	for _, side := range [...]image.Point{{x, 0}, {0, y}, {x, y}} {
		if f.open(place.Add(side)) {
			continue
		}
		wall := square(place.Add(side)).Clamp(p)
		away := p.Sub(wall)
		if away == (geom.Vec2{}) {
			away = geom.V2(float32(-side.X), float32(-side.Y)).Scale(graze)
		}
		if away.LenSq() < f.margin*f.margin {
			p = wall.AddScaled(away.Normalize(), f.margin)
		}
	}
	return p
}

func towards(offset float32) int {
	if offset < 0 {
		return -1
	}
	return 1
}

// Slide is how far the walker gets when it tries a move, sliding along the walls.
func (f Floor) Slide(from, by geom.Vec2) geom.Vec2 {
	const mostSteps = 256
	from = from.Sub(f.shift)
	steps := min(geom.FloorInt(by.Len()/f.margin)+1, mostSteps)
	step := by.Scale(1 / float32(steps)).ClampLen(f.margin)
	var moved geom.Vec2 // summed apart from the position, which has less precision
	for range steps {
		p := from.Add(moved).Add(step)
		if !f.fits(CellOf(p)) {
			break
		}
		moved = moved.Add(step).Add(f.pushOut(p, CellOf(p)).Sub(p))
	}
	return moved
}

// Clear reports whether the walker can go straight between two points, if it may brush past corners.
func (f Floor) Clear(from, to geom.Vec2) bool {
	return f.sweep(from.Sub(f.shift), to.Sub(f.shift), f.margin/2)
}

// sweep reports whether a disc touches no wall on its way.
func (c *clearance) sweep(from, to geom.Vec2, radius float32) bool {
	if !c.has(CellOf(from)) || !c.has(CellOf(to)) {
		return false
	}
	if from.Y > to.Y {
		from, to = to, from
	}
	way := to.Sub(from)
	for y := geom.FloorInt(from.Y - radius); float32(y) < to.Y+radius; y++ {
		enters, leaves := from.X, to.X
		if rise := float32(y) - radius - from.Y; rise > 0 {
			enters = from.X + way.X*rise/way.Y
		}
		if rise := float32(y+1) + radius - from.Y; rise < way.Y {
			leaves = from.X + way.X*rise/way.Y
		}
		if enters > leaves {
			enters, leaves = leaves, enters
		}
		for x, last := geom.FloorInt(enters-radius), geom.FloorInt(leaves+radius); x <= last; x++ {
			x = c.rows.firstClear(x, y)
			if x <= last && touches(square(image.Pt(x, y)), from, to, radius) {
				return false
			}
		}
	}
	return true
}

// touches reports whether a segment comes within a distance of a square that its box, grown by as much, overlaps.
func touches(wall geom.Rect, from, to geom.Vec2, distance float32) bool {
	if wall.Clamp(from).Dist(from) < distance || wall.Clamp(to).Dist(to) < distance {
		return true
	}
	way, onLeft := to.Sub(from), 0
	corners := [...]geom.Vec2{wall.Min, {X: wall.Max.X, Y: wall.Min.Y}, wall.Max, {X: wall.Min.X, Y: wall.Max.Y}}
	for _, corner := range corners {
		offset := corner.Sub(from)
		along, across := way.Dot(offset), way.Cross(offset)
		if along > 0 && along < way.LenSq() && across*across < distance*distance*way.LenSq() {
			return true
		}
		if across > 0 {
			onLeft++
		}
	}
	return onLeft%4 != 0 && from.Min(to).X <= wall.Max.X && from.Max(to).X >= wall.Min.X &&
		from.Y <= wall.Max.Y && to.Y >= wall.Min.Y
}
