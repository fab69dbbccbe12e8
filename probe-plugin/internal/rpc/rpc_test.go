package rpc

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/coder/websocket"
	"github.com/ogkernel/ogkernel/probe-plugin/protocol"
)

func echo(_ context.Context, method string, params json.RawMessage) (any, error) {
	switch method {
	case "steps":
		p, err := Decode[struct {
			Steps int    `json:"steps" range:"0,10"`
			Label string `json:"label,omitempty"`
		}](params)
		return p.Steps, err
	case "nothing":
		return nil, nil
	case "large":
		return strings.Repeat("x", 1<<20), nil
	case "fail":
		return nil, errors.New("a system panicked")
	}
	return nil, Errorf(protocol.CodeUnknownMember, "unknown")
}

func serve(t *testing.T) *Server {
	server, err := Listen(0, func() Handler { return echo })
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = server.Close() })
	return server
}

func dial(t *testing.T, server *Server) *websocket.Conn {
	conn, _, err := websocket.Dial(t.Context(), server.URL(), nil)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = conn.CloseNow() })
	return conn
}

// ask returns an answer as "id result" or "id code".
func ask(t *testing.T, conn *websocket.Conn, kind websocket.MessageType, frame string) string {
	t.Helper()
	if err := conn.Write(t.Context(), kind, []byte(frame)); err != nil {
		t.Fatal(err)
	}
	_, data, err := conn.Read(t.Context())
	var reply answered
	if err != nil || json.Unmarshal(data, &reply) != nil || reply.Version != "2.0" {
		t.Fatalf("answer %s, %v", data, err)
	}
	if reply.Error != nil {
		return fmt.Sprintf("%s %d", reply.ID, reply.Error.Code)
	}
	return fmt.Sprintf("%s %s", reply.ID, reply.Result)
}

type answered struct {
	Version string `json:"jsonrpc"`
	ID      json.RawMessage
	Result  json.RawMessage
	Error   *protocol.Error
}

var calls = map[string]string{
	`{"jsonrpc":"2.0","id":"a","method":"steps","params":{"steps":10}}`:   `"a" 10`,
	`{"jsonrpc":"2.0","id":"b","method":"steps","params":{"steps":10.0}}`: `"b" 10`,
	`{"jsonrpc":"2.0","id":1.5,"method":"nothing","params":null}`:         "1.5 null",
	`{"jsonrpc":"2.0","id":1,`:                      "null -32700",
	`[{"jsonrpc":"2.0","id":1,"method":"nothing"}]`: "null -32600",
	`null`: "null -32600",
	`{"jsonrpc":"2.0","id":{},"method":"nothing"}`:                             "null -32600",
	`{"jsonrpc":"1.0","id":1,"method":"nothing"}`:                              "1 -32600",
	`{"jsonrpc":"2.0","id":1,"method":null}`:                                   "1 -32600",
	`{"jsonrpc":"2.0","id":1,"method":"other"}`:                                "1 -32601",
	`{"jsonrpc":"2.0","id":1,"method":"steps","params":[1]}`:                   "1 -32602",
	`{"jsonrpc":"2.0","id":1,"method":"steps"}`:                                "1 -32602",
	`{"jsonrpc":"2.0","id":1,"method":"steps","params":{"steps":11}}`:          "1 -32602",
	`{"jsonrpc":"2.0","id":1,"method":"steps","params":{"steps":1.5}}`:         "1 -32602",
	`{"jsonrpc":"2.0","id":1,"method":"steps","params":{"steps":1,"label":2}}`: "1 -32602",
	`{"jsonrpc":"2.0","id":1,"method":"fail"}`:                                 "1 -32603",
}

const good = `{"jsonrpc":"2.0","id":1,"method":"nothing"}`

func TestEveryCallGetsItsCodeOnOneConnection(t *testing.T) {
	conn := dial(t, serve(t))
	if got := ask(t, conn, websocket.MessageBinary, good); got != "null -32600" {
		t.Errorf("a binary frame got %s", got)
	}
	if got := ask(t, conn, websocket.MessageText, good+strings.Repeat(" ", MaxFrameBytes)); got != "null -32600" {
		t.Errorf("an oversized frame got %s", got)
	}
	for frame, want := range calls {
		if got := ask(t, conn, websocket.MessageText, frame); got != want {
			t.Errorf("%s got %s, want %s", frame, got, want)
		}
	}
}

