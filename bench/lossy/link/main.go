//go:build linux

// Command link is a bad cable, for kernels that have no netem. It makes two network interfaces, and carries IP
// packets between them late and with losses, which TCP then has to recover from as it would on a real link.
package main

import (
	"flag"
	"fmt"
	"log"
	"math/rand/v2"
	"os"
	"os/signal"
	"sync/atomic"
	"syscall"
	"time"

	"golang.org/x/sys/unix"
)

var (
	delay  = flag.Duration("delay", 65*time.Millisecond, "each way")
	jitter = flag.Duration("jitter", 20*time.Millisecond, "up to so much more, keeping the packets in order")
	loss   = flag.Float64("loss", 0.02, "the share of packets that is lost, each way")

	carried, lost atomic.Int64
)

func main() {
	flag.Parse()
	if flag.NArg() != 2 {
		log.Fatal("usage: link [flags] INTERFACE INTERFACE")
	}
	near, far := openTunnel(flag.Arg(0)), openTunnel(flag.Arg(1))
	go carry(near, far)
	go carry(far, near)
	stop := make(chan os.Signal, 1)
	signal.Notify(stop, os.Interrupt, syscall.SIGTERM)
	<-stop
	fmt.Printf("%s: carried %d packets, and lost %d\n", flag.Arg(0), carried.Load(), lost.Load())
}

func openTunnel(name string) *os.File {
	fd, err := unix.Open("/dev/net/tun", unix.O_RDWR|unix.O_NONBLOCK, 0)
	if err != nil {
		log.Fatal(err)
	}
	request, err := unix.NewIfreq(name)
	if err != nil {
		log.Fatal(err)
	}
	request.SetUint16(unix.IFF_TUN | unix.IFF_NO_PI)
	if err := unix.IoctlIfreq(fd, unix.TUNSETIFF, request); err != nil {
		log.Fatal(err)
	}
	return os.NewFile(uintptr(fd), name)
}

type packet struct {
	data []byte
	due  time.Time
}

func carry(from, to *os.File) {
	wire := make(chan packet, 4096)
	go func() {
		for p := range wire {
			time.Sleep(time.Until(p.due))
			_, _ = to.Write(p.data) // an interface that is down loses it
		}
	}()
	for {
		data := make([]byte, 2048)
		n, err := from.Read(data)
		if err != nil {
			log.Fatal(err)
		}
		if rand.Float64() < *loss {
			lost.Add(1)
			continue
		}
		carried.Add(1)
		wire <- packet{data[:n], time.Now().Add(*delay + rand.N(*jitter+1))}
	}
}
