package presenter

import (
	"github.com/ogkernel/ogkernel/internal/drawn"
	"github.com/ogkernel/ogkernel/internal/world"
	"github.com/ogkernel/ogkernel/plugins"
	"github.com/ogkernel/ogkernel/plugins/scene"
)

// smoothed returns a view in which the entities that a rollback has moved are still on their way.
func smoothed(view plugins.View) plugins.View {
	corrections := world.Reader[drawn.Corrections](view.View).Resource()
	if corrections == nil || corrections.Entities.Len() == 0 {
		return view
	}
	all := corrections.Entities.Items(view.View)
	view.View = view.Clone()
	transforms := world.Reader[scene.Transform](view.View)
	for _, c := range all {
		if at := transforms.Get(c.Entity); at != nil {
			c.Apply(&at.Position, &at.Rotation)
		}
	}
	return view
}
