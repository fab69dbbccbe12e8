package run

import (
	"context"
	"slices"
	"strings"

	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	"github.com/ogkernel/ogkernel/internal/host"
	"github.com/ogkernel/ogkernel/internal/wire"
	"github.com/ogkernel/ogkernel/kernel/internal/manifest"
	"github.com/ogkernel/ogkernel/kernel/internal/supervisor"
	"github.com/ogkernel/ogkernel/plugins"
	"github.com/ogkernel/ogkernel/plugins/fault"
)

// route sends a call to the first slot that serves it. One whose process dies
// meanwhile is asked once more, when it has been restarted.
func (r *Run) route(ctx context.Context, caller *slot, request *wire.CallRequest) (answer *wire.Bytes, err error) {
	for range 2 {
		s, i := r.server(ctx, caller, request.Method)
		switch {
		case s == nil:
			return nil, fault.New(plugins.CodeNotServed, "no plugin serves %s", strings.TrimPrefix(request.Method, plugins.ActionPrefix))
		case s.Name == manifest.GameSlot:
			return r.loop.WithGame(ctx, func(p *host.Process) (*wire.Bytes, error) { return call(ctx, s, p.Serve, request) })
		}
		s.catchUp(ctx, i)
		answer, err = call(ctx, s, i.Serve, request)
		if code := status.Code(err); ctx.Err() != nil || code != codes.Unavailable && code != codes.DeadlineExceeded && code != codes.Canceled {
			break
		}
		i.Fail(err)
		select {
		case <-i.Done():
		case <-ctx.Done():
		}
	}
	return answer, err
}

// server finds the process that serves a method. A plugin may add or drop methods
// as it starts, so those that claim it, and then all others, are waited for.
func (r *Run) server(ctx context.Context, caller *slot, method string) (*slot, *supervisor.Instance) {
	claimed := slices.DeleteFunc(slices.Clone(r.slots), func(s *slot) bool { return !s.Serves(method) })
	for _, s := range slices.Concat(claimed, r.slots) {
		if s == caller && s.Info().State != supervisor.Running {
			continue
		}
		// Plugins that the loop waits for may be waiting for this very call.
		if roles := s.Info().Description.Roles; !s.Serves(method) && (!slices.Contains(roles, wire.Role_ROLE_SERVE) ||
			slices.Contains(roles, wire.Role_ROLE_CONTROL) || slices.Contains(roles, wire.Role_ROLE_PACE)) {
			continue
		}
		if i := s.Await(ctx); i != nil && s.Serves(method) {
			return s, i
		}
	}
	return nil, nil
}
