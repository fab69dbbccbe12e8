// Package rpc carries JSON-RPC 2.0 over WebSockets on the loopback interface, for the user who
// runs the game and nobody else. Each connection has its own goroutine and one call at a time, so
// a client that is slow, floods or vanishes delays only itself.
package rpc

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"

	"github.com/creachadair/jrpc2"

	"github.com/ogkernel/ogkernel/probe-plugin/protocol"
)

// Handler answers one call. Its params are always a JSON object. An error that
// is not a *protocol.Error is sent as an internal one.
type Handler func(ctx context.Context, method string, params json.RawMessage) (any, error)

// Errorf returns an error with one of the JSON-RPC codes.
func Errorf(code int, format string, args ...any) *protocol.Error {
	return &protocol.Error{Code: code, Message: fmt.Sprintf(format, args...)}
}

// response is what answers a frame. Its id is null when the frame had none that could be read.
type response struct {
	Version string          `json:"jsonrpc"`
	ID      json.RawMessage `json:"id"`
	Result  *any            `json:"result,omitempty"`
	Error   *protocol.Error `json:"error,omitempty"`
}

func (r response) encode() ([]byte, error) {
	r.Version = jrpc2.Version
	var frame bytes.Buffer
	encoder := json.NewEncoder(&frame)
	encoder.SetEscapeHTML(false) // people read usages and expectations, which are full of < and >
	err := encoder.Encode(r)
	return bytes.TrimSpace(frame.Bytes()), err
}

// answer turns one text frame into the frame that answers it, which for a notification is nil.
func (h Handler) answer(ctx context.Context, frame []byte) []byte {
	requests, err := jrpc2.ParseRequests(frame)
	if err != nil {
		return failure("", Errorf(protocol.CodeParse, "the frame is not JSON"))
	}
	if len(requests) != 1 || requests[0].Batch {
		return failure("", Errorf(protocol.CodeInvalidRequest, "a request is one object; batches are not served"))
	}
	request := requests[0]
	byName := request.Params == nil || bytes.HasPrefix(request.Params, []byte("{"))
	var result any
	switch {
	case request.Method == "":
		return failure(request.ID, Errorf(protocol.CodeInvalidRequest, "a request is an object with a method"))
	case !byName:
		err = Errorf(protocol.CodeInvalidParams, "params must be an object, by name")
	case request.Error != nil:
		return failure(request.ID, Errorf(protocol.CodeInvalidRequest, "%s", request.Error.Message))
	case request.Params == nil:
		result, err = h(ctx, request.Method, json.RawMessage("{}"))
	default:
		result, err = h(ctx, request.Method, request.Params)
	}
	if request.ID == "" {
		return nil
	}
	if err != nil {
		return failure(request.ID, err)
	}
	reply, err := response{ID: json.RawMessage(request.ID), Result: &result}.encode()
	if err != nil {
		return failure(request.ID, err)
	}
	return reply
}

func failure(id string, err error) []byte {
	coded, ok := errors.AsType[*protocol.Error](err)
	if !ok {
		coded = Errorf(protocol.CodeInternal, "%v", err)
	}
	frame, _ := response{ID: json.RawMessage(cmp.Or(id, "null")), Error: coded}.encode() // the id came out of a decoder
	return frame
}
