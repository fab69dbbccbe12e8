package rpc

import (
	"context"
	"io"
	"net"
	"net/http"
	"strconv"
	"sync"
	"time"

	"github.com/coder/websocket"
	"github.com/ogkernel/ogkernel/plugins/fault"
	"github.com/ogkernel/ogkernel/probe-plugin/protocol"
)

// Limits on clients.
const (
	MaxFrameBytes = 8 << 20          // a larger request is answered with an error
	MaxClients    = 64               // one more is answered 503
	WriteTimeout  = 30 * time.Second // a client that reads nothing for this long is dropped
)

// Server is the probe's HTTP server: /probe, and whatever else is mounted.
type Server struct {
	mux      *http.ServeMux
	http     *http.Server
	listener net.Listener
	clients  chan struct{} // a slot for each
	calls    sync.RWMutex  // read-locked from a call's arrival until it is answered
	cancel   context.CancelFunc
}

// Listen serves /probe on a loopback port; port 0 picks one. It calls connect
// for each new client's handler.
func Listen(port int, connect func() Handler) (*Server, error) {
	listener, err := net.Listen("tcp", net.JoinHostPort("127.0.0.1", strconv.Itoa(port)))
	if err != nil {
		return nil, fault.New("probe-port", "cannot serve the probe: %w", err).
			Fix("use another --port, or 0 for a free one")
	}
	ctx, cancel := context.WithCancel(context.Background())
	s := &Server{mux: http.NewServeMux(), listener: listener, cancel: cancel}
	s.clients = make(chan struct{}, MaxClients)
	s.http = &http.Server{
		Handler:           sameUserOnly(loopbackOnly(s.mux)),
		ConnContext:       withOwnerCheck,
		ReadHeaderTimeout: 10 * time.Second,
		BaseContext:       func(net.Listener) context.Context { return ctx },
	}
	s.Mount("/probe", withoutOrigin(s.Socket(connect)))
	go func() { _ = s.http.Serve(listener) }() // returns only when closed
	return s, nil
}

// Mount serves another path. The server checks the user, and that the Host is loopback;
// what origins and tokens to accept is the handler's affair.
func (s *Server) Mount(pattern string, handler http.Handler) { s.mux.Handle(pattern, handler) }

// Port returns the port that is being served.
func (s *Server) Port() int { return s.listener.Addr().(*net.TCPAddr).Port }

// URL returns the address that clients dial.
func (s *Server) URL() string { return "ws://" + s.listener.Addr().String() + "/probe" }

// Close stops listening and drops every client, after giving the answers that
// are on their way, such as that to a quit, a moment to arrive.
func (s *Server) Close() error {
	defer time.AfterFunc(time.Second, s.cancel).Stop()
	s.calls.Lock()
	defer s.calls.Unlock()
	s.cancel()
	return s.http.Close()
}

// Socket returns a handler that upgrades a request and answers its calls. It
// refuses an Origin other than the server's own.
func (s *Server) Socket(connect func() Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		select {
		case s.clients <- struct{}{}:
			defer func() { <-s.clients }()
		default:
			http.Error(w, "the probe has too many clients; close one", http.StatusServiceUnavailable)
			return
		}
		conn, err := websocket.Accept(w, r, nil)
		if err != nil {
			return // Accept has answered
		}
		defer func() { _ = conn.CloseNow() }()
		conn.SetReadLimit(-1) // exchange has a limit that keeps the connection
		handler := connect()
		for err == nil {
			err = s.exchange(r.Context(), conn, handler)
		}
	})
}

// exchange reads one frame and writes its answer, if it has one.
func (s *Server) exchange(ctx context.Context, conn *websocket.Conn, handler Handler) error {
	kind, reader, err := conn.Reader(ctx)
	if err != nil {
		return err
	}
	frame, err := io.ReadAll(io.LimitReader(reader, MaxFrameBytes))
	if err != nil {
		return err
	}
	excess, err := io.Copy(io.Discard, reader)
	if err != nil {
		return err
	}
	s.calls.RLock()
	defer s.calls.RUnlock()
	var reply []byte
	switch {
	case kind != websocket.MessageText:
		reply = failure("", Errorf(protocol.CodeInvalidRequest, "send calls as text frames"))
	case excess > 0:
		reply = failure("", errTooLarge())
	default:
		reply = handler.answer(ctx, frame)
	}
	if reply == nil {
		return nil
	}
	ctx, cancel := context.WithTimeout(ctx, WriteTimeout)
	defer cancel()
	return conn.Write(ctx, websocket.MessageText, reply)
}

func errTooLarge() error {
	return Errorf(protocol.CodeInvalidRequest, "the frame is over the limit of %d bytes", MaxFrameBytes)
}
