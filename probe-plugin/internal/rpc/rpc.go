// Package rpc serves JSON-RPC 2.0 over WebSockets on the loopback interface.
// Each connection has its own goroutine and one call at a time, so a client
// that is slow, floods or vanishes delays only itself.
package rpc

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"

	"github.com/ogkernel/ogkernel/probe-plugin/protocol"
)

// Handler answers one call. Its params are always a JSON object. An error that
// is not a *protocol.Error is sent as an internal one.
type Handler func(ctx context.Context, method string, params json.RawMessage) (any, error)

// Errorf returns an error with one of the JSON-RPC codes.
func Errorf(code int, format string, args ...any) *protocol.Error {
	return &protocol.Error{Code: code, Message: fmt.Sprintf(format, args...)}
}

// answer turns one text frame into the frame that answers it.
func (h Handler) answer(ctx context.Context, frame []byte) []byte {
	id, method, params, bad := parse(frame)
	if bad != nil {
		return failure(id, bad)
	}
	result, err := h(ctx, method, params)
	if err != nil {
		return failure(id, err)
	}
	reply, err := json.Marshal(struct {
		envelope
		Result any `json:"result"`
	}{envelope{"2.0", id}, result})
	if err != nil {
		return failure(id, err)
	}
	return reply
}

type envelope struct {
	Version string          `json:"jsonrpc"`
	ID      json.RawMessage `json:"id"`
}

func failure(id json.RawMessage, err error) []byte {
	bad, ok := errors.AsType[*protocol.Error](err)
	if !ok {
		bad = Errorf(protocol.CodeInternal, "%v", err)
	}
	reply, _ := json.Marshal(struct { // the id came out of a decoder
		envelope
		Error *protocol.Error `json:"error"`
	}{envelope{"2.0", id}, bad})
	return reply
}

// parse reads a request. It returns the id whenever there is a usable one.
func parse(frame []byte) (id json.RawMessage, method string, params json.RawMessage, bad *protocol.Error) {
	if !json.Valid(frame) {
		return nil, "", nil, Errorf(protocol.CodeParse, "the frame is not JSON")
	}
	var request map[string]json.RawMessage
	if json.Unmarshal(frame, &request) != nil || request == nil {
		return nil, "", nil, Errorf(protocol.CodeInvalidRequest, "a request is one object; batches are not served")
	}
	id, params = request["id"], request["params"]
	var version string
	switch {
	case !startsWith(id, `"-0123456789`):
		return nil, "", nil, Errorf(protocol.CodeInvalidRequest, "a request needs an id, a number or a string")
	case json.Unmarshal(request["jsonrpc"], &version) != nil || version != "2.0":
		return id, "", nil, Errorf(protocol.CodeInvalidRequest, `jsonrpc must be "2.0"`)
	case !startsWith(request["method"], `"`) || json.Unmarshal(request["method"], &method) != nil:
		return id, "", nil, Errorf(protocol.CodeInvalidRequest, "method must be a string")
	case params == nil || startsWith(params, "n"):
		return id, method, json.RawMessage("{}"), nil
	case !startsWith(params, "{"):
		return id, "", nil, Errorf(protocol.CodeInvalidParams, "params must be an object, by name")
	}
	return id, method, params, nil
}

// startsWith tells a JSON value's type by its first byte.
func startsWith(value json.RawMessage, anyOf string) bool {
	return len(value) > 0 && bytes.ContainsAny(value[:1], anyOf)
}
