// Package host says what a run needs of whatever holds its plugins. There are two hosts: in one the plugins
// are processes, and in the other they are packages of the kernel's own program.
package host

import (
	"context"
	"time"

	"github.com/ogkernel/ogkernel/internal/contract"
	"github.com/ogkernel/ogkernel/internal/span"
	"github.com/ogkernel/ogkernel/kernel/internal/manifest"
)

// Host holds the plugins of one run.
type Host interface {
	// Launcher returns what fills a slot. It records its builds with spans.
	Launcher(slot *manifest.Slot, spans span.Recorder) Launcher
	// Watch reports changes to the game's code and assets as they are saved, until ctx ends.
	Watch(ctx context.Context, to Reloader)
}

// CodeKernelFailed is the code of a panic or a fatal error in the kernel itself.
const CodeKernelFailed = "kernel-failed"

// CrashKeeper is a [Host] that has its own place for the replay of a crash.
type CrashKeeper interface {
	// KeepCrash takes a replay file, and reports whether that is in place of writing it to the disk.
	KeepCrash(name string, replay []byte) (instead bool)
}

// Launcher makes the plugins of one slot.
type Launcher interface {
	// Launch brings up a program, which has then described itself. Its errors name the slot.
	Launch(ctx context.Context, program Program) (Plugin, error)
	// Rebuild has later launches use the slot's sources as they are now.
	Rebuild(ctx context.Context) error
}

// Program is one way to fill a slot.
type Program struct {
	Command string // empty for the slot's build or attach
	Args    []string
	// Fallback says that it is not the slot's own program, so the slot's pin and attach do not apply.
	Fallback bool
}

// Plugin is a plugin that has been launched.
type Plugin interface {
	contract.Endpoint
	// Origin says what it is.
	Origin() Origin
	// Ping asks for a sign of life.
	Ping(ctx context.Context) error
	// Done is closed when it has ended, and Err then says how.
	Done() <-chan struct{}
	Err() error
	// Close has it end, in good order if it will, and reports whether it did so.
	Close() bool
	// Kill ends it at once.
	Kill()
}

// Origin is what a host knows of a plugin.
type Origin struct {
	Command  string
	PID      int
	Protocol int
}

// Reloader takes up what has changed, which was written at some time.
type Reloader interface {
	ReloadCode(ctx context.Context, written time.Time)
	ReloadAssets(ctx context.Context, paths []string, written time.Time)
	// Handover returns the world, for a host that cannot swap its code and starts again as another program.
	Handover(ctx context.Context) ([]byte, error)
}
