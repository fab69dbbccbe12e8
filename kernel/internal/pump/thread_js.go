package pump

import (
	"runtime"

	"github.com/ogkernel/ogkernel/internal/browser"
)

// shareThread lets the other goroutines run, since nothing takes the one thread from a busy one. It then waits for
// as long as the page asks: for the browser to have a turn, or for a download that the picture needs.
func shareThread() {
	runtime.Gosched()
	if browser.HasPage() {
		_, _ = browser.Await(browser.Page.Call("betweenTicks")) // it never fails
	}
}
