// Package members answers the calls of the probe protocol, from a session's parts.
package members

import (
	"context"
	"encoding/json"
	"errors"
	"reflect"
	"strings"

	"github.com/ogkernel/ogkernel/plugins"
	"github.com/ogkernel/ogkernel/plugins/fault"
	"github.com/ogkernel/ogkernel/probe-plugin/internal/rpc"
	"github.com/ogkernel/ogkernel/probe-plugin/protocol"
)

// member is one call of the protocol.
type member struct {
	call     func(ctx context.Context, params json.RawMessage) (any, error)
	describe func() plugins.Method // its doc, and the schemas of its params and result
	params   []string              // in order, with a "?" after those that may be left out; nil if unknown
	refusal  any                   // what a refusal answers: false, or null
	traits
}

// table holds members by name.
type table map[string]member

// traits say how a member is served.
type traits uint8

const (
	refuses    traits = 1 << iota // a fault is a refusal, not an error
	concurrent                    // it needs no turn: it neither holds the world nor touches the session
	published                     // a publish build keeps it
	waits                         // it may take any time, so nothing waits for it
)

func (t traits) has(trait traits) bool { return t&trait != 0 }

// none is the params of a member that has none.
type none = struct{}

// define makes a member of a function whose params are a struct, as rpc.Decode reads it.
func define[P, R any](t traits, doc string, run func(context.Context, P) (R, error)) member {
	m := member{traits: t, params: []string{}}
	m.call = func(ctx context.Context, raw json.RawMessage) (any, error) {
		params, err := rpc.Decode[P](raw)
		if err != nil {
			return nil, err
		}
		return run(ctx, params)
	}
	m.describe = func() plugins.Method { return plugins.NewMethod("", doc, run) }
	if reflect.TypeFor[R]().Kind() == reflect.Bool {
		m.refusal = false
	}
	for field := range reflect.TypeFor[P]().Fields() {
		m.params = append(m.params, strings.Replace(field.Tag.Get("json"), ",omitempty", "?", 1))
	}
	return m
}

// relay makes a member of one of the game's calls. It refuses an unknown param, since a misspelt
// filter would otherwise match everything.
func relay[P, R any](t traits, k *plugins.Kernel, call plugins.Call[P, R]) member {
	m := define(t, call.Doc, func(ctx context.Context, params P) (R, error) { return call.Call(ctx, k, params) })
	lenient, params := m.call, strings.Join(m.params, ", ")
	m.call = func(ctx context.Context, raw json.RawMessage) (any, error) {
		if name := rpc.UnknownParam[P](raw); name != "" {
			return nil, rpc.InvalidParams("there is no param %s; the params are (%s)", name, params)
		}
		return lenient(ctx, raw)
	}
	return m
}

// forward makes a member of a method of another plugin, which checks the params.
func forward(k *plugins.Kernel, method plugins.Method) member {
	call := plugins.NewCall[json.RawMessage, json.RawMessage](method.Name, method.Doc)
	return member{
		traits:   concurrent,
		describe: func() plugins.Method { return method },
		call:     func(ctx context.Context, params json.RawMessage) (any, error) { return call.Call(ctx, k, params) },
	}
}

func constant[R any](value R) func(context.Context, none) (R, error) {
	return func(context.Context, none) (R, error) { return value, nil }
}

// refusedBy reports whether an error of the member is a refusal.
func (m member) refusedBy(err error) bool {
	code := fault.Code(err)
	if !m.has(refuses) {
		return code == plugins.CodeRefused || code == plugins.CodeNotServed && m.has(concurrent)
	}
	return code != "" && code != plugins.CodeGameFailed && !isMalformed(err)
}

// isMalformed reports whether an error is the mistake of whoever wrote the call.
func isMalformed(err error) bool {
	_, coded := errors.AsType[*protocol.Error](err)
	return coded || fault.Code(err) == plugins.CodeInvalidParams
}
