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

// listenFlags are those that a relay and a dedicated server share.
type listenFlags struct {
	Listen string   `default:"127.0.0.1:7400" placeholder:"ADDR" help:"Where to listen (${default}). Port 0 picks one."`
	Token  string   `env:"OG_RELAY_TOKEN" help:"A secret that every peer must present."`
	Cert   string   `and:"tls" placeholder:"FILE" help:"A PEM certificate chain, to serve wss://."`
	Key    string   `and:"tls" placeholder:"FILE" help:"Its private key."`
	Origin []string `placeholder:"HOST" help:"Web pages that may connect, such as *.example.com."`

	MaxConnections int           `default:"${connections}" help:"Connections at once."`
	MessageRate    int           `default:"${messages}" help:"Messages a second from one peer, before it is dropped."`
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

var errBadLimit = fault.New("relay-limit", "a limit is zero or less").Fix("give every limit a positive value")

// options returns those of a relay that logs under a name, with the two limits whose defaults differ.
func (f *listenFlags) options(name string, rooms, byteRate int) (relay.Options, error) {
	if min(rooms, f.MaxConnections, f.MessageRate, byteRate, f.Queue, int(f.Timeout.Milliseconds())) < 1 {
		return relay.Options{}, errBadLimit
	}
	return relay.Options{
		Token:       f.Token,
		Origins:     f.Origin,
		Rooms:       rooms,
		Connections: f.MaxConnections,
		MessageRate: f.MessageRate,
		ByteRate:    byteRate,
		Queue:       f.Queue,
		Timeout:     f.Timeout,
		Log:         hclog.New(&hclog.LoggerOptions{Name: name, Level: hclog.LevelFromString(f.LogLevel)}),
	}, nil
}

func (f *listenFlags) listen(log hclog.Logger) (listener net.Listener, url string, err error) {
	var secure *tls.Config
	if f.Cert != "" {
		pair, err := tls.LoadX509KeyPair(f.Cert, f.Key)
		if err != nil {
			return nil, "", fault.New("relay-certificate", "%w", err).At(f.Cert, 0).
				Fix("give --cert and --key the PEM files of one certificate")
		}
		secure = &tls.Config{Certificates: []tls.Certificate{pair}, MinVersion: tls.VersionTLS12}
	}
	listener, err = net.Listen("tcp", f.Listen)
	if err != nil {
		return nil, "", fault.New("relay-listen", "%w", err).Fix("give --listen a HOST:PORT that is free, or port 0")
	}
	if address, ok := listener.Addr().(*net.TCPAddr); ok && !address.IP.IsLoopback() && f.Token == "" {
		log.Warn("anyone who can reach this address may use it; --token limits that")
	}
	if secure != nil {
		return tls.NewListener(listener, secure), "wss://" + listener.Addr().String(), nil
	}
	return listener, "ws://" + listener.Addr().String(), nil
}

func interruptible() (context.Context, context.CancelFunc) {
	return signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
}

// serveHTTP says where it listens, and serves until ctx ends. It leaves the WebSockets to the handler.
func serveHTTP(ctx context.Context, listener net.Listener, url string, handler http.Handler, o relay.Options) error {
	server := &http.Server{
		Handler:           handler,
		ReadHeaderTimeout: o.Timeout,
		IdleTimeout:       o.Timeout,
		MaxHeaderBytes:    16 << 10,
		ErrorLog:          o.Log.StandardLogger(&hclog.StandardLoggerOptions{ForceLevel: hclog.Debug}),
	}
	context.AfterFunc(ctx, func() { _ = server.Close() })
	fmt.Println("relay:", url)
	if err := server.Serve(listener); !errors.Is(err, http.ErrServerClosed) {
		return err
	}
	return nil
}

func shutDown(rooms *relay.Relay, log hclog.Logger) {
	log.Info("shutting down", "connections", rooms.Health().Connections)
	ctx, cancel := context.WithTimeout(context.Background(), shutdownGrace)
	defer cancel()
	rooms.Shutdown(ctx)
}
