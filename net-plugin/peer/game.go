package peer

import (
	"context"
	"encoding/json"
	"reflect"

	"github.com/ogkernel/ogkernel/internal/online"
	"github.com/ogkernel/ogkernel/plugins"
)

// gameNotifier passes news to the game, through the journal.
type gameNotifier struct {
	kernel     *plugins.Kernel
	lastStatus online.Status
	offline    string // why
}

func (g *gameNotifier) notify(ctx context.Context, n update) {
	if !reflect.DeepEqual(n.status, g.lastStatus) {
		g.lastStatus = n.status
		edit(ctx, g.kernel, online.EditStatus, n.status)
	}
	for _, m := range n.messages {
		edit(ctx, g.kernel, online.EditMessage, m)
	}
}

// edit offers the game a value. One without the room module refuses it, and
// plays online all the same.
func edit[T online.Status | online.Message | online.Desync](
	ctx context.Context, k *plugins.Kernel, name string, value T,
) {
	data, err := json.Marshal(value)
	if err == nil {
		_, err = k.Edit(ctx, name, data)
	}
	if err != nil {
		k.Log.Debug("the game did not take an edit", "edit", name, "error", err)
	}
}
