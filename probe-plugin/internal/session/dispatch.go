package session

import (
	"context"
	"encoding/json"
	"errors"
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/ogkernel/ogkernel/plugins"
	"github.com/ogkernel/ogkernel/plugins/fault"
	"github.com/ogkernel/ogkernel/probe-plugin/internal/rpc"
	"github.com/ogkernel/ogkernel/probe-plugin/protocol"
)

// member is one call of the protocol.
type member struct {
	usage, doc string
	call       func(s *Session, ctx context.Context, params json.RawMessage) (any, error)
	refusal    any // what a refusal answers: false, or null
	traits
}

// traits say how a member is served.
type traits uint8

const (
	refuses   traits = 1 << iota // a fault is a refusal, not an error
	loose                        // it neither needs the world held nor touches the session
	published                    // a publish build keeps it
)

// none is the params of a member that has none.
type none struct{}

// define makes a member of a function whose params are a struct, as rpc.Decode reads it.
func define[P, R any](t traits, doc string, run func(*Session, context.Context, P) (R, error)) member {
	m := member{doc: doc, traits: t}
	m.call = func(s *Session, ctx context.Context, raw json.RawMessage) (any, error) {
		params, err := rpc.Decode[P](raw)
		if err != nil {
			return nil, err
		}
		return run(s, ctx, params)
	}
	if reflect.TypeFor[R]().Kind() == reflect.Bool {
		m.refusal = false
	}
	var names []string
	for field := range reflect.TypeFor[P]().Fields() {
		names = append(names, strings.Replace(field.Tag.Get("json"), ",omitempty", "?", 1))
	}
	m.usage = "(" + strings.Join(names, ", ") + ")"
	return m
}

// relay makes a member of a method that another plugin serves. It refuses an
// unknown param, since a misspelt filter would otherwise match everything.
func relay[P any](t traits, doc, method string) member {
	m := define(t, doc, func(s *Session, ctx context.Context, params P) (json.RawMessage, error) {
		return ask[json.RawMessage](ctx, s, method, params)
	})
	call, usage := m.call, m.usage
	m.call = func(s *Session, ctx context.Context, raw json.RawMessage) (any, error) {
		if name := rpc.UnknownParam[P](raw); name != "" {
			return nil, invalidParams("there is no param %s; the params are %s", name, usage)
		}
		return call(s, ctx, raw)
	}
	return m
}

// editing makes a member of an edit, which answers whether the game applied it.
func editing[P any](doc, edit string) member {
	return define(refuses, doc, func(s *Session, ctx context.Context, params P) (bool, error) {
		return true, s.apply(ctx, edit, params)
	})
}

func invalidParams(format string, args ...any) error {
	return rpc.Errorf(protocol.CodeInvalidParams, format, args...)
}

// connect returns the handler for one client.
func (s *Session) connect() rpc.Handler {
	var reason *fault.Error // why the client's last call was refused
	return func(ctx context.Context, name string, params json.RawMessage) (result any, err error) {
		if name == "why" && s.offers(members[name]) {
			return reason, nil
		}
		reason = nil
		m, err := s.find(ctx, name)
		if err != nil {
			return nil, err
		}
		work := func(ctx context.Context) (err error) {
			if m.traits&loose == 0 { // spans on one track must nest
				defer s.kernel.Spans().Begin(name).End()
			}
			result, err = m.call(s, ctx, params)
			return err
		}
		if m.traits&loose != 0 {
			s.detour.RLock()
			err = work(ctx)
			s.detour.RUnlock()
		} else {
			err = s.held(ctx, work)
		}
		if m.refusedBy(err) {
			reason = fault.List(err)[0]
			return m.refusal, nil
		}
		if fault.Code(err) == plugins.CodeInvalidParams {
			err = invalidParams("%v", err)
		}
		return result, err
	}
}

func (m member) refusedBy(err error) bool {
	_, malformed := errors.AsType[*protocol.Error](err)
	code := fault.Code(err)
	if m.traits&refuses == 0 {
		return code == plugins.CodeRefused || code == plugins.CodeNotServed && m.traits&loose != 0
	}
	return !malformed && code != "" && code != plugins.CodeGameFailed && code != plugins.CodeInvalidParams
}

func (s *Session) offers(m member) bool {
	return m.call != nil && (m.traits&published != 0 || s.kernel.Settings.Build != "publish")
}

// find returns one of the probe's members, or one that another plugin serves.
func (s *Session) find(ctx context.Context, name string) (member, error) {
	if s.offers(members[name]) {
		return members[name], nil
	}
	all, err := s.offered(ctx)
	if err != nil {
		return member{}, err
	}
	if m, known := all[name]; known {
		return m, nil
	}
	if slices.Contains(audioMembers, name) && s.offers(forward(name, "")) {
		return forward(name, ""), nil
	}
	hint := fault.Suggest(name, slices.Sorted(maps.Keys(all)))
	if _, isAction := actions[name]; isAction {
		hint = "that is a script action, which the member commands runs (capture and dump answer directly)"
	}
	return member{}, rpc.Errorf(protocol.CodeUnknownMember, "there is no member %q; %s; the member help lists them all", name, hint)
}

// audioMembers answer null in a run without audio, where they are not listed.
var audioMembers = []string{"listen", "audio.graph", "audio.transport", "audio.meters", "audio.events", "audio.mute"}

// offered returns every member that works in this run.
func (s *Session) offered(ctx context.Context) (map[string]member, error) {
	methods, err := s.served(ctx)
	all := map[string]member{}
	for _, method := range methods {
		if !strings.HasPrefix(method.Name, "og.") {
			all[method.Name] = forward(method.Name, method.Doc)
		}
	}
	maps.Copy(all, members)
	maps.DeleteFunc(all, func(_ string, m member) bool { return !s.offers(m) })
	return all, err
}

// forward passes a call on to the plugin that serves it, which checks the params.
func forward(name, doc string) member {
	return member{doc: doc, traits: loose, call: func(s *Session, ctx context.Context, params json.RawMessage) (any, error) {
		return ask[json.RawMessage](ctx, s, name, params)
	}}
}

// served lists the methods of all plugins.
func (s *Session) served(ctx context.Context) (methods []plugins.Method, err error) {
	slots, err := s.kernel.Plugins(ctx)
	for _, slot := range slots {
		if slot.State != "stopped" {
			methods = append(methods, slot.Methods...)
		}
	}
	return methods, err
}
