package devserver

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"runtime"
	"slices"
	"time"

	"golang.org/x/term"

	"github.com/ogkernel/ogkernel/plugins/fault"
)

// chromiumNames are tried in turn, unless OG_CHROMIUM names the program.
var chromiumNames = []string{
	"chromium", "chromium-browser", "google-chrome", "chrome",
	"/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
	`C:\Program Files\Google\Chrome\Application\chrome.exe`,
	`C:\Program Files (x86)\Microsoft\Edge\Application\msedge.exe`,
}

var chromiumFlags = []string{
	"--headless", "--window-size=64,64", "--no-first-run", "--no-default-browser-check",
	// It has no business with any other server, nor with the user's keyring.
	"--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic",
	"--disable-extensions", "--disable-default-apps", "--disable-breakpad", "--no-proxy-server",
	"--password-store=basic", "--use-mock-keychain", "--disable-dev-shm-usage",
	// Nobody sees its toolbar or opens a second tab, and each would start a process.
	"--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,InitialWebUI,WebUIReloadButton," +
		"PreloadTopChromeWebUI,SpareRendererForSitePerProcess",
	// Drawing in software gives the same pictures on every machine.
	"--use-angle=swiftshader", "--enable-unsafe-swiftshader", "--disable-gpu-compositing", "--disable-gpu-watchdog",
	"--autoplay-policy=no-user-gesture-required", "--mute-audio",
	"--disable-background-timer-throttling", "--disable-renderer-backgrounding",
}

// chromium is a headless browser with one page, and a profile of its own.
type chromium struct {
	cmd     *exec.Cmd
	profile string
	ended   chan error
}

func findChromium() (string, error) {
	names := chromiumNames
	if chosen := os.Getenv("OG_CHROMIUM"); chosen != "" {
		names = []string{chosen}
	}
	for _, name := range names {
		if path, err := exec.LookPath(name); err == nil {
			return path, nil
		}
	}
	return "", fault.New("web-no-chromium", "a headless run on the web needs Chromium, and there is no %s", names[0]).
		Fix("install Chromium or Chrome, or name its program in OG_CHROMIUM")
}

func startChromium(url string) (*chromium, error) {
	program, err := findChromium()
	if err != nil {
		return nil, err
	}
	profile, err := os.MkdirTemp("", "ogkernel-chromium-")
	if err != nil {
		return nil, err
	}
	args := slices.Concat(chromiumFlags, []string{"--user-data-dir=" + profile})
	if os.Geteuid() == 0 {
		args = append(args, "--no-sandbox") // without which it does not start
	}
	var complaints bytes.Buffer
	c := &chromium{cmd: exec.Command(program, append(args, url)...), profile: profile, ended: make(chan error, 1)}
	c.cmd.Env = append(os.Environ(), "TMPDIR="+profile)
	c.cmd.Stderr = &complaints
	c.cmd.WaitDelay = time.Second
	if err := startApart(c.cmd); err != nil {
		_ = os.Remove(profile) // it is empty
		return nil, fault.New("web-no-chromium", "cannot start %s: %w", program, err)
	}
	go func() {
		defer close(c.ended)
		_ = c.cmd.Wait() // its state says how it ended
		last := complaints.Bytes()[max(complaints.Len()-2000, 0):]
		c.ended <- fault.New("web-chromium", "Chromium ended before the run did (%v):\n%s", c.cmd.ProcessState, last)
	}()
	return c, nil
}

func (c *chromium) stop() {
	killAll(c.cmd)
	for range c.ended { // until it has gone
	}
	_ = os.RemoveAll(c.profile) // at worst it stays among the temporary files
}

// openInBrowser shows the page to a person at a terminal.
func openInBrowser(url string) {
	if !term.IsTerminal(int(os.Stdout.Fd())) {
		return
	}
	opener := []string{"xdg-open"}
	switch runtime.GOOS {
	case "darwin":
		opener = []string{"open"}
	case "windows":
		opener = []string{"rundll32", "url.dll,FileProtocolHandler"}
	}
	go func() {
		if exec.Command(opener[0], append(opener[1:], url)...).Run() != nil {
			fmt.Fprintln(os.Stderr, "open that address in a browser")
		}
	}()
}