func TestANotificationIsRunAndNotAnswered(t *testing.T) {
	var ran []string
	server, err := Listen(0, func() Handler {
		return func(ctx context.Context, method string, params json.RawMessage) (any, error) {
			ran = append(ran, method)
			_, err := echo(ctx, method, params)
			return ran, err
		}
	})
	if err != nil {
		t.Fatal(err)
	}
	defer server.Close()
	conn := dial(t, server)
	for _, method := range []string{"large", "fail"} {
		frame := fmt.Appendf(nil, `{"jsonrpc":"2.0","method":%q}`, method)
		if err := conn.Write(t.Context(), websocket.MessageText, frame); err != nil {
			t.Fatal(err)
		}
	}
	if got := ask(t, conn, websocket.MessageText, good); got != `1 ["large","fail","nothing"]` {
		t.Errorf("the first answer is %s", got)
	}
}

func TestAConnTellsFailedCallsFromALostConnection(t *testing.T) {
	server := serve(t)
	conn, err := Dial(t.Context(), server.URL())
	if err != nil {
		t.Fatal(err)
	}
	defer conn.Close()
	for method, params := range map[string]any{"fail": nil, "nothing": []string{strings.Repeat("x", MaxFrameBytes)}} {
		_, err := conn.Call(t.Context(), method, params)
		if _, coded := errors.AsType[*protocol.Error](err); !coded {
			t.Errorf("%s: got %v", method, err)
		}
	}
	if got, err := conn.Call(t.Context(), "nothing", nil); string(got) != "null" || err != nil {
		t.Errorf("after them: %s, %v", got, err)
	}
	_ = server.Close()
	if _, err := conn.Call(t.Context(), "nothing", nil); !errors.Is(err, ErrLost) {
		t.Errorf("after the server closed: %v", err)
	}
}

func TestGuards(t *testing.T) {
	server := serve(t)
	own := fmt.Sprintf("http://127.0.0.1:%d", server.Port())
	for _, c := range []struct {
		url     string
		options websocket.DialOptions
		want    int
	}{
		{server.URL(), websocket.DialOptions{Host: "localhost"}, http.StatusSwitchingProtocols},
		{server.URL() + "/x", websocket.DialOptions{}, http.StatusNotFound},
		{server.URL(), websocket.DialOptions{Host: "games.example"}, http.StatusForbidden},
		{server.URL(), websocket.DialOptions{HTTPHeader: http.Header{"Origin": {own}}}, http.StatusForbidden},
		{server.URL(), websocket.DialOptions{HTTPHeader: http.Header{"Origin": {""}}}, http.StatusForbidden},
	} {
		conn, reply, _ := websocket.Dial(t.Context(), c.url, &c.options)
		if reply == nil || reply.StatusCode != c.want {
			t.Errorf("%s %+v got %+v, want %d", c.url, c.options, reply, c.want)
		}
		if conn != nil {
			_ = conn.CloseNow()
		}
	}
}

func TestAClientThatNeverReadsDelaysOnlyItself(t *testing.T) {
	server := serve(t)
	deaf := dial(t, server)
	for range 64 { // far more than the socket's buffers hold
		err := deaf.Write(t.Context(), websocket.MessageText, []byte(`{"jsonrpc":"2.0","id":1,"method":"large"}`))
		if err != nil {
			t.Fatal(err)
		}
	}
	if got := ask(t, dial(t, server), websocket.MessageText, good); got != "1 null" {
		t.Errorf("the other client got %s", got)
	}
}

func FuzzEveryFrameHasOneOutcome(f *testing.F) {
	for frame := range calls {
		f.Add([]byte(frame))
	}
	f.Fuzz(func(t *testing.T, frame []byte) {
		answer := Handler(echo).answer(t.Context(), frame)
		if answer == nil {
			return // a notification
		}
		var reply answered
		if err := json.Unmarshal(answer, &reply); err != nil || (reply.Error == nil) == (reply.Result == nil) {
			t.Fatalf("%q got %+v, %v", frame, reply, err)
		}
	})
}
