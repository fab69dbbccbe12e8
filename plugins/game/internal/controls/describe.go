package controls

import (
	"github.com/ogkernel/ogkernel/internal/inspect"
	"github.com/ogkernel/ogkernel/plugins/input"
)

// Describe says how each player at this machine works each action.
func (c *Actions) Describe() (all []inspect.Controls) {
	for player := range c.Players {
		for _, a := range c.Declared {
			described := inspect.Controls{Name: a.Name, Player: player, Dimensions: int(a.Kind), Free: a.Free}
			for _, b := range c.Bindings(a) {
				described.Aims = described.Aims || b.Source == FromPointer
				if b.Source == FromKey && int(b.Player) == player {
					weight := [2]float32{b.Weight.X, b.Weight.Y}
					key := inspect.BoundKey{Code: input.Key(b.Code).String(), Weight: weight}
					described.Keys = append(described.Keys, key)
				}
			}
			all = append(all, described)
		}
	}
	return all
}
