package plugins

import (
	"context"
	"encoding/json"
	"errors"
	"os"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/ogkernel/ogkernel/internal/mailbox"
	"github.com/ogkernel/ogkernel/internal/shm"
	"github.com/ogkernel/ogkernel/internal/wire"
	"github.com/ogkernel/ogkernel/internal/world"
	"github.com/ogkernel/ogkernel/plugins/fault"
	"github.com/ogkernel/ogkernel/plugins/span"
)

// service turns the protocol's calls into a Plugin's.
type service struct {
	wire.UnimplementedPluginServer
	plugin Plugin
	info   Info
	link   *link

	stdout, stderr *os.File
	life           context.Context
	end            context.CancelFunc
	methods        atomic.Pointer[[]Method]
	simulating     sync.Mutex
	stopProfile    func() error
}

func newService(p Plugin) *service {
	s := &service{plugin: p, info: p.Info(), link: newLink(), stdout: os.Stdout, stderr: os.Stderr}
	s.life, s.end = context.WithCancel(context.Background())
	s.methods.Store(new([]Method))
	return s
}

func (s *service) Describe(context.Context, *wire.Empty) (*wire.Description, error) {
	// go-plugin has swapped these for pipes that lose a dying plugin's last words.
	os.Stdout, os.Stderr = s.stdout, s.stderr
	d := &wire.Description{
		Name: s.info.Name, Version: s.info.Version, Config: configKeys(s.info.Config),
		Components: s.info.Components, Effects: s.info.Effects, SharedMemory: true, Methods: s.listMethods(),
	}
	for role, plays := range map[wire.Role]bool{
		wire.Role_ROLE_SIMULATE: is[Simulator](s.plugin),
		wire.Role_ROLE_PRESENT:  is[Presenter](s.plugin),
		wire.Role_ROLE_INPUT:    slices.Contains(s.info.Roles, Input),
		wire.Role_ROLE_CONTROL:  slices.Contains(s.info.Roles, Control),
		wire.Role_ROLE_PACE:     is[Pacer](s.plugin),
		wire.Role_ROLE_OBSERVE:  is[Observer](s.plugin),
		wire.Role_ROLE_SERVE:    is[Server](s.plugin),
	} {
		if plays {
			d.Roles = append(d.Roles, role)
		}
	}
	slices.Sort(d.Roles)
	return d, nil
}

func is[R any](p Plugin) bool {
	_, ok := p.(R)
	return ok
}

func (s *service) listMethods() (list []*wire.Method) {
	server, ok := s.plugin.(Server)
	if !ok {
		return nil
	}
	methods := server.Methods()
	s.methods.Store(&methods)
	for _, m := range methods {
		list = append(list, &wire.Method{Name: m.Name, Doc: m.Doc, Usage: m.Usage})
	}
	return list
}

func (s *service) Link(stream wire.Plugin_LinkServer) error {
	s.link.serve(stream)
	os.Exit(0) // the kernel is done with us, or dead
	return nil
}

func (s *service) Start(_ context.Context, r *wire.StartRequest) (*wire.Started, error) {
	started, err := s.start(r)
	return started, wire.ToStatus(err)
}

func (s *service) start(r *wire.StartRequest) (_ *wire.Started, err error) {
	if s.info.Config != nil && len(r.Config) > 0 {
		if err := json.Unmarshal(r.Config, s.info.Config); err != nil {
			return nil, fault.New("manifest-config", "plugins.%s.config: %w", r.Slot, err)
		}
	}
	if r.Profile != "" {
		if s.stopProfile, err = span.Profile(r.Profile); err != nil {
			return nil, err
		}
	}
	k, err := newKernel(wire.NewKernelClient(s.link), r)
	if err != nil {
		return nil, err
	}
	if err := s.plugin.Start(s.life, k); err != nil {
		return nil, err
	}
	started := &wire.Started{Exact: k.exact.Load()}
	if game, ok := s.plugin.(Simulator); ok {
		attached, err := s.attach(game, r)
		if err != nil {
			return nil, err
		}
		started.Boot, started.Systems, started.Layout = attached.Boot, attached.Systems, world.Layout
	}
	started.Methods = s.listMethods()
	return started, nil
}

func (s *service) attach(game Simulator, r *wire.StartRequest) (Attached, error) {
	memory, worldErr := openRegion(r.World, true)
	region, mailboxErr := openRegion(r.Mailbox, true)
	if err := errors.Join(worldErr, mailboxErr); err != nil {
		return Attached{}, err
	}
	box, err := mailbox.Open(region)
	if err != nil {
		return Attached{}, err
	}
	sim := &simulation{game: game, busy: &s.simulating, out: Output{box: box, wanted: r.Effects}}
	attached, err := game.Attach(memory.Bytes, &sim.out)
	if err == nil {
		go sim.run()
	}
	return attached, err
}

func openRegion(r *wire.Region, writable bool) (*shm.Region, error) {
	return shm.Open(r.GetName(), int(r.GetSize()), writable)
}

func (s *service) Stop(ctx context.Context, _ *wire.Empty) (*wire.Report, error) {
	s.end()
	s.simulating.Lock() // orders a game's last tick before its report
	defer s.simulating.Unlock()
	report, err := s.plugin.Stop(ctx)
	if s.stopProfile != nil {
		err = errors.Join(err, s.stopProfile())
	}
	summary, encodeErr := json.Marshal(report.Summary)
	for i, line := range report.Lines {
		report.Lines[i] = wire.Text(line)
	}
	return &wire.Report{Summary: summary, Lines: report.Lines, Failed: report.Failed}, wire.ToStatus(errors.Join(err, encodeErr))
}

func (s *service) Present(ctx context.Context, b *wire.EffectBatch) (*wire.Empty, error) {
	return &wire.Empty{}, wire.ToStatus(s.plugin.(Presenter).Present(ctx, batchOf(b)))
}

func (s *service) Pace(ctx context.Context, p *wire.Progress) (*wire.Plan, error) {
	plan, err := s.plugin.(Pacer).Pace(ctx, progressOf(p))
	return plan.encode(), wire.ToStatus(err)
}

func (s *service) Observe(ctx context.Context, b *wire.SpanBatch) (*wire.Empty, error) {
	batch := Spans{Records: span.FromBytes(b.Records), Dropped: b.Dropped, Tracks: map[span.Track]string{}}
	for track, slot := range b.Tracks {
		batch.Tracks[span.Track(track)] = slot
	}
	return &wire.Empty{}, wire.ToStatus(s.plugin.(Observer).Observe(ctx, batch))
}

func (s *service) Serve(ctx context.Context, call *wire.CallRequest) (*wire.Bytes, error) {
	if is[Simulator](s.plugin) {
		s.simulating.Lock()
		defer s.simulating.Unlock()
	}
	for _, m := range *s.methods.Load() {
		if m.Name == call.Method {
			result, err := m.Handle(ctx, call.Params)
			return &wire.Bytes{Data: result}, wire.ToStatus(err)
		}
	}
	return nil, wire.ToStatus(fault.New(CodeNotServed, "%s does not serve %s", s.info.Name, call.Method))
}
