package geom

// Rect is an axis-aligned rectangle, from its least corner to its greatest.
type Rect struct{ Min, Max Vec2 }

// RectXYWH is the rectangle with its least corner at (x, y).
func RectXYWH(x, y, w, h float32) Rect { return Rect{Vec2{x, y}, Vec2{x + w, y + h}} }

// RectAround is the rectangle of a given centre and whole size.
func RectAround(center, size Vec2) Rect {
	return Rect{center.AddScaled(size, -0.5), center.AddScaled(size, 0.5)}
}

// Size is the width and the height.
func (r Rect) Size() Vec2 { return r.Max.Sub(r.Min) }

// Width is the extent along X.
func (r Rect) Width() float32 { return r.Max.X - r.Min.X }

// Height is the extent along Y.
func (r Rect) Height() float32 { return r.Max.Y - r.Min.Y }

// Center is the middle.
func (r Rect) Center() Vec2 { return r.Min.Add(r.Max).Scale(0.5) }

// Empty reports whether r has no area.
func (r Rect) Empty() bool { return r.Min.X >= r.Max.X || r.Min.Y >= r.Max.Y }

// Contains reports whether p is inside. The Min edges are inside and the Max
// edges outside, so rectangles that tile share no point.
func (r Rect) Contains(p Vec2) bool {
	return r.Min.X <= p.X && p.X < r.Max.X && r.Min.Y <= p.Y && p.Y < r.Max.Y
}

// Overlaps reports whether r and s do more than touch.
func (r Rect) Overlaps(s Rect) bool {
	return r.Min.X < s.Max.X && s.Min.X < r.Max.X && r.Min.Y < s.Max.Y && s.Min.Y < r.Max.Y
}

// Intersect is the part in both, or the zero Rect if that is empty.
func (r Rect) Intersect(s Rect) Rect {
	if both := (Rect{r.Min.Max(s.Min), r.Max.Min(s.Max)}); !both.Empty() {
		return both
	}
	return Rect{}
}

// Union is the least rectangle round both. It skips one that is the zero Rect.
func (r Rect) Union(s Rect) Rect {
	switch (Rect{}) {
	case r:
		return s
	case s:
		return r
	}
	return Rect{r.Min.Min(s.Min), r.Max.Max(s.Max)}
}

// Include grows r to reach p.
func (r Rect) Include(p Vec2) Rect { return Rect{r.Min.Min(p), r.Max.Max(p)} }

// Grow moves every edge out by margin; a negative one shrinks r.
func (r Rect) Grow(margin float32) Rect {
	return Rect{Vec2{r.Min.X - margin, r.Min.Y - margin}, Vec2{r.Max.X + margin, r.Max.Y + margin}}
}

// Move shifts r by v.
func (r Rect) Move(v Vec2) Rect { return Rect{r.Min.Add(v), r.Max.Add(v)} }

// Clamp is the point of r nearest to p.
func (r Rect) Clamp(p Vec2) Vec2 { return p.Max(r.Min).Min(r.Max) }
