package devserver

import (
	"context"
	"crypto/rand"
	"mime"
	"net"
	"net/http"
	"path"
	"sync"
	"time"

	"github.com/coder/websocket"

	"github.com/ogkernel/ogkernel/internal/remote"
	"github.com/ogkernel/ogkernel/internal/sameuser"
	"github.com/ogkernel/ogkernel/plugins/cmd/ogtool/internal/web"
	"github.com/ogkernel/ogkernel/plugins/fault"
)

const (
	programName = "game.wasm"
	pageFolder  = "page"
)

// server serves the page to the user who started it, under a path that no other site can guess.
type server struct {
	project *project
	url     string
	http    *http.Server

	exited chan int
	failed chan string
	alive  chan struct{}

	mu       sync.Mutex
	page     *web.Page
	visit    *visit // of the page that was loaded last; nil before the first
	handover []byte // the world that the next page goes on from
}

func listen(p *project) (*server, error) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return nil, fault.New("web-port", "cannot serve the page: %w", err)
	}
	root := "/" + rand.Text() + "/"
	s := &server{
		project: p, url: "http://" + listener.Addr().String() + root,
		exited: make(chan int, 1), failed: make(chan string, 1), alive: make(chan struct{}, 1),
	}
	mux := http.NewServeMux()
	mux.HandleFunc("GET "+root+"{$}", s.serveIndex)
	mux.HandleFunc("GET "+root+pageFolder+"/{file...}", s.servePageFile)
	mux.HandleFunc("GET "+root+programName, func(w http.ResponseWriter, r *http.Request) {
		http.ServeFile(w, r, p.built().Path)
	})
	mux.HandleFunc("GET "+root+"socket/{name}", s.serveSocket)
	s.http = &http.Server{Handler: withHeaders(mux), ReadHeaderTimeout: time.Minute}
	go func() { _ = s.http.Serve(ownListener{listener}) }() // it returns only when closed
	return s, nil
}

// ownListener turns away the machine's other users, who can all reach a loopback port.
type ownListener struct{ net.Listener }

func (l ownListener) Accept() (net.Conn, error) {
	for {
		conn, err := l.Listener.Accept()
		if err != nil || sameuser.Check(conn) == nil {
			return conn, err
		}
		_ = conn.Close()
	}
}

func withHeaders(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Cache-Control", "no-store")
		w.Header().Set("Referrer-Policy", "same-origin") // the address is a secret
		next.ServeHTTP(w, r)
	})
}

// serveIndex takes up what has been saved since the page was last loaded.
func (s *server) serveIndex(w http.ResponseWriter, r *http.Request) {
	index, err := s.index(r.Context())
	if err != nil {
		http.Error(w, err.Error(), http.StatusInternalServerError)
		offer(s.failed, err.Error())
		return
	}
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	_, _ = w.Write(index) // the browser may have gone
}

func (s *server) index(ctx context.Context) ([]byte, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	p := s.project
	if s.page != nil && s.handover == nil {
		if err := p.build(ctx); err != nil {
			return nil, err
		}
	}
	page, err := web.Load(ctx, p.Game.Name, p.Web, true)
	if err != nil {
		return nil, err
	}
	config, err := p.config(s.handover)
	if err != nil {
		return nil, err
	}
	s.page, s.handover = page, nil
	return page.Index(pageFolder, config)
}

func (s *server) servePageFile(w http.ResponseWriter, r *http.Request) {
	s.mu.Lock()
	page := s.page
	s.mu.Unlock()
	name := r.PathValue("file")
	if page == nil || page.Files[name] == nil {
		http.NotFound(w, r)
		return
	}
	kind := mime.TypeByExtension(path.Ext(name))
	if path.Ext(name) == ".js" {
		kind = "text/javascript" // Windows' registry may say that it is plain text
	}
	w.Header().Set("Content-Type", kind)
	_, _ = w.Write(page.Files[name]) // the browser may have gone
}

// serveSocket answers only the page's own origin, as websocket.Accept sees to.
func (s *server) serveSocket(w http.ResponseWriter, r *http.Request) {
	conn, err := websocket.Accept(w, r, nil)
	if err != nil {
		return // Accept has answered
	}
	defer func() { _ = conn.CloseNow() }()
	conn.SetReadLimit(-1)
	name := r.PathValue("name")
	if name == "page" {
		s.begin(newVisit(s, conn)).serve()
		return
	}
	v := s.current()
	switch {
	case v == nil:
	case name == "plugin":
		v.while(func() { remote.Serve(socket{v.ctx, conn}, s.project.launch) })
	case name == "probe":
		v.relayProbe(conn)
	}
}

// begin makes a visit the one that counts. There is one run at a time, so the one before ends.
func (s *server) begin(v *visit) *visit {
	s.mu.Lock()
	earlier := s.visit
	s.visit = v
	s.mu.Unlock()
	earlier.end()
	return v
}

func (s *server) current() *visit {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.visit
}

// notify tells the page something, and reports whether there is one to hear it.
func (s *server) notify(method string, params any) bool {
	v := s.current()
	return v != nil && v.send(reply{Method: method, Params: params}) == nil
}

func (s *server) announce(c change) { s.notify("change", c) }

func (s *server) close() {
	_ = s.http.Close() // nothing is left to say
	s.current().end()
}

// offer sends a value unless the channel is full.
func offer[T any](to chan<- T, value T) {
	select {
	case to <- value:
	default:
	}
}

// socket is a [remote.Socket].
type socket struct {
	ctx  context.Context
	conn *websocket.Conn
}

func (s socket) Send(message []byte) error {
	return s.conn.Write(s.ctx, websocket.MessageBinary, message)
}

func (s socket) Receive() ([]byte, error) {
	_, message, err := s.conn.Read(s.ctx)
	return message, err
}

func (s socket) Close() { _ = s.conn.CloseNow() }
