package host

import (
	"context"
	"slices"
	"sync"

	"google.golang.org/grpc"
	"google.golang.org/protobuf/proto"

	"github.com/ogkernel/ogkernel/internal/wire"
	"github.com/ogkernel/ogkernel/plugins/fault"
)

// MaxCalls is how many calls to the kernel one plugin may have in flight.
const MaxCalls = 256

// Connect opens the plugin's link, and answers its calls with kernel until the
// process ends. The channel is closed once the last call has returned.
func (p *Process) Connect(kernel wire.KernelServer) (closed <-chan struct{}) {
	ctx, cancel := context.WithCancel(context.Background())
	stream, err := p.Link(ctx)
	l, done := &link{process: p, kernel: kernel, stream: stream, calls: map[uint64]context.CancelFunc{}}, make(chan struct{})
	go func() {
		defer close(done)
		for err == nil {
			err = l.receive(ctx)
		}
		cancel()
		if p.child == nil {
			p.finish()
		}
		<-p.done
		_ = p.conn.Close()
		l.running.Wait()
	}()
	return done
}

// needs says which roles may make the calls that not every plugin may.
var needs = func() map[string][]wire.Role {
	control, pace, input := wire.Role_ROLE_CONTROL, wire.Role_ROLE_PACE, wire.Role_ROLE_INPUT
	roles := map[string][]wire.Role{"Offer": {input}, "Pause": {control, input}, "Edit": {control, pace}, "Replay": {control, pace}, "SharedSnapshot": {pace}}
	for _, method := range []string{"Hold", "Await", "Advance", "Snapshot", "Restore", "Forget", "Seek", "Reload", "Swap", "Edits"} {
		roles[method] = []wire.Role{control}
	}
	return roles
}()

type link struct {
	process *Process
	kernel  wire.KernelServer
	stream  wire.Plugin_LinkClient
	running sync.WaitGroup
	sending sync.Mutex

	mu    sync.Mutex
	calls map[uint64]context.CancelFunc
}

func (l *link) receive(ctx context.Context) error {
	request, err := l.stream.Recv()
	if err != nil {
		return err
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	switch cancel := l.calls[request.Id]; {
	case request.Cancel:
		if cancel != nil {
			cancel()
		}
	case cancel != nil || len(l.calls) >= MaxCalls:
		l.reply(request.Id, nil, fault.New("link-busy", "call %d repeats an id, or more than %d calls are in flight", request.Id, MaxCalls))
	default:
		ctx, cancel := context.WithCancel(ctx)
		l.calls[request.Id] = cancel
		l.running.Go(func() {
			message, err := l.call(ctx, request)
			l.mu.Lock()
			delete(l.calls, request.Id)
			l.mu.Unlock()
			cancel()
			l.reply(request.Id, message, err)
		})
	}
	return nil
}

func (l *link) call(ctx context.Context, request *wire.LinkRequest) ([]byte, error) {
	methods := wire.Kernel_ServiceDesc.Methods
	i := slices.IndexFunc(methods, func(m grpc.MethodDesc) bool { return m.MethodName == request.Method })
	if i < 0 {
		return nil, fault.New("link-unknown-method", "the Kernel service has no method %q", request.Method)
	}
	if roles := needs[request.Method]; roles != nil && !slices.ContainsFunc(roles, l.process.Plays) {
		return nil, fault.New("plugin-role", "%s needs the role %v", request.Method, roles[0]).Fix("name the role in the plugin's description")
	}
	result, err := methods[i].Handler(l.kernel, ctx, func(m any) error { return proto.Unmarshal(request.Message, m.(proto.Message)) }, nil)
	if err != nil {
		return nil, err
	}
	return proto.Marshal(result.(proto.Message))
}

func (l *link) reply(id uint64, message []byte, err error) {
	l.sending.Lock()
	defer l.sending.Unlock()
	_ = l.stream.Send(&wire.LinkReply{Id: id, Message: message, Faults: wire.FaultsOf(err)}) // a broken stream ends Recv too
}
