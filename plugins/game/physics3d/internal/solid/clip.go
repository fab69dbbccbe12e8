package solid

import "github.com/ogkernel/ogkernel/plugins/game/internal/dynamics"

// clip gives an empty patch the points at which the features of the two shapes that face each other along a contact's
// normal overlap.
func (f *PatchFinder) clip(p *Patch, b *Convex, c Contact, within float64) {
	a, faceA, faceB := &f.own.Convex, &f.faceA, &f.faceB
	p.Normal = c.Normal
	if c.Distance != noPoint && (a.form == point || b.form == point) {
		p.Points = append(p.Points, PatchPoint{c.Point, c.Distance})
		return
	}
	a.face(faceA, c.Normal.scale(-1))
	b.face(faceB, c.Normal)
	const flush, steep = 0.9999, 0.3
	facingA, facingB := -faceA.normal.dot(c.Normal), faceB.normal.dot(c.Normal)
	if faceB.count > 2 && facingB > flush {
		p.Normal = faceB.normal
	}
	n := p.Normal
	switch {
	case faceB.count > 2 && facingB > steep && (faceA.count <= 2 || facingB >= facingA-1e-3):
		faceA.shift(n.scale(-a.radius))
		faceA.clipTo(&f.spare, faceB, n)
		slant := 1 / n.dot(faceB.normal)
		for _, at := range faceA.corners[:faceA.count] {
			gap := at.sub(faceB.corners[0]).dot(faceB.normal) * slant
			p.add(at.plus(n, -gap), gap, within)
		}
	case faceA.count > 2 && facingA > steep:
		faceB.shift(n.scale(b.radius))
		faceB.clipTo(&f.spare, faceA, n)
		slant := 1 / n.dot(faceA.normal)
		for _, at := range faceB.corners[:faceB.count] {
			p.add(at, faceA.corners[0].sub(at).dot(faceA.normal)*slant, within)
		}
	case faceA.count == 2 && faceB.count == 2 && c.Distance != noPoint:
		f.clipEdges(p, a.radius, b.radius, within)
	}
	nearest := nearestGap(p.Points)
	// The point that was found first stands in for any that clipping has lost, if it is exact or the only one.
	hasPoint := c.Distance != noPoint && (a.form != box || b.form != box)
	if hasPoint && (len(p.Points) == 0 || a.radius+b.radius > 0 && nearest > c.Distance+dynamics.Slop/10) {
		p.add(c.Point, c.Distance, within)
	}
}

// clipEdges adds the ends of the stretch along which two edges lie side by side, if they do.
func (f *PatchFinder) clipEdges(p *Patch, radiusA, radiusB, within float64) {
	from, to := f.faceB.corners[0], f.faceB.corners[1]
	edge, own := to.sub(from), f.faceA.corners[1].sub(f.faceA.corners[0])
	if crossing := edge.cross(own); crossing.dot(crossing) >= 0.01*edge.dot(edge)*own.dot(own) {
		return
	}
	f.faceA.clip(&f.spare, from, edge)
	f.faceA.clip(&f.spare, to, edge.scale(-1))
	for _, at := range f.faceA.corners[:f.faceA.count] {
		beside := from.plus(edge, at.sub(from).dot(edge)/edge.dot(edge))
		p.add(beside.plus(p.Normal, radiusB), at.sub(beside).dot(p.Normal)-radiusA-radiusB, within)
	}
}
