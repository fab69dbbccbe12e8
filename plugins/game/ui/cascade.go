package ui

import (
	"cmp"
	"strings"

	"github.com/ogkernel/ogkernel/plugins/fault"
)

type styleKey struct {
	styles, classes string
	state           flags
}

// styleOf resolves a style the first time that it is wanted.
func (f *Frame) styleOf(styles, classes string, state flags) *style {
	if s, ok := f.styles[styleKey{styles, classes, state & styleFlags}]; ok {
		return s
	}
	s, unknown := f.theme.resolve(styles, classes, state)
	for _, class := range unknown {
		f.warnOnce(fault.New("ui-unknown-class", "the theme has no class %q", class).Fix("add a [%s] table to it", class))
	}
	s.scale(f.scale)
	f.styles[styleKey{styles, strings.Clone(classes), state & styleFlags}] = s
	return s
}

// resolveStyles gives each node its style and what it inherits. The parts of a
// widget are styled in the widget's state.
func (f *Frame) resolveStyles() {
	for i := range f.nodes {
		n := &f.nodes[i]
		parent, state := &f.nodes[n.parent], n.flags
		if n.kind == kindPart {
			state |= f.nodes[n.owner].flags
		}
		s := f.styleOf(n.styles, n.classes, state)
		n.style = s
		n.text.Font = cmp.Or(s.Font, parent.text.Font)
		n.text.Size = cmp.Or(s.FontSize, parent.text.Size)
		n.text.LineHeight = cmp.Or(s.LineHeight, parent.text.LineHeight)
		n.textAlign = cmp.Or(s.TextAlign, parent.textAlign)
		n.color = cmp.Or(s.Color.Color, parent.color)
		n.textShadow = cmp.Or(s.TextShadow.Color, parent.textShadow)
		if n.opacity = s.Opacity * (1 - n.fade); i > 0 {
			n.opacity *= parent.opacity
		}

		// What a widget sets itself comes first, then Size, then the theme.
		for axis, size := range [2]float32{n.modifiers.size.X, n.modifiers.size.Y} {
			given := length{}
			if size > 0 {
				given = length{min(size, maxLength) * f.scale, pixels}
			}
			n.length[axis] = cmp.Or(n.length[axis], given, [2]length{s.Width, s.Height}[axis])
		}
		n.anchor = cmp.Or(n.anchor, s.Anchor, anchor{set: n.overlay})
	}
}
