package session

import (
	"cmp"
	"context"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/ogkernel/ogkernel/internal/contract"
	"github.com/ogkernel/ogkernel/internal/inspect"
	"github.com/ogkernel/ogkernel/plugins"
	"github.com/ogkernel/ogkernel/probe-plugin/internal/observe"
)

// catalogue lists the actions that are not the probe's own. It is safe for concurrent use.
type catalogue struct {
	kernel *plugins.Kernel
	stale  atomic.Bool

	mu     sync.Mutex
	cached map[string]inspect.Usage
}

// commands returns the game's commands by name. The map is shared: do not change it.
func (c *catalogue) commands(ctx context.Context) (map[string]inspect.Usage, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.stale.Swap(false) {
		c.cached = nil
	}
	if c.cached != nil {
		return c.cached, nil
	}
	names, err := inspect.CallNames.Call(ctx, c.kernel, struct{}{})
	if err != nil {
		return observe.Optional(c.cached, err)
	}
	c.cached = map[string]inspect.Usage{}
	for _, command := range names.Commands {
		c.cached[command.Name] = command
	}
	return c.cached, nil
}

// foreign returns the other plugins' actions by name.
func (c *catalogue) foreign(ctx context.Context) (map[string]inspect.Usage, error) {
	methods, err := Served(ctx, c.kernel)
	actions := map[string]inspect.Usage{}
	for _, method := range methods {
		if name, isAction := strings.CutPrefix(method.Name, contract.ActionPrefix); isAction {
			actions[name] = inspect.Usage{Name: name, Usage: cmp.Or(method.Usage, name), Doc: method.Doc}
		}
	}
	return actions, err
}

// Served lists the methods of all of a run's plugins.
func Served(ctx context.Context, k *plugins.Kernel) ([]plugins.Method, error) {
	slots, err := k.Plugins(ctx)
	var methods []plugins.Method
	for _, slot := range slots {
		if slot.State != "stopped" {
			methods = append(methods, slot.Methods...)
		}
	}
	return methods, err
}
