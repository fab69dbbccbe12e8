package server

import (
	"context"
	"errors"
	"path"
	"sync"

	"google.golang.org/grpc"
	"google.golang.org/protobuf/proto"

	"github.com/ogkernel/ogkernel/internal/wire"
)

// connection is a client connection to the Kernel service, carried by the Link stream.
type connection struct {
	open   chan struct{} // closed once stream is set
	stream wire.Plugin_LinkServer

	sending sync.Mutex
	mu      sync.Mutex
	lastID  uint64
	waiting map[uint64]chan *wire.LinkReply
}

func newConnection() *connection {
	return &connection{open: make(chan struct{}), waiting: map[uint64]chan *wire.LinkReply{}}
}

// serve hands replies to their callers until the stream ends.
func (c *connection) serve(stream wire.Plugin_LinkServer) {
	c.stream = stream
	close(c.open)
	for {
		reply, err := stream.Recv()
		if err != nil {
			return
		}
		if caller := c.forget(reply.Id); caller != nil {
			caller <- reply
		}
	}
}

// Invoke implements [grpc.ClientConnInterface].
func (c *connection) Invoke(ctx context.Context, method string, request, result any, _ ...grpc.CallOption) error {
	message, err := proto.Marshal(request.(proto.Message))
	if err := errors.Join(err, ctx.Err()); err != nil {
		return err
	}
	replies := make(chan *wire.LinkReply, 1)
	c.mu.Lock()
	c.lastID++
	id := c.lastID
	c.waiting[id] = replies
	c.mu.Unlock()

	if err := c.send(&wire.LinkRequest{Id: id, Method: path.Base(method), Message: message}); err != nil {
		c.forget(id)
		return err
	}
	select {
	case reply := <-replies:
		if len(reply.Faults) > 0 {
			return wire.ErrorOf(reply.Faults)
		}
		return proto.Unmarshal(reply.Message, result.(proto.Message))
	case <-ctx.Done():
		c.forget(id)
		_ = c.send(&wire.LinkRequest{Id: id, Cancel: true})
		return ctx.Err()
	}
}

// NewStream implements [grpc.ClientConnInterface]; the Kernel service has no streams.
func (*connection) NewStream(context.Context, *grpc.StreamDesc, string, ...grpc.CallOption) (grpc.ClientStream, error) {
	return nil, errors.ErrUnsupported
}

func (c *connection) send(r *wire.LinkRequest) error {
	<-c.open
	c.sending.Lock()
	defer c.sending.Unlock()
	return c.stream.Send(r)
}

func (c *connection) forget(id uint64) chan *wire.LinkReply {
	c.mu.Lock()
	defer c.mu.Unlock()
	caller := c.waiting[id]
	delete(c.waiting, id)
	return caller
}
