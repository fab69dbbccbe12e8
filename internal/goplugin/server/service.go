package server

import (
	"context"
	"errors"
	"os"

	"github.com/hashicorp/go-hclog"

	"github.com/ogkernel/ogkernel/internal/contract"
	"github.com/ogkernel/ogkernel/internal/endpoint"
	"github.com/ogkernel/ogkernel/internal/profile"
	"github.com/ogkernel/ogkernel/internal/shm"
	"github.com/ogkernel/ogkernel/internal/wire"
)

// service is the Plugin service of plugin.proto, over an endpoint.
type service struct {
	wire.UnsafePluginServer
	endpoint   *endpoint.Endpoint
	connection *connection

	stdout, stderr *os.File
	stopProfile    func() error
}

func newService(p contract.Plugin) *service {
	log := hclog.New(&hclog.LoggerOptions{Level: hclog.Debug, JSONFormat: true, DisableTime: true})
	return &service{
		endpoint:    endpoint.New(p, endpoint.Options{Log: log}),
		connection:  newConnection(),
		stdout:      os.Stdout,
		stderr:      os.Stderr,
		stopProfile: func() error { return nil },
	}
}

func (s *service) Describe(context.Context, *wire.Empty) (*wire.Description, error) {
	// go-plugin has swapped these for pipes that lose a dying plugin's last words.
	os.Stdout, os.Stderr = s.stdout, s.stderr
	description := s.endpoint.Description()
	description.SharedMemory = true
	return wire.DescriptionOf(description), nil
}

func (s *service) Link(stream wire.Plugin_LinkServer) error {
	s.connection.serve(stream)
	os.Exit(0) // the kernel is done with us, or dead
	return nil
}

func (s *service) Start(ctx context.Context, request *wire.StartRequest) (*wire.Started, error) {
	started, err := s.start(ctx, request)
	return wire.StartedOf(started), wire.ToStatus(err)
}

func (s *service) start(ctx context.Context, request *wire.StartRequest) (contract.Started, error) {
	spans, spansErr := mapRegion(request.Spans)
	world, worldErr := mapRegion(request.World)
	mailbox, mailboxErr := mapRegion(request.Mailbox)
	if err := errors.Join(spansErr, worldErr, mailboxErr); err != nil {
		return contract.Started{}, err
	}
	if request.Profile != "" {
		stop, err := profile.Start(request.Profile)
		if err != nil {
			return contract.Started{}, err
		}
		s.stopProfile = stop
	}
	start := request.Plain()
	start.Spans.Bytes, start.World.Bytes = spans.Bytes, world.Bytes
	started, err := s.endpoint.Start(ctx, start, &link{client: wire.NewKernelClient(s.connection)})
	if err != nil || s.endpoint.Simulation() == nil {
		return started, err
	}
	return started, answerMailbox(mailbox, s.endpoint.Simulation())
}

// mapRegion maps a region for writing. One that the kernel did not give is empty.
func mapRegion(region *wire.Region) (*shm.Region, error) {
	if region == nil {
		return &shm.Region{}, nil
	}
	return shm.Open(region.Name, int(region.Size), true)
}

func (s *service) Stop(ctx context.Context, _ *wire.Empty) (*wire.Report, error) {
	report, err := s.endpoint.Stop(ctx)
	return wire.ReportOf(report), wire.ToStatus(errors.Join(err, s.stopProfile()))
}

func (s *service) Present(ctx context.Context, batch *wire.EffectBatch) (*wire.Empty, error) {
	return &wire.Empty{}, wire.ToStatus(s.endpoint.Present(ctx, batch.Plain()))
}

func (s *service) Pace(ctx context.Context, progress *wire.Progress) (*wire.Plan, error) {
	plan, err := s.endpoint.Pace(ctx, progress.Plain())
	return wire.PlanOf(plan), wire.ToStatus(err)
}

func (s *service) Observe(ctx context.Context, batch *wire.SpanBatch) (*wire.Empty, error) {
	return &wire.Empty{}, wire.ToStatus(s.endpoint.Observe(ctx, batch.Plain()))
}

func (s *service) Serve(ctx context.Context, call *wire.CallRequest) (*wire.Bytes, error) {
	answer, err := s.endpoint.Serve(ctx, call.Method, call.Params)
	return &wire.Bytes{Data: answer}, wire.ToStatus(err)
}
