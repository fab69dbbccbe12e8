package savefile

import "github.com/ogkernel/ogkernel/internal/world"

// Tunables says which tunable fields of a saved world play had not changed, by "Type.field".
type Tunables struct {
	// FromFiles holds those that were as a default tag, a scene or a prefab gave them.
	FromFiles map[string]EntitySet `json:"fromFiles"`
	// FromStart holds those that were as the game's start functions left them.
	FromStart map[string]EntitySet `json:"fromStart"`
	// Inputs is a digest of what those functions took from outside the game, such as the seed.
	Inputs uint64 `json:"inputs"`
	// Identities has a name, that holds in other versions of the game, for each entity there was at the start.
	Identities map[world.Entity]string `json:"identities"`
}

// EntitySet is a set of the live entities of one world, a bit each. Entity zero stands for resources.
type EntitySet []byte

func bitOf(e world.Entity) (index int, mask byte) {
	n := 2*uint64(e.Index()) + uint64(e.Partition())
	return int(n / 8), 1 << (n % 8)
}

// With returns the set with an entity added, and may change s.
func (s EntitySet) With(e world.Entity) EntitySet {
	index, mask := bitOf(e)
	if index >= len(s) {
		s = append(s, make([]byte, index+1-len(s))...)
	}
	s[index] |= mask
	return s
}

// Has reports whether an entity is in the set.
func (s EntitySet) Has(e world.Entity) bool {
	index, mask := bitOf(e)
	return index < len(s) && s[index]&mask != 0
}
