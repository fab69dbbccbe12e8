package launcher

import (
	"context"
	"encoding/json"
	"fmt"

	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	"github.com/ogkernel/ogkernel/internal/contract"
	"github.com/ogkernel/ogkernel/internal/wire"
)

// unwrapFaults gives a call the error that the plugin returned, or says that it did not answer.
func unwrapFaults(
	ctx context.Context, method string, request, reply any,
	conn *grpc.ClientConn, invoke grpc.UnaryInvoker, options ...grpc.CallOption,
) error {
	err := invoke(ctx, method, request, reply, conn, options...)
	switch status.Code(err) {
	case codes.Unavailable, codes.DeadlineExceeded, codes.Canceled:
		return fmt.Errorf("%w: %s", contract.ErrNoAnswer, status.Convert(err).Message())
	default:
		return wire.FromStatus(err)
	}
}

// Description implements [contract.Endpoint].
func (p *Process) Description() contract.Description { return p.description }

// Start implements [contract.Endpoint]. The link is nil if [Process.Connect] has been called already.
func (p *Process) Start(ctx context.Context, start contract.Start, link contract.Link) (contract.Started, error) {
	if link != nil {
		p.Connect(kernelService{link: link})
	}
	request := wire.StartRequestOf(start)
	if request.World != nil {
		game, err := newGame(p)
		if err != nil {
			return contract.Started{}, err
		}
		p.game = game
		request.Mailbox = wire.RegionOf(contract.Memory{Name: game.region.Name, Bytes: game.region.Bytes})
	}
	started, err := p.client.Start(ctx, request)
	if p.game != nil {
		p.game.systems = started.GetSystems()
	}
	return started.Plain(), err
}

// Game implements [contract.Endpoint].
func (p *Process) Game() contract.Game { return p.game }

// Stop implements [contract.Endpoint].
func (p *Process) Stop(ctx context.Context) (contract.Report, error) {
	report, err := p.client.Stop(ctx, &wire.Empty{})
	return report.Plain(), err
}

// Present implements [contract.Endpoint].
func (p *Process) Present(ctx context.Context, batch contract.Batch) error {
	_, err := p.client.Present(ctx, wire.EffectBatchOf(batch))
	return err
}

// Pace implements [contract.Endpoint].
func (p *Process) Pace(ctx context.Context, progress contract.Progress) (contract.Plan, error) {
	plan, err := p.client.Pace(ctx, wire.ProgressOf(progress))
	if err != nil {
		return contract.Plan{}, err
	}
	return plan.Plain(), nil
}

// Observe implements [contract.Endpoint].
func (p *Process) Observe(ctx context.Context, batch contract.Spans) error {
	_, err := p.client.Observe(ctx, wire.SpanBatchOf(batch))
	return err
}

// Serve implements [contract.Endpoint].
func (p *Process) Serve(ctx context.Context, method string, params json.RawMessage) (json.RawMessage, error) {
	answer, err := p.client.Serve(ctx, &wire.CallRequest{Method: method, Params: params})
	return answer.GetData(), err
}
