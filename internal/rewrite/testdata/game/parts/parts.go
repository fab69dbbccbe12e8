// Package parts holds components and makes them, in another package than the one that spawns them.
package parts

// Health has a field with a default, and one without.
type Health struct {
	HP    int32 `og:"default=100"`
	Armor int32
}

// Wounded returns a Health with the given points.
func Wounded(hp int32) Health { return Health{HP: hp} }

// Fresh returns a Health that leaves its points out.
func Fresh() (Health, bool) { return Health{Armor: 1}, true }
