package game

import (
	"cmp"
	"fmt"
	"path"
	"runtime"
	"slices"
	"strings"

	"github.com/ogkernel/ogkernel/internal/world"
	"github.com/ogkernel/ogkernel/plugins"
	"github.com/ogkernel/ogkernel/plugins/fault"
)

// A mistake is a panic with errors that have their own places, such as those of a scene.
type mistake struct{ error }

// blame turns a panic into an error placed at the game's line. One with a fault, which is how
// the world and the SDK report a mistake in game code, needs no stack.
func blame(err *error) {
	switch r := recover().(type) {
	case nil:
	case mistake:
		*err = r.error
	case *fault.Error:
		*err = placeAtCaller(*r, panicking())
	default:
		stack, text := panicking(), fmt.Sprintf("panic: %v\n", r)
		for _, frame := range stack {
			text += fmt.Sprintf("\n%s\n\t%s:%d", frame.Function, frame.File, frame.Line)
		}
		*err = placeAtCaller(*fault.New(plugins.CodeGameFailed, "%s", text), stack)
	}
}

// panicking returns the stack of the panic that blame recovers, without the runtime's frames,
// nor those of the engine that called the game.
func panicking() (stack []runtime.Frame) {
	callers := make([]uintptr, 64)
	frames, outermost := runtime.CallersFrames(callers[:runtime.Callers(3, callers)]), 0
	for frame, more := frames.Next(); more; frame, more = frames.Next() {
		if !strings.HasPrefix(frame.Function, "runtime.") {
			if stack = append(stack, frame); isGameCode(frame) {
				outermost = len(stack)
			}
		}
	}
	return stack[:cmp.Or(outermost, len(stack))]
}

func placeAtCaller(f fault.Error, stack []runtime.Frame) error {
	if i := slices.IndexFunc(stack, isGameCode); i >= 0 && f.File == "" {
		return f.At(stack[i].File, stack[i].Line)
	}
	return &f
}

func isGameCode(frame runtime.Frame) bool {
	return strings.HasSuffix(path.Base(frame.File), "_test.go") || !world.IsEngine(frame.Function)
}
