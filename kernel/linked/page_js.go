package linked

import (
	"context"
	"io/fs"
	"os"
	"syscall/js"

	"github.com/ogkernel/ogkernel/internal/assetpack"
	"github.com/ogkernel/ogkernel/internal/browser"
	"github.com/ogkernel/ogkernel/internal/contract"
	"github.com/ogkernel/ogkernel/internal/endpoint"
	"github.com/ogkernel/ogkernel/kernel/internal/cli"
	"github.com/ogkernel/ogkernel/kernel/internal/logs"
	"github.com/ogkernel/ogkernel/kernel/internal/manifest"
	"github.com/ogkernel/ogkernel/kernel/internal/run"
)

// pageRun is what a page says of the run that it wants.
type pageRun struct {
	Path      string
	Manifest  string // the text of a bundle's
	Overrides []string
	Assets    assetpack.Index // of a bundle
	Handover  []byte          // from the program that a served page ran before
}

// LinkPage is [Link] for a bundle in a browser, whose manifest is in its page and whose assets are downloaded.
func LinkPage(program Program) {
	wanted := readPageRun()
	m, err := manifest.Parse(wanted.Path, []byte(wanted.Manifest), manifest.WebPlatform, overridesOf(wanted.Overrides))
	if err == nil {
		err = adoptSlots(m, program.MainSlot) // a bundle has no folder
	}
	if err != nil {
		exit(err, false)
	}
	endpoint.Host = func(first contract.Plugin) {
		h := newPageHost(program, m, first, assetpack.Open(wanted.Assets, downloads{}))
		exit(cli.Summarise(context.Background(), run.New(m, h, h.log, os.Stdout), m.Run.JSON), m.Run.JSON)
	}
}

func readPageRun() (wanted pageRun) {
	// A hidden tab's timers are slow, so the page calls this to have Go look at its own.
	wake, _ := browser.Signal()
	browser.Page.Set("wake", wake)
	if err := browser.Decode(browser.Page.Get("run"), &wanted); err != nil {
		exit(err, false)
	}
	return wanted
}

// exit ends the program, and has the page say why if it failed.
func exit(err error, asJSON bool) {
	if err != nil {
		browser.Page.Set("failure", err.Error())
	}
	os.Exit(cli.Report(err, asJSON))
}

// pageHost is the host of a game in a browser.
type pageHost struct{ *linkedHost }

func newPageHost(program Program, m *manifest.Manifest, first contract.Plugin, assets fs.FS) pageHost {
	h := &linkedHost{program: program, manifest: m, log: logs.New(os.Stderr, m.Run.LogLevel), assets: assets}
	h.first.Store(&first)
	return pageHost{h}
}

// KeepCrash implements [host.CrashKeeper]: the page offers the file to the player.
func (h pageHost) KeepCrash(name string, replay []byte) bool {
	browser.Page.Set("crash", map[string]any{"name": name, "replay": browser.Array(replay)})
	return !h.manifest.Run.Web
}

// downloads is the stream of a bundle's assets. A read waits for its blobs however long they take, since a game
// that found a file missing would no longer be the run that it is anywhere else.
type downloads struct{}

func (downloads) ReadAt(into []byte, offset int64) (int, error) {
	array, err := browser.Await(browser.Page.Get("assets").Call("read", offset, len(into)))
	if err != nil {
		return 0, err
	}
	return js.CopyBytesToGo(into, array), nil
}
