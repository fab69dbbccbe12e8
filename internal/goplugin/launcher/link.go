package launcher

import (
	"context"
	"slices"
	"sync"

	"google.golang.org/grpc"
	"google.golang.org/protobuf/proto"

	"github.com/ogkernel/ogkernel/internal/wire"
	"github.com/ogkernel/ogkernel/plugins/fault"
)

// maxCalls is how many calls to the kernel one plugin may have in flight.
const maxCalls = 256

// Connect opens the plugin's link, and answers its calls with kernel until the process ends.
func (p *Process) Connect(kernel wire.KernelServer) {
	ctx, cancel := context.WithCancel(context.Background())
	stream, err := p.client.Link(ctx)
	l := &link{kernel: kernel, stream: stream, calls: map[uint64]context.CancelFunc{}}
	go func() {
		for err == nil {
			err = l.receive(ctx)
		}
		cancel()
		if p.child == nil {
			p.finish()
		}
		<-p.done
		_ = p.conn.Close()
	}()
}

// link answers the calls that come over one plugin's Link stream.
type link struct {
	kernel  wire.KernelServer
	stream  wire.Plugin_LinkClient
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
	case cancel != nil || len(l.calls) >= maxCalls:
		busy := fault.New("link-busy", "call %d repeats an id, or more than %d calls are in flight",
			request.Id, maxCalls)
		l.reply(request.Id, nil, busy)
	default:
		ctx, cancel := context.WithCancel(ctx)
		l.calls[request.Id] = cancel
		go func() {
			message, err := l.call(ctx, request)
			l.mu.Lock()
			delete(l.calls, request.Id)
			l.mu.Unlock()
			cancel()
			l.reply(request.Id, message, err)
		}()
	}
	return nil
}

func (l *link) call(ctx context.Context, request *wire.LinkRequest) ([]byte, error) {
	methods := wire.Kernel_ServiceDesc.Methods
	i := slices.IndexFunc(methods, func(m grpc.MethodDesc) bool { return m.MethodName == request.Method })
	if i < 0 {
		return nil, fault.New("link-unknown-method", "the Kernel service has no method %q", request.Method)
	}
	decode := func(message any) error { return proto.Unmarshal(request.Message, message.(proto.Message)) }
	result, err := methods[i].Handler(l.kernel, ctx, decode, nil)
	if err != nil {
		return nil, err
	}
	return proto.Marshal(result.(proto.Message))
}

func (l *link) reply(id uint64, message []byte, err error) {
	l.sending.Lock()
	defer l.sending.Unlock()
	// A broken stream ends Recv too.
	_ = l.stream.Send(&wire.LinkReply{Id: id, Message: message, Faults: wire.FaultsOf(err)})
}
