package overlay

import (
	"github.com/ogkernel/ogkernel/internal/drawn"
	"github.com/ogkernel/ogkernel/internal/render/decorate"
	"github.com/ogkernel/ogkernel/internal/render/frame"
	"github.com/ogkernel/ogkernel/internal/world"
	"github.com/ogkernel/ogkernel/plugins/asset"
	"github.com/ogkernel/ogkernel/plugins/geom"
	"github.com/ogkernel/ogkernel/plugins/scene"
)

// softEdge is the width of a wipe's or an iris's edge, as a share of the way that it travels.
const softEdge = 0.02

// transitionOwner stands in for an entity, which a decoration needs.
const transitionOwner world.Entity = 1

// Transition covers as much of the picture as a running transition has.
func (p *Painter) Transition() {
	t := world.Reader[drawn.Transition](p.src.View).Resource()
	if t == nil || t.Kind == drawn.TransitionNone {
		return
	}
	progress := t.Progress
	if p.src.Previous != nil {
		before := world.Reader[drawn.Transition](p.src.Previous).Resource()
		if before != nil && before.Progress < progress {
			progress = geom.Lerp(before.Progress, progress, p.src.Alpha)
		}
	}
	f := p.src.Frame
	cover := drawn.Cover(progress)
	surface := geom.RectXYWH(0, 0, float32(f.Surface.X), float32(f.Surface.Y))
	style := frame.Style{Kind: frame.PlainQuads}
	color := t.Color
	var hidden geom.Rect
	switch t.Kind {
	case drawn.TransitionWipe:
		hidden = p.wipe(surface, progress)
	case drawn.TransitionIris:
		p.iris(surface, cover)
	default: // a shader's is a fade where that cannot run
		color.A *= max(cover, 1.0/255)
		style.Effect = p.transitionEffect(t.Shader, cover)
	}
	if cover > 0.75 && t.Kind != drawn.TransitionWipe {
		hidden = surface
	}
	if !hidden.Empty() {
		f.Covers = append(f.Covers, hidden)
	}
	q := frame.Quad{Across: geom.V2(surface.Width(), 0), Down: geom.V2(0, surface.Height()), Color: color.Bytes()}
	p.pen.Add(0, style, transitionOwner, q)
}

func (p *Painter) shade(g scene.Gradient) {
	p.pen.Decorate(transitionOwner, decorate.Gradient(&g, p.src.Frame.Overlay.Spaces[0].Affine()))
}

// wipe covers from the left, and then uncovers from the left. It returns what is hidden.
func (p *Painter) wipe(surface geom.Rect, progress float32) (hidden geom.Rect) {
	soft := softEdge * surface.Width()
	g := scene.Gradient{Start: geom.White()}
	if progress > 1 {
		progress--
		g.Start, g.End = g.End, g.Start
	}
	edge := geom.Lerp(-soft, surface.Width(), progress)
	g.From = geom.V2(edge, 0)
	g.To = geom.V2(edge+soft, 0)
	p.shade(g)
	hidden = surface
	if g.Start.A > 0 {
		hidden.Max.X = edge + soft/2
	} else {
		hidden.Min.X = edge + soft/2
	}
	return hidden
}

// iris closes a circle on the middle.
func (p *Painter) iris(surface geom.Rect, cover float32) {
	radius := (1 - cover) * (1 + softEdge) * surface.Center().Len()
	// The colour is clamped, so one that starts far below clear stays clear until near the rim.
	start := geom.White().WithAlpha(1 - 1/softEdge)
	p.shade(scene.Gradient{
		From: surface.Center(), To: surface.Center().Add(geom.V2(radius, 0)), Start: start, End: geom.White(),
		Radial: true,
	})
}

// transitionEffect is nil without a file that has loaded.
func (p *Painter) transitionEffect(file asset.ID, cover float32) *frame.Effect {
	if file == 0 {
		return nil
	}
	defaults := p.src.Effects.Resolve(p.src, &scene.Shader{Source: file}, nil)
	if defaults == nil {
		return nil
	}
	effect := *defaults
	if i := effect.Source.Param("cover"); i >= 0 {
		effect.Values[i].X = cover
	}
	return p.src.Effects.Share(p.src, effect)
}
