package devices

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"

	"github.com/ogkernel/ogkernel/internal/inspect"
	"github.com/ogkernel/ogkernel/plugins/fault"
	"github.com/ogkernel/ogkernel/plugins/geom"
	"github.com/ogkernel/ogkernel/probe-plugin/internal/expect"
)

const codeMissed = "ui-missed"

// finder chooses the element that a step names, from those in sight, topmost first.
type finder func(name string, elements []inspect.UIElement) (inspect.UIElement, error)

func findInSight(name string, find finder, screen Screen) (inspect.UIElement, error) {
	elements, err := screen.UI()
	if err != nil {
		return inspect.UIElement{}, err
	}
	elements = slices.Clone(elements)
	slices.Reverse(elements)
	return find(name, elements)
}

// pointOf returns the middle of the element that find chooses or, if there is none, where the entity of that id shows.
func pointOf(name string, find finder, screen Screen) (geom.Vec2, error) {
	element, missed := findInSight(name, find, screen)
	if fault.Code(missed) != codeMissed || screen.Entities == nil {
		return geom.V2(element.X+element.Width/2, element.Y+element.Height/2), missed
	}
	entities, err := screen.Entities()
	if point, shows := entities[name]; shows {
		return point, nil
	}
	return geom.Vec2{}, cmp.Or(err, missed)
}

// withID finds the element with an id, else the topmost whose id ends in it.
func withID(id string, elements []inspect.UIElement) (inspect.UIElement, error) {
	i := expect.IndexOfID(elements, id)
	if i < 0 {
		return inspect.UIElement{}, fault.New(codeMissed, "no UI element %s is in sight", id).
			Fix("%s", fault.Suggest(id, expect.IDs(elements)))
	}
	return elements[i], nil
}

var nthMatch = regexp.MustCompile(`(?s)^(.+)@(-?\d{1,9})$`)

// showing finds the element that "[=]text[@N]" names.
func showing(pattern string, elements []inspect.UIElement) (inspect.UIElement, error) {
	n := 0
	if match := nthMatch.FindStringSubmatch(pattern); match != nil {
		pattern = match[1]
		n, _ = strconv.Atoi(match[2]) // nine digits fit
	}
	var matches []inspect.UIElement
	for _, e := range elements {
		if e.Text != "" && expect.TextPattern(pattern).Matches(e.Text) {
			matches = append(matches, e)
		}
	}
	if n < 0 {
		n += len(matches)
	}
	if n < 0 || n >= len(matches) {
		return inspect.UIElement{}, fault.New(codeMissed, "%d UI elements in sight show %q", len(matches), pattern).
			Fix("choose from %q", texts(elements))
	}
	return matches[n], nil
}

func withIDOrShowing(name string, elements []inspect.UIElement) (inspect.UIElement, error) {
	for _, find := range []finder{withID, showing} {
		if element, err := find(name, elements); err == nil {
			return element, nil
		}
	}
	return inspect.UIElement{}, fault.New(codeMissed, "no UI element in sight has the id or shows the text %q", name).
		Fix("%s", fault.Suggest(name, slices.Concat(expect.IDs(elements), texts(elements))))
}

func texts(elements []inspect.UIElement) (all []string) {
	for _, e := range elements {
		if e.Text != "" {
			all = append(all, e.Text)
		}
	}
	return all
}
