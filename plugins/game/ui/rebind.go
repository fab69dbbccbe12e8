package ui

import (
	"math/bits"
	"slices"

	"github.com/ogkernel/ogkernel/plugins/game"
	"github.com/ogkernel/ogkernel/plugins/game/internal/controls"
	"github.com/ogkernel/ogkernel/plugins/geom"
	"github.com/ogkernel/ogkernel/plugins/input"
)

// Rebind shows the key or the pad button of a button action. Once pressed, it binds
// the next of either in place of the action's first of that sort, and reports that it
// did; Escape or Start cancels. Whatever had the new one gets the old one.
func (f *Frame) Rebind(id, text string, action game.Action) bool {
	return f.RebindToward(id, text, action, geom.V2(1, 0))
}

// RebindToward is [Frame.Rebind] for one direction of an axis or a vector, such
// as (-1, 0) for left.
func (f *Frame) RebindToward(id, text string, action game.Action, toward geom.Vec2) bool {
	bindings := action.Bindings(f.tick)
	find := func(source controls.Source) int {
		return slices.IndexFunc(bindings, func(b game.Binding) bool { return b.Source == source && b.Weight == toward })
	}
	i := find(controls.FromKey)
	if onPad := find(controls.FromPadButton); onPad >= 0 && f.devices.UsingPad {
		i = onPad
	}
	from := len(f.scratch)
	f.scratch, _ = controls.AppendBindings(f.scratch, f.devices, bindings[max(i, 0):i+1])
	event, ok := f.capture(id, text, f.since(from))
	if !ok {
		return false
	}
	chosen := game.Binding{Source: controls.FromKey, Code: uint8(event.Key), Weight: toward}
	if event.Kind == input.KindGamepad {
		chosen.Source = controls.FromPadButton
		chosen.Code = uint8(bits.TrailingZeros32(uint32(event.Buttons)))
	}
	i = find(chosen.Source)
	if i < 0 {
		action.Rebind(f.tick, append(slices.Clone(bindings), chosen))
		return true
	}
	old := bindings[i].Code
	for _, other := range f.game.Actions() {
		swapped := slices.Clone(other.Bindings(f.tick))
		for j := range swapped {
			switch b := &swapped[j]; {
			case other.Name() == action.Name() && j == i:
				b.Code = chosen.Code
			case b.Source == chosen.Source && b.Code == chosen.Code:
				b.Code = old
			}
		}
		if !slices.Equal(swapped, other.Bindings(f.tick)) {
			other.Rebind(f.tick, swapped)
		}
	}
	return true
}
