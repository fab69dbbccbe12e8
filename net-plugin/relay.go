package main

import (
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"net"
	"net/http"
	"os"
	"os/signal"
	"strconv"
	"syscall"
	"time"

	"github.com/alecthomas/kong"
	"github.com/hashicorp/go-hclog"

	"github.com/ogkernel/ogkernel/net-plugin/internal/protocol"
	"github.com/ogkernel/ogkernel/net-plugin/internal/relay"
	"github.com/ogkernel/ogkernel/plugins/fault"
)

// shutdownGrace is how long peers get to hear that the relay is shutting down.
const shutdownGrace = 2 * time.Second

type relayCommand struct {
	Listen string   `default:"127.0.0.1:7400" placeholder:"ADDR" help:"Where to listen (${default}). Port 0 picks one; 0.0.0.0 lets other machines in."`
	Token  string   `env:"OG_RELAY_TOKEN" help:"A secret that every peer must present."`
	Cert   string   `and:"tls" placeholder:"FILE" help:"A PEM certificate chain, to serve wss://."`
	Key    string   `and:"tls" placeholder:"FILE" help:"Its private key."`
	Origin []string `placeholder:"HOST" help:"Web pages that may connect, such as *.example.com."`

	MaxRooms       int           `default:"${rooms}" help:"Rooms at once."`
	MaxConnections int           `default:"${connections}" help:"Connections at once."`
	MessageRate    int           `default:"${messages}" help:"Messages a second from one peer, before it is dropped."`
	ByteRate       int           `default:"${bytes}" help:"Bytes a second, likewise."`
	Queue          int           `default:"${queue}" help:"Bytes that may wait for one peer, before it is dropped."`
	Timeout        time.Duration `default:"${timeout}" help:"How long a peer may take to answer a ping."`

	LogLevel string `default:"info" enum:"trace,debug,info,warn,error,off" help:"What to log on standard error."`
}

var relayDefaults = kong.Vars{
	"rooms":       strconv.Itoa(relay.DefaultRooms),
	"connections": strconv.Itoa(relay.DefaultConnections),
	"messages":    strconv.Itoa(protocol.MessageRate),
	"bytes":       strconv.Itoa(protocol.ByteRate),
	"queue":       strconv.Itoa(relay.DefaultQueue),
	"timeout":     relay.DefaultTimeout.String(),
}

// Run serves until an interrupt.
func (c *relayCommand) Run() error {
	if min(c.MaxRooms, c.MaxConnections, c.MessageRate, c.ByteRate, c.Queue, int(c.Timeout.Milliseconds())) < 1 {
		return fault.New("relay-limit", "a limit is zero or less").Fix("give every limit a positive value")
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	listener, url, err := c.listen()
	if err != nil {
		return err
	}
	log := hclog.New(&hclog.LoggerOptions{Name: "relay", Level: hclog.LevelFromString(c.LogLevel)})
	if address, ok := listener.Addr().(*net.TCPAddr); ok && !address.IP.IsLoopback() && c.Token == "" {
		log.Warn("anyone who can reach this address may use the relay; --token limits that")
	}
	rooms := relay.New(relay.Options{
		Token: c.Token, Origins: c.Origin, Rooms: c.MaxRooms, Connections: c.MaxConnections,
		MessageRate: c.MessageRate, ByteRate: c.ByteRate, Queue: c.Queue, Timeout: c.Timeout, Log: log,
	})
	server := &http.Server{
		Handler: rooms, ReadHeaderTimeout: c.Timeout, IdleTimeout: c.Timeout, MaxHeaderBytes: 16 << 10,
		ErrorLog: log.StandardLogger(&hclog.StandardLoggerOptions{ForceLevel: hclog.Debug}),
	}
	context.AfterFunc(ctx, func() { _ = server.Close() }) // which leaves the WebSockets to rooms
	fmt.Println("relay:", url)
	if err := server.Serve(listener); !errors.Is(err, http.ErrServerClosed) {
		return err
	}
	log.Info("shutting down", "connections", rooms.Health().Connections)
	ctx, cancel := context.WithTimeout(context.Background(), shutdownGrace)
	defer cancel()
	rooms.Shutdown(ctx)
	return nil
}

func (c *relayCommand) listen() (net.Listener, string, error) {
	var secure *tls.Config
	if c.Cert != "" {
		pair, err := tls.LoadX509KeyPair(c.Cert, c.Key)
		if err != nil {
			return nil, "", fault.New("relay-certificate", "%w", err).At(c.Cert, 0).
				Fix("give --cert and --key the PEM files of one certificate")
		}
		secure = &tls.Config{Certificates: []tls.Certificate{pair}, MinVersion: tls.VersionTLS12}
	}
	listener, err := net.Listen("tcp", c.Listen)
	switch {
	case err != nil:
		return nil, "", fault.New("relay-listen", "%w", err).Fix("give --listen a HOST:PORT that is free, or port 0")
	case secure != nil:
		return tls.NewListener(listener, secure), "wss://" + listener.Addr().String(), nil
	}
	return listener, "ws://" + listener.Addr().String(), nil
}
