package worker

import (
	"slices"
	"strings"

	"github.com/ogkernel/ogkernel/internal/inspect"
	"github.com/ogkernel/ogkernel/probe-plugin/internal/explore/route"
)

// controls is what a game can be played with, besides its UI.
type controls struct {
	// axes holds sets of controls of which a player holds one at most: a button, or the two ways of a stick.
	axes [][]route.Control
	aims []inspect.Controls // the actions that point at the world
	// undeclared is set for a game with no actions, which may read the devices itself.
	undeclared bool
}

// commonKeys are tried on a game that declares no actions, and now and then on any.
var commonKeys = [][]route.Control{
	{"ArrowLeft", "ArrowRight"}, {"ArrowDown", "ArrowUp"}, {"KeyA", "KeyD"}, {"KeyS", "KeyW"},
	{"Space"}, {"Enter"}, {"Escape"},
}

// areOpposite reports whether two controls are the two ways of an axis.
func (c controls) areOpposite(a, b route.Control) bool {
	isTheirs := func(axis []route.Control) bool {
		return len(axis) == 2 && a != b && slices.Contains(axis, a) && slices.Contains(axis, b)
	}
	return slices.ContainsFunc(c.axes, isTheirs) || slices.ContainsFunc(commonKeys, isTheirs)
}

// freeValue is how far a wheel or a mouse is moved in a tick, in pixels.
const freeValue = "10"

// findControls prefers keys to setting actions, because a key is one step of a playtest, and menus heed it.
func findControls(p *player) (c controls, err error) {
	actions, err := ask(p, inspect.CallControls, struct{}{})
	for _, action := range actions {
		if action.Aims {
			c.aims = append(c.aims, action)
			continue
		}
		for _, axis := range axesOf(action) {
			if !slices.ContainsFunc(c.axes, func(other []route.Control) bool { return slices.Equal(axis, other) }) {
				c.axes = append(c.axes, axis)
			}
		}
	}
	if len(actions) == 0 {
		c.axes, c.undeclared = commonKeys, true
	}
	return c, err
}

func axesOf(action inspect.Controls) (axes [][]route.Control) {
	if len(action.Keys) == 0 && action.Dimensions == 2 {
		return [][]route.Control{settings(action, "-1,0", "1,0", "0,-1", "0,1", "-1,-1", "-1,1", "1,-1", "1,1")}
	}
	switch action.Dimensions {
	case 0:
		return [][]route.Control{{toward(action, "true", 0, 1)}}
	case 1:
		return [][]route.Control{{toward(action, "-1", 0, -1), toward(action, "1", 0, 1)}}
	}
	return [][]route.Control{
		{toward(action, "-1,0", 0, -1), toward(action, "1,0", 0, 1)},
		{toward(action, "0,-1", 1, -1), toward(action, "0,1", 1, 1)},
	}
}

// toward returns the first key that moves an action one way along an axis, or else the setting of a value.
func toward(action inspect.Controls, value string, axis int, sign float32) route.Control {
	for _, key := range action.Keys {
		if key.Weight[axis]*sign > 0 {
			return route.Control(key.Code)
		}
	}
	return settings(action, value)[0]
}

func settings(action inspect.Controls, values ...string) (all []route.Control) {
	for _, value := range values {
		if action.Free {
			value = strings.ReplaceAll(value, "1", freeValue)
		}
		all = append(all, route.Action(action.Name, value, action.Player))
	}
	return all
}
