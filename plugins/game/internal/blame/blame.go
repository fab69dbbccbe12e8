// Package blame turns a panic in a game into an error at the game's own line.
package blame

import (
	"fmt"
	"reflect"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"

	"github.com/ogkernel/ogkernel/internal/world"
	"github.com/ogkernel/ogkernel/plugins"
	"github.com/ogkernel/ogkernel/plugins/fault"
)

// Placed is a panic with errors that have their own places, such as those of a scene.
type Placed struct{ Err error }

// Recover is deferred round game code, and turns its panic into an error.
func Recover(err *error) {
	if r := recover(); r != nil {
		_, *err = Explain(r)
	}
}

// Explain words a panic that a deferred function has just recovered, and says whether the game's own code is on
// its stack. One with a fault, which is how the world and the SDK report a mistake, needs no stack in its message.
func Explain(value any) (inGame bool, err error) {
	callers := make([]uintptr, maxFrames)
	callers = callers[:runtime.Callers(2, callers)]
	if lane, ok := value.(*world.LanePanic); ok {
		value, callers = lane.Value, lane.Callers
	}
	stack := gameStack(callers)

	var f fault.Error
	switch value := value.(type) {
	case Placed:
		return false, value.Err
	case *fault.Error:
		f = *value
	default:
		var text strings.Builder
		for _, frame := range stack {
			fmt.Fprintf(&text, "\n%s\n\t%s:%d", frame.Function, frame.File, frame.Line)
		}
		f = *fault.New(plugins.CodeGameFailed, "panic: %v\n%s", value, text.String())
	}
	i := slices.IndexFunc(stack, isGame)
	if i < 0 || f.File != "" {
		return false, &f
	}
	return true, f.At(stack[i].File, stack[i].Line)
}

const (
	maxFrames   = 128
	entryPoints = "github.com/ogkernel/ogkernel/plugins/game.engine."
)

// gameStack returns the frames from a panic out to the game's outermost, leaving out the runtime's.
func gameStack(callers []uintptr) (stack []runtime.Frame) {
	frames := runtime.CallersFrames(callers)
	for more := true; more; {
		var frame runtime.Frame
		frame, more = frames.Next()
		switch {
		case frame.Function == "runtime.gopanic":
			stack = stack[:0] // what came before is a deferred function that is handling it
		case strings.HasPrefix(frame.Function, entryPoints):
			more = false // beyond lies whatever hosts the game, which may be its own main function
		case !strings.HasPrefix(frame.Function, "runtime."):
			stack = append(stack, frame)
		}
	}
	for i, frame := range slices.Backward(stack) {
		if isGame(frame) {
			return stack[:i+1]
		}
	}
	return stack
}

// isGame tells the game's code from the engine's, Go's and other libraries'. It goes by the file, because a
// library's closure takes the name of the function into which it was inlined.
func isGame(frame runtime.Frame) bool {
	file := frame.File
	if !strings.HasSuffix(file, ".go") {
		return false
	}
	if rest, ok := strings.CutPrefix(file, rootOf(Recover, "plugins/game/internal/blame/blame.go")); ok {
		return strings.HasSuffix(rest, "_test.go") || !isEngine(rest)
	}
	if strings.Contains(file, "@v") { // a module that was downloaded
		return false
	}
	if goRoot := rootOf(runtime.Gosched, "runtime/proc.go"); goRoot != "" {
		return !strings.HasPrefix(file, goRoot)
	}
	info, ok := debug.ReadBuildInfo() // built with -trimpath, so that a file's name starts with its module's
	return ok && strings.HasPrefix(file, info.Main.Path+"/")
}

// isEngine reports whether a file under the engine's folder is part of it, and not of a game that is kept there.
func isEngine(file string) bool {
	top, _, _ := strings.Cut(file, "/")
	linked := top == "plugins" || top == "internal" || top == "kernel"
	return linked && !strings.Contains(file, "/testdata/")
}

// rootOf returns what comes before a function's file in the names of frames.
func rootOf(function any, file string) string {
	entry := reflect.ValueOf(function).Pointer()
	name, _ := runtime.FuncForPC(entry).FileLine(entry)
	return strings.TrimSuffix(name, file)
}
