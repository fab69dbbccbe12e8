package game

import (
	"path"
	"runtime"
	"strings"

	"github.com/ogkernel/ogkernel/plugins/fault"
)

// A mistake is a panic with errors that have their own places, such as those of a scene.
type mistake struct{ error }

// blame turns a panic with a fault, which is how the world and the SDK report a mistake in game code,
// into an error placed at the game's line. Other panics go on to the host, with their stack.
func blame(err *error) {
	switch r := recover().(type) {
	case nil:
	case mistake:
		*err = r.error
	case *fault.Error:
		*err = placeAtCaller(*r)
	default:
		panic(r)
	}
}

func placeAtCaller(f fault.Error) error {
	callers := make([]uintptr, 64)
	frames := runtime.CallersFrames(callers[:runtime.Callers(2, callers)])
	for frame, more := frames.Next(); more && f.File == ""; frame, more = frames.Next() {
		if isGameCode(frame) {
			return f.At(frame.File, frame.Line)
		}
	}
	return &f
}

func isGameCode(frame runtime.Frame) bool {
	const engine = "github.com/ogkernel/ogkernel/plugins"
	return strings.HasSuffix(path.Base(frame.File), "_test.go") ||
		!strings.HasPrefix(frame.Function, engine) && !strings.HasPrefix(frame.Function, "runtime.")
}
