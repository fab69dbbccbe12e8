package stage

import (
	"context"
	"encoding/json"
	"errors"

	"github.com/ogkernel/ogkernel/internal/inspect"
	"github.com/ogkernel/ogkernel/plugins"
	"github.com/ogkernel/ogkernel/plugins/fault"
	"github.com/ogkernel/ogkernel/probe-plugin/internal/session"
)

// A restarter makes the game's world anew, and keeps how that last went.
type restarter struct {
	kernel *plugins.Kernel
	clock  *session.Clock
	state  *session.Editing

	revision int            // grows with each new world, and each scene that cannot be shown
	problems []*fault.Error // why the world does not show the scene
	failure  *fault.Error   // why it does without the game's own start
}

func (r *restarter) canRestart() bool { return !r.clock.Status.InRoom && !r.kernel.Settings.Replay }

// start restarts with the open scene, as some texts have it.
func (r *restarter) start(ctx context.Context, texts map[string]string) error {
	drafts := inspect.Drafts{Scene: r.state.Scene, Texts: texts}
	return r.restart(ctx, inspect.Restart{Drafts: drafts, Setup: r.state.Setup})
}

// restart makes a new world at tick 0, paused. If a scene is refused, nothing has changed.
func (r *restarter) restart(ctx context.Context, request inspect.Restart) error {
	if !r.canRestart() {
		return fault.New(plugins.CodeRefused, "a room or a replay cannot start again").Fix("run ogkernel --edit")
	}
	data, err := json.Marshal(request)
	if err != nil {
		return err
	}
	answer, err := r.kernel.Edit(ctx, inspect.EditRestart, data)
	if err != nil {
		return err
	}
	var restarted inspect.Restarted
	err = json.Unmarshal(answer, &restarted)
	r.failure = restarted.Failure
	r.problems = nil
	r.revision++
	r.state.Settled = nil
	return errors.Join(err, r.clock.Restarted(ctx))
}
