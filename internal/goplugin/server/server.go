// Package server is the plugin's side of the go-plugin adapter: it carries the contract over gRPC and,
// for a game's ticks, over a mailbox in shared memory.
package server

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"os/signal"
	"syscall"
	"time"

	"github.com/hashicorp/go-hclog"
	"github.com/hashicorp/go-plugin"
	"google.golang.org/grpc"

	"github.com/ogkernel/ogkernel/internal/atomicfile"
	"github.com/ogkernel/ogkernel/internal/contract"
	"github.com/ogkernel/ogkernel/internal/wire"
)

// Serve runs a plugin until the kernel is done with it or gone, and then ends the process.
func Serve(p contract.Plugin) {
	attach := os.Getenv("OG_ATTACH")
	if attach == "" && os.Getenv(wire.CookieKey) != wire.CookieValue {
		const advice = "name it in a manifest, then run `ogkernel --config game.toml`"
		fmt.Fprintf(os.Stderr, "%s is run by ogkernel: %s.\n", p.Info().Name, advice)
		os.Exit(2)
	}
	s := newService(p)
	config := &plugin.ServeConfig{
		HandshakeConfig:  plugin.HandshakeConfig{MagicCookieKey: wire.CookieKey, MagicCookieValue: wire.CookieValue},
		VersionedPlugins: map[int]plugin.PluginSet{wire.Protocol: {"plugin": registrar{service: s}}},
		Logger:           hclog.New(&hclog.LoggerOptions{Level: hclog.Warn, JSONFormat: true}),
		GRPCServer: func(options []grpc.ServerOption) *grpc.Server {
			return grpc.NewServer(append(options, grpc.MaxRecvMsgSize(wire.MaxMessage), grpc.NumStreamWorkers(2))...)
		},
	}
	if attach != "" {
		config.Test = announce(attach)
	} else {
		linger()
	}
	plugin.Serve(config)
	os.Exit(0)
}

// signalGrace is how long a plugin outlives a signal to end.
const signalGrace = 5 * time.Second

// linger delays the end that a signal asks for. A service manager, timeout(1) or a
// closing terminal signals the kernel too, which then stops its plugins in good order.
func linger() {
	ended := make(chan os.Signal, 1)
	signal.Notify(ended, syscall.SIGTERM, syscall.SIGHUP)
	go func() {
		<-ended
		time.Sleep(signalGrace)
		os.Exit(1)
	}()
}

// announce has go-plugin skip the handshake, and writes what it would have said to a file.
func announce(file string) *plugin.ServeTestConfig {
	ready := make(chan *plugin.ReattachConfig)
	go func() {
		r := <-ready
		data, _ := json.Marshal(wire.Attach{
			Protocol: r.ProtocolVersion, Network: r.Addr.Network(), Address: r.Addr.String(), PID: r.Pid,
		})
		if err := atomicfile.WriteFile(file, data, 0o600); err != nil {
			fmt.Fprintln(os.Stderr, "OG_ATTACH:", err)
			os.Exit(2)
		}
	}()
	return &plugin.ServeTestConfig{ReattachConfigCh: ready}
}

type registrar struct {
	plugin.NetRPCUnsupportedPlugin
	service *service
}

func (r registrar) GRPCServer(_ *plugin.GRPCBroker, s *grpc.Server) error {
	wire.RegisterPluginServer(s, r.service)
	return nil
}

func (registrar) GRPCClient(context.Context, *plugin.GRPCBroker, *grpc.ClientConn) (any, error) {
	return nil, nil
}
