// Package devserver is `ogkernel --web`: it serves a game's page on a loopback port, and is to the kernel in that
// page what the operating system is to one on a desktop. It lends it files and standard output, and runs the
// plugins that are not linked, such as the probe. For a headless run it opens the page in Chromium itself.
package devserver

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"time"

	"github.com/ogkernel/ogkernel/internal/patience"
	"github.com/ogkernel/ogkernel/plugins/fault"
)

// Exit statuses, as the kernel has them.
const (
	exitFailed = 1
	exitUsage  = 2
)

const (
	// silenceLimit is how long a headless page may go without a sign of life.
	silenceLimit = 60 * time.Second
	// endLimit is how long a page has to end its run once it is told to.
	endLimit = 10 * time.Second
)

// Run serves one run of a manifest, which overrides of the form KEY=VALUE change, and returns its exit status.
func Run(ctx context.Context, manifest string, overrides []string) int {
	p, err := openProject(ctx, manifest, overrides)
	if err != nil {
		return report(err, exitUsage, p.Run.JSON)
	}
	s, err := listen(p)
	if err != nil {
		return report(err, exitUsage, p.Run.JSON)
	}
	defer s.close()
	fmt.Println("web:", s.url)

	var browserEnded <-chan error
	if p.Run.Headless {
		browser, err := startChromium(s.url)
		if err != nil {
			return report(err, exitUsage, p.Run.JSON)
		}
		defer browser.stop()
		browserEnded = browser.ended
	} else {
		openInBrowser(s.url)
	}
	if p.Run.Watch {
		go p.watch(ctx, s.announce)
	}
	status, err := s.await(ctx, browserEnded)
	if err != nil {
		return report(err, exitFailed, p.Run.JSON)
	}
	return status
}

// await waits for the page's run to end.
func (s *server) await(ctx context.Context, browserEnded <-chan error) (status int, err error) {
	interrupted := ctx.Done()
	limit := silenceLimit * patience.Factor
	silence := time.NewTimer(limit)
	for {
		select {
		case status := <-s.exited:
			// A watched game that cannot start may be mended, and the page loaded again.
			if status != exitUsage || !s.project.Run.Watch || s.project.Run.Headless || ctx.Err() != nil {
				return status, nil
			}
		case <-s.alive:
			silence.Reset(limit)
		case <-silence.C:
			if s.project.Run.Headless || ctx.Err() != nil {
				return 0, fault.New("web-hung", "the page has not answered for %v", limit).
					Fix("run the game without --web, which names a system that does not return")
			}
		case <-interrupted:
			if !s.notify("interrupt", nil) {
				return 0, nil
			}
			interrupted = nil
			limit = endLimit * patience.Factor
			silence.Reset(limit)
		case err := <-browserEnded:
			return 0, err
		case text := <-s.failed:
			if s.project.Run.Headless {
				return 0, fault.New("web-page", "the page failed: %w", errors.New(text))
			}
			fmt.Fprintln(os.Stderr, "the page failed:", text)
		}
	}
}

// report says what went wrong as the kernel would, and returns the status.
func report(err error, status int, asJSON bool) int {
	faults := fault.List(err)
	for _, e := range faults {
		fmt.Fprintln(os.Stderr, "error:", e)
	}
	if asJSON {
		_ = json.NewEncoder(os.Stdout).Encode(map[string][]*fault.Error{"errors": faults})
	}
	return status
}
