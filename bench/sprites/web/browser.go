//go:build linux

package main

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"syscall"
)

// browser is a new Chromium, which has nothing in its caches, with one page.
type browser struct {
	cmd     *exec.Cmd
	profile string
}

func openBrowser(url string) browser {
	profile := must(os.MkdirTemp("", "chromium"))
	cmd := exec.Command("chromium", "--headless", "--window-size=500,300", "--no-first-run", "--user-data-dir="+profile,
		"--use-angle=swiftshader", "--enable-unsafe-swiftshader", "--disable-gpu-compositing", "--disable-extensions",
		"--disable-background-networking", "--disable-component-update", "--disable-sync",
		"--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,InitialWebUI,WebUIReloadButton,"+
			"PreloadTopChromeWebUI",
		url)
	if os.Geteuid() == 0 {
		cmd.Args = append(cmd.Args, "--no-sandbox")
	}
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	check(cmd.Start())
	return browser{cmd, profile}
}

func (b browser) close() {
	_ = syscall.Kill(-b.cmd.Process.Pid, syscall.SIGKILL)
	_ = b.cmd.Wait()
	_ = os.RemoveAll(b.profile)
}

// threadTime returns the milliseconds for which the page's thread has run. Its process is the busiest renderer.
func (b browser) threadTime() float64 {
	var longest float64
	for _, dir := range must(filepath.Glob("/proc/[0-9]*")) {
		group, _ := syscall.Getpgid(must(strconv.Atoi(filepath.Base(dir))))
		command, _ := os.ReadFile(dir + "/cmdline") // the process may have gone
		if group != b.cmd.Process.Pid || !bytes.Contains(command, []byte("--type=renderer")) {
			continue
		}
		var nanoseconds float64
		statistics, _ := os.ReadFile(dir + "/schedstat")
		_, _ = fmt.Sscan(string(statistics), &nanoseconds)
		longest = max(longest, nanoseconds/1e6)
	}
	return longest
}
