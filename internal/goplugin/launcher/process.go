// Package launcher is the kernel's side of the go-plugin adapter: it launches a plugin's process,
// negotiates with it, carries the contract to it, and makes sure that it ends.
package launcher

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"os"
	"os/exec"
	"runtime"
	"slices"
	"strconv"
	"sync"
	"time"

	"github.com/hashicorp/go-hclog"
	"github.com/hashicorp/go-plugin"
	"github.com/hashicorp/go-plugin/runner"
	"google.golang.org/grpc"
	"google.golang.org/grpc/health/grpc_health_v1"

	"github.com/ogkernel/ogkernel/internal/contract"
	"github.com/ogkernel/ogkernel/internal/logline"
	"github.com/ogkernel/ogkernel/internal/wire"
	"github.com/ogkernel/ogkernel/plugins/fault"
)

const (
	handshakeDeadline = 4 * time.Second
	exitDeadline      = 500 * time.Millisecond
	maxSocketDir      = 60 // a socket's whole path must fit about 104 bytes
)

// Spec says what to launch.
type Spec struct {
	Path string // the program
	Args []string
	Dir  string
	Env  []string // added to this process's
	// Attach names the file in which a plugin started by hand writes its address.
	// It is waited for, and nothing is launched.
	Attach string
	// Log receives every line that the plugin prints.
	Log func(level hclog.Level, line string)
	// Patience multiplies the deadlines of the handshake and of the exit; 0 is 1.
	Patience time.Duration
}

// Process is a running plugin that has described itself. Errors from its calls
// carry the plugin's faults.
type Process struct {
	PID      int
	Protocol int

	description contract.Description
	client      wire.PluginClient
	game        *game // nil unless it simulates and has started
	patience    time.Duration
	conn        *grpc.ClientConn
	child       *child // nil when attached
	done        chan struct{}
	finish      func()
}

// Launch starts a plugin, agrees a protocol version and asks what it is. The
// process does not outlive this one.
func Launch(ctx context.Context, spec Spec) (_ *Process, err error) {
	p := &Process{done: make(chan struct{}), patience: max(spec.Patience, 1)}
	p.finish = sync.OnceFunc(func() { close(p.done) })
	config := &plugin.ClientConfig{
		HandshakeConfig:  plugin.HandshakeConfig{MagicCookieKey: wire.CookieKey, MagicCookieValue: wire.CookieValue},
		VersionedPlugins: map[int]plugin.PluginSet{wire.Protocol: {}},
		AllowedProtocols: []plugin.Protocol{plugin.ProtocolGRPC},
		StartTimeout:     handshakeDeadline * p.patience,
		Logger:           hclog.NewNullLogger(),
		SyncStdout:       &logline.Writer{Log: spec.Log},
		SyncStderr:       &logline.Writer{Log: spec.Log},
		GRPCDialOptions:  []grpc.DialOption{grpc.WithUnaryInterceptor(unwrapFaults)},
	}
	socket := ""
	defer func() {
		// One connection is all that is ever made, so nothing is left to clean up later.
		_ = os.RemoveAll(socket)
		if err != nil {
			p.Kill()
		}
	}()
	if spec.Attach != "" {
		config.Reattach, err = awaitAttach(ctx, spec.Attach)
		if err != nil {
			return nil, err
		}
		p.PID, p.Protocol = config.Reattach.Pid, config.Reattach.ProtocolVersion
		if address, ok := config.Reattach.Addr.(*net.UnixAddr); ok {
			socket = address.Name
		}
	} else {
		config.AutoMTLS = runtime.GOOS == "windows" // where the transport is TCP
		if len(os.TempDir()) > maxSocketDir && !config.AutoMTLS {
			config.UnixSocketConfig = &plugin.UnixSocketConfig{TempDir: "/tmp"}
		}
		p.child = newChild(spec, p.finish)
		config.RunnerFunc = func(_ hclog.Logger, handshake *exec.Cmd, dir string) (runner.Runner, error) {
			socket, p.child.cmd.Env = dir, slices.Concat(handshake.Env, spec.Env)
			return p.child, nil
		}
	}
	return p, p.negotiate(ctx, config)
}

