package members

import (
	"context"

	"github.com/ogkernel/ogkernel/internal/render"
	"github.com/ogkernel/ogkernel/probe-plugin/internal/observe"
)

// frameMembers see the frame.
type frameMembers struct{ game *observe.Game }

func (m frameMembers) table() table {
	return table{
		"capture":  define(refuses|published|concurrent, "A PNG of this tick.", m.game.Capture),
		"describe": define(0, "What the frame shows, as data.", m.describe),
		"pick":     define(published, "The entity at a point of the surface.", m.pick),
	}
}

func (m frameMembers) describe(ctx context.Context, _ none) (render.Description, error) {
	return m.game.Viewer.Describe(ctx)
}

type pickParams struct {
	X float32 `json:"x"`
	Y float32 `json:"y"`
}

func (m frameMembers) pick(ctx context.Context, p pickParams) (*render.PickResult, error) {
	return m.game.Viewer.Pick(ctx, p.X, p.Y)
}
