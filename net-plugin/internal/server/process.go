package server

import (
	"bytes"
	"context"
	"encoding/json"
	"os"
	"os/exec"
	"slices"
	"strings"
	"time"

	"github.com/hashicorp/go-hclog"

	"github.com/ogkernel/ogkernel/net-plugin/internal/keeper"
	"github.com/ogkernel/ogkernel/plugins/fault"
)

// keeperFlags are those of every keeper. A published game takes them all.
var keeperFlags = []string{
	"--headless", "--no-render", "--set", "plugins.audio.enabled=false", "--set", "run.rewind_mb=4",
	"--set", "run.realtime=false", "--log-level", "warn",
}

func (s *Server) command(ctx context.Context, orders keeper.Orders, flags ...string) *exec.Cmd {
	kernel := s.options.Kernel
	cmd := exec.CommandContext(ctx, kernel[0], slices.Concat(kernel[1:], keeperFlags, flags)...)
	text, _ := json.Marshal(orders) // text and a number
	cmd.Env = append(os.Environ(), keeper.Variable+"="+string(text))
	cmd.WaitDelay = time.Second
	return cmd
}

// tryGame starts the game and stops it, which also builds it if it has to be built.
func (s *Server) tryGame(ctx context.Context) error {
	cmd := s.command(ctx, keeper.Orders{}, "--ticks", "0", "--room", "trial", "--out", s.state.out(""))
	cmd.Stderr = os.Stderr
	if err := cmd.Run(); err != nil {
		return fault.New("serve-game", "the game does not start: %w", err).Fix("correct what it says above")
	}
	return nil
}

// runKeeper runs a room's keeper to its end.
func (s *Server) runKeeper(ctx context.Context, room string, log hclog.Logger) error {
	orders := keeper.Orders{Secret: s.secret, File: s.state.world(room), SaveEvery: s.options.SaveEvery}
	cmd := s.command(ctx, orders, "--room", s.address+"/"+room, "--out", s.state.out(room))
	// Rooms share the cores. The server's own environment comes later, and so can say otherwise.
	cmd.Env = append([]string{"GOMAXPROCS=1"}, cmd.Env...)
	cmd.Stdout = &lines{each: s.hearReport}
	cmd.Stderr = &lines{each: func(line string) { log.Warn(line) }}
	if err := cmd.Start(); err != nil {
		return err
	}
	log.Info("the room is open", "pid", cmd.Process.Pid)
	defer log.Info("the room is put away")
	return cmd.Wait()
}

func (s *Server) hearReport(line string) {
	var report keeper.Report
	text, isReport := strings.CutPrefix(line, keeper.ReportPrefix)
	if isReport && json.Unmarshal([]byte(text), &report) == nil {
		s.counts.saves.Add(1)
		s.counts.ticks.Add(report.Ticks)
		s.counts.repairs.Add(report.Repairs)
	}
}

// lines is a writer that hands over what it is given, a line at a time.
type lines struct {
	each func(line string)
	rest []byte
}

func (l *lines) Write(p []byte) (int, error) {
	l.rest = append(l.rest, p...)
	for {
		line, rest, whole := bytes.Cut(l.rest, []byte("\n"))
		if !whole {
			return len(p), nil
		}
		l.each(string(line))
		l.rest = rest
	}
}
