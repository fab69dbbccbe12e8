package launcher

import (
	"context"

	"github.com/ogkernel/ogkernel/internal/contract"
	"github.com/ogkernel/ogkernel/internal/span"
	"github.com/ogkernel/ogkernel/internal/wire"
)

// kernelService is the Kernel service of plugin.proto, over the kernel's link for one plugin.
type kernelService struct {
	wire.UnsafeKernelServer
	link contract.Link
}

func runStatus(s contract.Status, err error) (*wire.RunStatus, error) {
	return wire.RunStatusOf(s), err
}
func payload(data []byte, err error) (*wire.Bytes, error) { return &wire.Bytes{Data: data}, err }
func empty(err error) (*wire.Empty, error)                { return &wire.Empty{}, err }

func (k kernelService) Status(ctx context.Context, r *wire.StatusRequest) (*wire.RunStatus, error) {
	if !r.Hashes {
		return runStatus(k.link.Status(ctx))
	}
	hashed, err := k.link.Hashed(ctx)
	reply := wire.RunStatusOf(hashed.Status)
	reply.Hash, reply.NetHash = hashed.Hash, hashed.NetHash
	return reply, err
}

func (k kernelService) View(ctx context.Context, r *wire.ViewRequest) (*wire.ViewReply, error) {
	image, err := k.link.Image(ctx, contract.ImageRequest{Have: r.Have, Wait: r.Wait, JSON: r.Json})
	reply := &wire.ViewReply{Version: image.Version, Tick: image.Tick, Due: int64(image.Due), Jumps: image.Jumps}
	reply.Region = wire.RegionOf(image.Memory)
	if reply.Region == nil {
		reply.Data = image.Memory.Bytes[:image.Length]
	} else {
		reply.Length = uint64(image.Length)
	}
	return reply, err
}

func (k kernelService) Call(ctx context.Context, r *wire.CallRequest) (*wire.Bytes, error) {
	return payload(k.link.Route(ctx, r.Method, r.Params))
}

func (k kernelService) Plugins(ctx context.Context, _ *wire.Empty) (*wire.PluginList, error) {
	agreements, err := k.link.Agreements(ctx)
	return &wire.PluginList{Plugins: wire.Each(agreements, wire.PluginInfoOf)}, err
}

func (k kernelService) Logs(ctx context.Context, after *wire.Count) (*wire.LogList, error) {
	lines, err := k.link.Logs(ctx, after.Value)
	return &wire.LogList{Lines: wire.Each(lines, wire.LogLineOf)}, err
}

func (k kernelService) Asset(ctx context.Context, r *wire.Name) (*wire.Bytes, error) {
	return payload(k.link.Asset(ctx, r.Name))
}

func (k kernelService) Publish(ctx context.Context, r *wire.NamedBytes) (*wire.Empty, error) {
	return empty(k.link.Publish(ctx, r.Name, r.Data))
}

func (k kernelService) Record(ctx context.Context, batch *wire.SpanBatch) (*wire.Empty, error) {
	return empty(k.link.Record(ctx, batch.Plain().Records))
}

func (k kernelService) Print(ctx context.Context, line *wire.Name) (*wire.Empty, error) {
	return empty(k.link.Print(ctx, line.Name))
}

func (k kernelService) Quit(ctx context.Context, _ *wire.Empty) (*wire.Empty, error) {
	return empty(k.link.Quit(ctx))
}

func (k kernelService) Offer(ctx context.Context, event *wire.DeviceEvent) (*wire.Empty, error) {
	return empty(k.link.Offer(ctx, span.Time(event.Time), event.Data))
}

func (k kernelService) Edit(ctx context.Context, r *wire.NamedBytes) (*wire.Bytes, error) {
	return payload(k.link.Edit(ctx, r.Name, r.Data))
}

func (k kernelService) Post(ctx context.Context, r *wire.NamedBytes) (*wire.Empty, error) {
	return empty(k.link.Post(ctx, r.Name, r.Data))
}

func (k kernelService) Hold(ctx context.Context, r *wire.HoldRequest) (*wire.RunStatus, error) {
	tick := uint64(contract.Never)
	if r.Tick != nil {
		tick = *r.Tick
	}
	return runStatus(k.link.MoveHold(ctx, tick, r.Cursor))
}

func (k kernelService) Await(ctx context.Context, _ *wire.Empty) (*wire.RunStatus, error) {
	return runStatus(k.link.Await(ctx))
}

func (k kernelService) Pause(ctx context.Context, r *wire.Switch) (*wire.RunStatus, error) {
	return runStatus(k.link.Pause(ctx, r.On))
}

func (k kernelService) Advance(ctx context.Context, r *wire.AdvanceRequest) (*wire.RunStatus, error) {
	if r.Frame {
		return runStatus(k.link.Frame(ctx))
	}
	return runStatus(k.link.Advance(ctx, r.Ticks, r.Quiet))
}

func (k kernelService) Snapshot(ctx context.Context, r *wire.Name) (*wire.SnapshotInfo, error) {
	info, err := k.link.Snapshot(ctx, r.Name)
	return &wire.SnapshotInfo{Tick: info.Tick, Hash: info.Hash, Bytes: uint64(info.Bytes)}, err
}

func (k kernelService) Restore(ctx context.Context, r *wire.Name) (*wire.RunStatus, error) {
	return runStatus(k.link.Restore(ctx, r.Name))
}

func (k kernelService) Forget(ctx context.Context, r *wire.Name) (*wire.Empty, error) {
	return empty(k.link.Forget(ctx, r.Name))
}

func (k kernelService) Seek(ctx context.Context, r *wire.SeekRequest) (*wire.RunStatus, error) {
	return runStatus(k.link.Seek(ctx, r.Tick, r.EveryTick))
}

func (k kernelService) Reload(ctx context.Context, _ *wire.Empty) (*wire.Bytes, error) {
	return payload(k.link.Reload(ctx))
}

func (k kernelService) Swap(ctx context.Context, r *wire.SwapRequest) (*wire.Empty, error) {
	return empty(k.link.Swap(ctx, r.Slot, r.Command, r.Args...))
}

func (k kernelService) Replay(ctx context.Context, _ *wire.Empty) (*wire.Bytes, error) {
	return payload(k.link.Replay(ctx))
}

func (k kernelService) Edits(ctx context.Context, from *wire.Count) (*wire.EditList, error) {
	edits, err := k.link.Edits(ctx, from.Value)
	return &wire.EditList{Edits: wire.Each(edits, wire.JournalEditOf)}, err
}

func (k kernelService) SharedSnapshot(ctx context.Context, tick *wire.Count) (*wire.Bytes, error) {
	return payload(k.link.SharedSnapshot(ctx, tick.Value))
}
