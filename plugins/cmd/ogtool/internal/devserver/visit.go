package devserver

import (
	"context"
	"fmt"
	"os"
	"regexp"
	"strings"
	"sync"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"
)

var probeLine = regexp.MustCompile(`(?m)^probe: (ws://127\.0\.0\.1:\d+/probe)$`)

// visit is one loading of the page, and so one run.
type visit struct {
	server *server
	conn   *websocket.Conn
	files  *files
	ctx    context.Context
	cancel context.CancelFunc

	working sync.RWMutex // read-locked by each plugin until its process has ended

	probeURL    string
	probeServed chan struct{} // closed once that is set
}

// request is a JSON-RPC call from the page. Its params are those of any method.
type request struct {
	ID     int
	Method string
	Params struct {
		fileRequest
		Status int
		Text   string
	}
}

// reply answers a request or, with a method, tells the page something.
type reply struct {
	ID     int         `json:"id,omitempty"`
	Result any         `json:"result"`
	Error  *replyError `json:"error,omitempty"`
	Method string      `json:"method,omitempty"`
	Params any         `json:"params,omitempty"`
}

type replyError struct {
	Code    string `json:"code"` // as Node names it, which is what the page's Go expects
	Message string `json:"message"`
}

func newVisit(s *server, conn *websocket.Conn) *visit {
	v := &visit{server: s, conn: conn, files: newFiles(s.project.manifest), probeServed: make(chan struct{})}
	v.ctx, v.cancel = context.WithCancel(context.Background())
	return v
}

// serve answers the page's requests, in order, until it goes.
func (v *visit) serve() {
	defer v.cancel()
	defer v.files.closeAll()
	for {
		var r request
		if wsjson.Read(v.ctx, v.conn, &r) != nil {
			return
		}
		offer(v.server.alive, struct{}{})
		if r.Method == "build" { // meanwhile the game goes on, and may read and print
			go func() { v.answer(r.ID, nil, v.server.project.build(v.ctx)) }()
			continue
		}
		result, err := v.handle(r)
		v.answer(r.ID, result, err)
	}
}

func (v *visit) handle(r request) (result any, err error) {
	s := v.server
	if operation, ok := strings.CutPrefix(r.Method, "file."); ok {
		return v.files.do(operation, r.Params.fileRequest)
	}
	switch r.Method {
	case "alive":
	case "print":
		err = v.print(r.Params.FD, r.Params.Data)
	case "exit":
		offer(s.exited, r.Params.Status)
	case "fail":
		offer(s.failed, r.Params.Text)
	case "handover":
		s.mu.Lock()
		defer s.mu.Unlock()
		s.handover = r.Params.Data
	default:
		err = fmt.Errorf("there is no method %q", r.Method)
	}
	return nil, err
}

func (v *visit) print(descriptor int, text []byte) error {
	to := os.Stderr
	if descriptor == 1 {
		to = os.Stdout
		if match := probeLine.FindSubmatch(text); match != nil && v.probeURL == "" {
			v.probeURL = string(match[1])
			close(v.probeServed)
		}
	}
	_, err := to.Write(text)
	return err
}

func (v *visit) answer(id int, result any, err error) {
	r := reply{ID: id, Result: result}
	if err != nil {
		r.Error = &replyError{errorCode(err), err.Error()}
	}
	_ = v.send(r) // then the next read fails too
}

func (v *visit) send(r reply) error { return wsjson.Write(v.ctx, v.conn, r) }

// while does work that end must wait for.
func (v *visit) while(work func()) {
	v.working.RLock()
	defer v.working.RUnlock()
	work()
}

// end hangs up, and waits for the run's processes. A nil visit has none.
func (v *visit) end() {
	if v == nil {
		return
	}
	v.cancel()
	v.working.Lock()
	defer v.working.Unlock()
}

// relayProbe joins the page to the run's probe, which itself answers no browser.
func (v *visit) relayProbe(page *websocket.Conn) {
	select {
	case <-v.probeServed:
	case <-v.ctx.Done():
		return
	}
	probe, _, err := websocket.Dial(v.ctx, v.probeURL, nil) //nolint:bodyclose // the library closes it
	if err != nil {
		return
	}
	probe.SetReadLimit(-1)
	go v.pipe(probe, page)
	v.pipe(page, probe)
}

func (v *visit) pipe(from, to *websocket.Conn) {
	defer func() { _ = to.CloseNow() }()
	for {
		kind, message, err := from.Read(v.ctx)
		if err != nil || to.Write(v.ctx, kind, message) != nil {
			return
		}
	}
}
