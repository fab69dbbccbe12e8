package navigation

import (
	"cmp"
	"slices"

	"github.com/ogkernel/ogkernel/plugins/game/internal/dynamics"
	"github.com/ogkernel/ogkernel/plugins/geom"
)

// Changes compares the things that a ground is made from with those of the last time, to find the areas that must be
// made again.
type Changes struct {
	known, next []thing
	gone, come  []thing
	areas       []geom.Rect
}

type thing struct {
	digest dynamics.Digest
	bounds geom.Rect
}

// Add notes a thing, by a digest of all that matters about it and a box round all that it affects.
func (c *Changes) Add(digest dynamics.Digest, bounds geom.Rect) {
	digest = digest.Floats(bounds.Min.X, bounds.Min.Y, bounds.Max.X, bounds.Max.Y)
	c.next = append(c.next, thing{digest, bounds})
}

// Settle ends a round of Add. It returns the boxes of the things that have come or gone, and a digest of all that are.
func (c *Changes) Settle() (areas []geom.Rect, all dynamics.Digest) {
	for _, thing := range c.next {
		all += thing.digest
	}
	before, after := trimShared(c.known, c.next)
	c.gone, c.come = append(c.gone[:0], before...), append(c.come[:0], after...)
	c.known, c.next, c.areas = c.next, c.known[:0], c.areas[:0]

	byDigest := func(a, b thing) int { return cmp.Compare(a.digest, b.digest) }
	slices.SortFunc(c.gone, byDigest)
	slices.SortFunc(c.come, byDigest)
	for gone, come := c.gone, c.come; len(gone)+len(come) > 0; {
		switch {
		case len(come) == 0 || len(gone) > 0 && gone[0].digest < come[0].digest:
			c.areas, gone = append(c.areas, gone[0].bounds), gone[1:]
		case len(gone) == 0 || come[0].digest < gone[0].digest:
			c.areas, come = append(c.areas, come[0].bounds), come[1:]
		default:
			gone, come = gone[1:], come[1:]
		}
	}
	return c.areas, all
}

// trimShared drops what two lists begin and end with alike, which is nearly always everything.
func trimShared(a, b []thing) (_, _ []thing) {
	for len(a) > 0 && len(b) > 0 && a[0].digest == b[0].digest {
		a, b = a[1:], b[1:]
	}
	for len(a) > 0 && len(b) > 0 && a[len(a)-1].digest == b[len(b)-1].digest {
		a, b = a[:len(a)-1], b[:len(b)-1]
	}
	return a, b
}
