package run

import (
	"context"

	"github.com/ogkernel/ogkernel/internal/wire"
	"github.com/ogkernel/ogkernel/kernel/internal/effects"
	"github.com/ogkernel/ogkernel/kernel/internal/supervisor"
	"github.com/ogkernel/ogkernel/kernel/internal/views"
	"github.com/ogkernel/ogkernel/plugins"
	"github.com/ogkernel/ogkernel/plugins/fault"
)

// service is the Kernel service of plugin.proto, for one process. The link has
// already checked that the process plays a role that may make the call.
type service struct {
	wire.UnsafeKernelServer
	slot     *slot
	instance *supervisor.Instance
	stream   *effects.Stream
	views    *views.Buffers
}

func (s *service) Status(ctx context.Context, r *wire.StatusRequest) (*wire.RunStatus, error) {
	return s.slot.run.loop.Status(ctx, r.Hashes)
}

func (s *service) View(ctx context.Context, r *wire.ViewRequest) (*wire.ViewReply, error) {
	return s.slot.run.frames.view(ctx, s, r)
}

func (s *service) Call(ctx context.Context, r *wire.CallRequest) (*wire.Bytes, error) {
	return s.slot.run.route(ctx, s.slot, r)
}

func (s *service) Plugins(context.Context, *wire.Empty) (*wire.PluginList, error) {
	return &wire.PluginList{Plugins: s.slot.run.plugins()}, nil
}

func (s *service) Logs(_ context.Context, after *wire.Count) (*wire.LogList, error) {
	return &wire.LogList{Lines: s.slot.run.log.After(after.Value)}, nil
}

func (s *service) Asset(_ context.Context, r *wire.Name) (*wire.Bytes, error) {
	data, err := s.slot.run.asset(r.Name)
	return &wire.Bytes{Data: data}, err
}

func (s *service) Publish(_ context.Context, r *wire.NamedBytes) (*wire.Empty, error) {
	return &wire.Empty{}, s.slot.run.publish(r.Name, r.Data)
}

func (s *service) Record(_ context.Context, batch *wire.SpanBatch) (*wire.Empty, error) {
	s.slot.run.tracer.record(batch.Spans, s.slot.track)
	return &wire.Empty{}, nil
}

func (s *service) Print(_ context.Context, line *wire.Name) (*wire.Empty, error) {
	s.slot.run.print(line.Name)
	return &wire.Empty{}, nil
}

func (s *service) Quit(ctx context.Context, _ *wire.Empty) (*wire.Empty, error) {
	return s.slot.run.loop.End(ctx, nil)
}

func (s *service) Offer(ctx context.Context, e *wire.DeviceEvent) (*wire.Empty, error) {
	if !s.slot.run.manifest.Live() {
		return &wire.Empty{}, nil
	}
	return s.slot.run.loop.Offer(ctx, e)
}

func (s *service) Edit(ctx context.Context, r *wire.NamedBytes) (*wire.Bytes, error) {
	defer s.stream.Flush(ctx, false)
	return s.slot.run.loop.Edit(ctx, r.Name, r.Data)
}

func (s *service) Hold(ctx context.Context, r *wire.HoldRequest) (*wire.RunStatus, error) {
	defer s.stream.Flush(ctx, false)
	return s.slot.member.Hold(ctx, r)
}

func (s *service) Await(ctx context.Context, _ *wire.Empty) (*wire.RunStatus, error) {
	defer s.stream.Flush(ctx, false)
	return s.slot.member.Await(ctx)
}

func (s *service) Pause(ctx context.Context, r *wire.Switch) (*wire.RunStatus, error) {
	return s.slot.run.loop.Pause(ctx, r.On)
}

func (s *service) Advance(ctx context.Context, r *wire.AdvanceRequest) (*wire.RunStatus, error) {
	defer s.stream.Flush(ctx, false)
	return s.slot.member.Advance(ctx, r)
}

func (s *service) Snapshot(ctx context.Context, r *wire.Name) (*wire.SnapshotInfo, error) {
	return s.slot.run.loop.Snapshot(ctx, r.Name)
}

func (s *service) Restore(ctx context.Context, r *wire.Name) (*wire.RunStatus, error) {
	defer s.slot.run.settle(ctx)
	return s.slot.run.loop.Restore(ctx, r.Name)
}

func (s *service) Forget(ctx context.Context, r *wire.Name) (*wire.Empty, error) {
	return s.slot.run.loop.Forget(ctx, r.Name)
}

func (s *service) Seek(ctx context.Context, r *wire.SeekRequest) (*wire.RunStatus, error) {
	defer s.slot.run.settle(ctx)
	return s.slot.run.loop.Seek(ctx, r)
}

func (s *service) Reload(ctx context.Context, _ *wire.Empty) (*wire.Bytes, error) {
	report, err := s.slot.run.reload(context.WithoutCancel(ctx), nil)
	return &wire.Bytes{Data: report}, err
}

func (s *service) Swap(ctx context.Context, r *wire.SwapRequest) (*wire.Empty, error) {
	var names []string
	for _, other := range s.slot.run.slots[1:] {
		if other == s.slot {
			continue
		} else if other.Name == r.Slot {
			return &wire.Empty{}, other.Swap(ctx, r.Command, r.Args)
		}
		names = append(names, other.Name)
	}
	return nil, fault.New(plugins.CodeRefused, "slot %q cannot be swapped", r.Slot).Fix("%s", fault.Suggest(r.Slot, names))
}

func (s *service) Replay(ctx context.Context, _ *wire.Empty) (*wire.Bytes, error) {
	file, err := s.slot.run.encodeReplay(ctx)
	return &wire.Bytes{Data: file}, err
}

func (s *service) Edits(ctx context.Context, from *wire.Count) (*wire.EditList, error) {
	return s.slot.run.loop.Edits(ctx, from.Value)
}

func (s *service) SharedSnapshot(ctx context.Context, tick *wire.Count) (*wire.Bytes, error) {
	return s.slot.run.loop.SharedSnapshot(ctx, tick.Value)
}

// settle lets every presenter see a jump before its cause returns, and the world is edited.
func (r *Run) settle(ctx context.Context) {
	for _, stream := range r.loop.Streams() {
		if stream.Behind() {
			stream.Flush(ctx, false)
		}
	}
}
