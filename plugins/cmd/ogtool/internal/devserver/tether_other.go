//go:build !linux

package devserver

import "os/exec"

func tether(*exec.Cmd) {}

// killAll ends the browser, whose helpers then end by themselves.
func killAll(cmd *exec.Cmd) { _ = cmd.Process.Kill() } // it may have gone already
