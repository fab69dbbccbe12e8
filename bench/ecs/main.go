// Command ecs times the world against EnTT and plain slices, in turns, and prints the ratios of the best times.
//
//	micromamba create -p /tmp/entt -c conda-forge entt=3.16
//	go run . -include /tmp/entt/include
package main

import (
	"bufio"
	"flag"
	"fmt"
	"io"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"text/tabwriter"
	"time"

	"golang.org/x/sys/unix"
)

func main() {
	include := flag.String("include", "/usr/include", "the folder that holds entt/")
	rounds := flag.Int("rounds", 100, "how many times to time each side")
	flag.Parse()
	runtime.LockOSThread()
	if err := compare(*include, *rounds); err != nil {
		log.Fatal(err)
	}
}

func compare(include string, rounds int) error {
	dir, err := os.MkdirTemp("", "entt")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	entt, err := startPeer(include, filepath.Join(dir, "entt"))
	if err != nil {
		return err
	}
	defer entt.in.Close()

	table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "work\tours, ns\tagainst\tns\tratio\ttarget")
	for _, row := range rows {
		c := newCrowd()
		ours := c.system(row.ours(c))
		theirs := func() (time.Duration, error) { return entt.time(row.peer) }
		against := "EnTT " + row.peer
		if row.peer == "" {
			plain := plainSlices()
			theirs, against = func() (time.Duration, error) { return timed(plain), nil }, "Go slices"
		}
		best, peerBest := time.Hour, time.Hour
		for range rounds {
			took, err := theirs()
			if err != nil {
				return err
			}
			best, peerBest = min(best, timed(ours)), min(peerBest, took)
		}
		fmt.Fprintf(table, "%s\t%.2f\t%s\t%.2f\t%.2f\t%.2f\n", row.name, float64(best)/crowdSize,
			against, float64(peerBest)/crowdSize, float64(best)/float64(peerBest), row.target)
	}
	return table.Flush()
}

// timed runs work once to warm the cache, and then times it.
func timed(work func()) time.Duration {
	work()
	start := cpuTime()
	work()
	return cpuTime() - start
}

// cpuTime is this thread's, so that a busy machine disturbs the comparison less.
func cpuTime() time.Duration {
	var t unix.Timespec
	_ = unix.ClockGettime(unix.CLOCK_THREAD_CPUTIME_ID, &t) // fails only for an unknown clock
	return time.Duration(t.Nano())
}

// A peer is the running C++ program.
type peer struct {
	in  io.WriteCloser
	out *bufio.Reader
}

func startPeer(include, program string) (*peer, error) {
	compile := exec.Command("c++", "-std=c++20", "-O3", "-DNDEBUG", "-I", include, "-o", program,
		filepath.Join("entt", "main.cpp"))
	if output, err := compile.CombinedOutput(); err != nil {
		return nil, fmt.Errorf("compiling against EnTT (see -include): %w\n%s", err, output)
	}
	cmd := exec.Command(program)
	in, err := cmd.StdinPipe()
	if err != nil {
		return nil, err
	}
	out, err := cmd.StdoutPipe()
	if err != nil {
		return nil, err
	}
	return &peer{in, bufio.NewReader(out)}, cmd.Start()
}

func (p *peer) time(work string) (took time.Duration, err error) {
	fmt.Fprintln(p.in, work)
	_, err = fmt.Fscanln(p.out, &took)
	return took, err
}
