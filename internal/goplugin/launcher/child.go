package launcher

import (
	"context"
	"io"
	"os/exec"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/hashicorp/go-hclog"

	"github.com/ogkernel/ogkernel/internal/logline"
)

const (
	maxCrashLines = 2000
	// A plugin's own children may keep its output open after it has gone.
	outputDeadline = 200 * time.Millisecond
)

var (
	handshakeLine = regexp.MustCompile(`\d+\|(\d+)\|(?:unix|tcp)\|.*`)
	crashLine     = regexp.MustCompile(`^(panic: |fatal error: |SIG[A-Z]+: |runtime: goroutine stack exceeds)`)
)

// child runs a plugin's process for go-plugin, which is shown only the handshake:
// the plugin may print what it likes, when it likes, and gets no standard input.
type child struct {
	cmd      *exec.Cmd
	log      func(hclog.Level, string)
	pid      atomic.Int64
	timedOut atomic.Bool
	exited   chan struct{}
	onExit   func()

	handshake *io.PipeReader
	announce  *io.PipeWriter
	protocol  string   // as the handshake gave it
	stack     []string // what followed a crash line
	starting  sync.Mutex
}

func newChild(spec Spec, onExit func()) *child {
	c := &child{cmd: exec.Command(spec.Path, spec.Args...), log: spec.Log, exited: make(chan struct{}), onExit: onExit}
	c.cmd.Dir, c.cmd.WaitDelay = spec.Dir, outputDeadline
	c.handshake, c.announce = io.Pipe()
	return c
}

func (c *child) Start(context.Context) error {
	stdout := &logline.Writer{Log: c.log, Claim: c.claimHandshake}
	stderr := &logline.Writer{Log: c.log, Claim: c.claimCrash}
	c.cmd.Stdout, c.cmd.Stderr, c.cmd.Stdin = stdout, stderr, nil
	c.starting.Lock()
	defer c.starting.Unlock()
	if err := startBound(c.cmd); err != nil {
		c.onExit()
		return err
	}
	c.pid.Store(int64(c.cmd.Process.Pid))
	go func() {
		_ = c.cmd.Wait()
		stdout.Flush()
		stderr.Flush()
		close(c.exited)
		_ = c.announce.Close()
		c.onExit()
	}()
	return nil
}

func (c *child) claimHandshake(line string) (rest string, claimed bool) {
	at := handshakeLine.FindStringSubmatchIndex(line)
	if c.protocol != "" || at == nil {
		return line, false
	}
	c.protocol = line[at[2]:at[3]]
	start := at[2] - len("1|") // an earlier print may have had no line end
	_, _ = io.WriteString(c.announce, line[start:]+"\n")
	return line[:start], start == 0
}

func (c *child) claimCrash(line string) (rest string, claimed bool) {
	claimed = c.stack != nil || crashLine.MatchString(line)
	if claimed && len(c.stack) < maxCrashLines {
		c.stack = append(c.stack, line)
	}
	return line, claimed
}

// crash returns the dead process's last words, without its bystanding goroutines.
func (c *child) crash() string {
	var kept []string
	for i, block := range strings.Split(strings.Join(c.stack, "\n"), "\n\n") {
		if i < 2 || strings.Contains(block, "[running") || strings.Contains(block, "endpoint.(*Simulation).") {
			kept = append(kept, block)
		}
	}
	return strings.Join(kept, "\n\n")
}

// kill reports whether there was a process to kill.
func (c *child) kill() bool {
	c.starting.Lock()
	defer c.starting.Unlock()
	if c.cmd.Process != nil {
		_ = c.cmd.Process.Kill()
	}
	return c.cmd.Process != nil
}

// Kill is called by go-plugin when it gives up on the handshake.
func (c *child) Kill(context.Context) error {
	select {
	case <-c.exited:
	default:
		c.timedOut.Store(true)
		c.kill()
	}
	return nil
}

func (c *child) Wait(context.Context) error {
	<-c.exited
	return nil
}

func (c *child) Stdout() io.ReadCloser         { return c.handshake }
func (*child) Stderr() io.ReadCloser           { return io.NopCloser(strings.NewReader("")) }
func (c *child) Name() string                  { return c.cmd.Path }
func (c *child) ID() string                    { return strconv.FormatInt(c.pid.Load(), 10) }
func (*child) Diagnose(context.Context) string { return "" }

func (*child) PluginToHost(network, address string) (string, string, error) {
	return network, address, nil
}

func (*child) HostToPlugin(network, address string) (string, string, error) {
	return network, address, nil
}
