package plugins

import (
	"context"
	"errors"
	"path"
	"sync"

	"google.golang.org/grpc"
	"google.golang.org/protobuf/proto"

	"github.com/ogkernel/ogkernel/internal/wire"
)

// link is a client connection to the Kernel service, carried by the Link stream.
type link struct {
	open   chan struct{} // closed once stream is set
	stream wire.Plugin_LinkServer

	sending sync.Mutex
	mu      sync.Mutex
	lastID  uint64
	waiting map[uint64]chan *wire.LinkReply
}

func newLink() *link {
	return &link{open: make(chan struct{}), waiting: map[uint64]chan *wire.LinkReply{}}
}

// serve hands replies to their callers until the stream ends.
func (l *link) serve(stream wire.Plugin_LinkServer) {
	l.stream = stream
	close(l.open)
	for {
		reply, err := stream.Recv()
		if err != nil {
			return
		}
		if caller := l.forget(reply.Id); caller != nil {
			caller <- reply
		}
	}
}

// Invoke implements [grpc.ClientConnInterface].
func (l *link) Invoke(ctx context.Context, method string, request, result any, _ ...grpc.CallOption) error {
	message, err := proto.Marshal(request.(proto.Message))
	if err = errors.Join(err, ctx.Err()); err != nil {
		return err
	}
	replies := make(chan *wire.LinkReply, 1)
	l.mu.Lock()
	l.lastID++
	id := l.lastID
	l.waiting[id] = replies
	l.mu.Unlock()

	if err := l.send(&wire.LinkRequest{Id: id, Method: path.Base(method), Message: message}); err != nil {
		l.forget(id)
		return err
	}
	select {
	case reply := <-replies:
		if len(reply.Faults) > 0 {
			return wire.ErrorOf(reply.Faults)
		}
		return proto.Unmarshal(reply.Message, result.(proto.Message))
	case <-ctx.Done():
		l.forget(id)
		_ = l.send(&wire.LinkRequest{Id: id, Cancel: true})
		return ctx.Err()
	}
}

// NewStream implements [grpc.ClientConnInterface]; the Kernel service has no streams.
func (*link) NewStream(context.Context, *grpc.StreamDesc, string, ...grpc.CallOption) (grpc.ClientStream, error) {
	return nil, errors.ErrUnsupported
}

func (l *link) send(r *wire.LinkRequest) error {
	<-l.open
	l.sending.Lock()
	defer l.sending.Unlock()
	return l.stream.Send(r)
}

func (l *link) forget(id uint64) chan *wire.LinkReply {
	l.mu.Lock()
	defer l.mu.Unlock()
	caller := l.waiting[id]
	delete(l.waiting, id)
	return caller
}
