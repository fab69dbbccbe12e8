package ui

import (
	"cmp"
	"strings"

	"github.com/ogkernel/ogkernel/plugins/fault"
	"github.com/ogkernel/ogkernel/plugins/geom"
)

type styleKey struct {
	styles, classes string
	state           flags
}

// styleCache holds a theme's styles, in surface pixels.
type styleCache struct {
	*context
	theme    *theme
	resolved map[styleKey]*style
	colors   map[string]geom.Color // that markup has named
}

// use sets the theme, and with it the scale.
func (sc *styleCache) use(t *theme) {
	scale := float32(1)
	if t.height > 0 {
		scale = sc.surface.Y / t.height
	}
	if t != sc.theme || scale != sc.scale {
		clear(sc.resolved)
		clear(sc.colors)
	}
	sc.theme = t
	sc.scale = scale
}

// styleOf resolves a style the first time that it is wanted.
func (sc *styleCache) styleOf(styles, classes string, state flags) *style {
	if s, ok := sc.resolved[styleKey{styles, classes, state & styleFlags}]; ok {
		return s
	}
	s, unknown := sc.theme.resolve(styles, classes, state)
	for _, class := range unknown {
		sc.warn(fault.New("ui-unknown-class", "the theme has no class %q", class).
			Fix("add a [%s] table to it", class))
	}
	s.scale(sc.scale)
	sc.resolved[styleKey{styles, strings.Clone(classes), state & styleFlags}] = s
	return s
}

// maxColors bounds the cache of colours.
const maxColors = 1024

// colorNamed returns one of the theme's colours, or the one that "#rrggbb" spells.
func (sc *styleCache) colorNamed(name string) (geom.Color, error) {
	if c, known := sc.colors[name]; known {
		return c, nil
	}
	c, err := geom.ParseColor(cmp.Or(sc.theme.colors[name], name))
	if err != nil {
		return c, badMarkup("no colour is named %q", name).Fix(`write "#rrggbb", or add it to the theme's [colors]`)
	}
	if len(sc.colors) == maxColors {
		clear(sc.colors)
	}
	sc.colors[strings.Clone(name)] = c
	return c, nil
}

// resolveStyles gives each node its style and what it inherits. The parts of a
// widget are styled in the widget's state.
func (sc *styleCache) resolveStyles(nodes []node) {
	for i := range nodes {
		n := &nodes[i]
		parent := &nodes[n.parent]
		state := n.flags
		if n.kind == kindPart {
			state |= nodes[n.owner].flags
		}
		s := sc.styleOf(n.styles, n.classes, state)
		n.style = s
		n.text.Font = cmp.Or(s.Font, parent.text.Font)
		n.text.Size = cmp.Or(s.FontSize, parent.text.Size)
		n.text.LineHeight = cmp.Or(s.LineHeight, parent.text.LineHeight)
		n.textAlign = cmp.Or(s.TextAlign, parent.textAlign)
		n.color = s.Color.or(parent.color)
		n.textShadow = s.TextShadow.or(parent.textShadow)
		n.opacity = s.Opacity * (1 - n.fade)
		if i > 0 {
			n.opacity *= parent.opacity
		}

		// What a widget sets itself comes first, then Size, then the theme.
		for axis, size := range [2]float32{n.modifiers.size.X, n.modifiers.size.Y} {
			given := length{}
			if size > 0 {
				given = length{min(size, maxLength) * sc.scale, pixels}
			}
			n.length[axis] = cmp.Or(n.length[axis], given, [2]length{s.Width, s.Height}[axis])
		}
		n.anchor = cmp.Or(n.anchor, s.Anchor, anchor{set: n.overlay})
	}
}