func (p *Process) negotiate(ctx context.Context, config *plugin.ClientConfig) error {
	client := plugin.NewClient(config)
	defer context.AfterFunc(ctx, p.Kill)()
	protocol, err := client.Client()
	if p.child != nil {
		p.PID, p.Protocol = int(p.child.pid.Load()), client.NegotiatedVersion()
	}
	if err != nil {
		return p.explain(err)
	}
	p.conn = protocol.(*plugin.GRPCClient).Conn
	p.client = wire.NewPluginClient(p.conn)
	if p.child != nil {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, handshakeDeadline*p.patience)
		defer cancel()
	}
	description, err := p.client.Describe(ctx, &wire.Empty{})
	if err != nil {
		return fault.New("plugin-describe", "it did not describe itself: %w", err).
			Fix("implement Plugin.Describe of plugin.proto")
	}
	p.description = description.Plain()
	return nil
}

// explain turns go-plugin's failure to connect into what the user should do.
func (p *Process) explain(err error) error {
	if p.child == nil {
		return fault.New("plugin-attach", "cannot attach to it: %w", err).
			Fix("start it again, with OG_ATTACH naming the same file")
	}
	<-p.done
	switch spoken := p.child.protocol; {
	case p.PID == 0:
		return fault.New("plugin-start", "cannot run it: %w", err).
			Fix("name a program for this platform that you may execute")
	case spoken != "" && spoken != strconv.Itoa(wire.Protocol):
		return protocolFault(spoken)
	case spoken != "":
		return fault.New("plugin-handshake", "its handshake was refused: %w", err).
			Fix("print 1|%d|unix|SOCKET|grpc", wire.Protocol)
	case p.child.cmd.ProcessState.Exited() && !p.child.timedOut.Load() || p.child.crash() != "":
		return fault.New("plugin-start", "it ended before its handshake: %w", p.Err()).
			Fix("read its output in the log; a plugin's main calls plugins.Serve, a game's game.Main")
	}
	return fault.New("plugin-handshake", "it gave no handshake in %v", handshakeDeadline*p.patience).
		Fix("a plugin's main calls plugins.Serve, a game's game.Main, before any slow work")
}

func protocolFault(spoken string) error {
	return fault.New("plugin-protocol", "it speaks plugin protocol version %s, and this kernel speaks version %d",
		spoken, wire.Protocol).
		Fix("rebuild it against this engine, or use a kernel of its version")
}

// Ping asks the plugin's health service for a sign of life.
func (p *Process) Ping(ctx context.Context) error {
	request := &grpc_health_v1.HealthCheckRequest{Service: plugin.GRPCServiceName}
	_, err := grpc_health_v1.NewHealthClient(p.conn).Check(ctx, request)
	return err
}

// Done is closed when the process has ended and its output has been logged.
func (p *Process) Done() <-chan struct{} { return p.done }

// Err says how the process ended, with its stack if it crashed. Call it after Done.
func (p *Process) Err() error {
	if p.child == nil {
		return io.ErrUnexpectedEOF
	}
	if stack := p.child.crash(); stack != "" {
		return fmt.Errorf("%v\n\n%s", p.child.cmd.ProcessState, stack)
	}
	return errors.New(p.child.cmd.ProcessState.String())
}

// Close hangs up, which tells the plugin to exit, and kills it if it does not.
// It reports whether the plugin went by itself. Its Game must not be used afterwards.
func (p *Process) Close() (exited bool) {
	_ = p.conn.Close()
	exited = p.await()
	if p.game != nil {
		p.game.free()
	}
	return exited
}

// abort ends a plugin that is stuck, having a Go program print where for [Process.Err].
func (p *Process) abort() {
	if p.child != nil {
		p.child.quit()
	}
	p.await()
}

func (p *Process) await() (exited bool) {
	if p.child != nil {
		select {
		case <-p.done:
			exited = true
		case <-time.After(exitDeadline * p.patience):
		}
	}
	p.Kill()
	return exited
}

// Kill ends the process at once, and waits until it has gone. A plugin that was
// attached to is only hung up on.
func (p *Process) Kill() {
	if p.child == nil || !p.child.kill() {
		p.finish()
	}
	<-p.done
}
