//go:build !linux

package devserver

import "os/exec"

func startApart(cmd *exec.Cmd) error { return cmd.Start() }

// killAll ends the browser, whose helpers then end by themselves.
func killAll(cmd *exec.Cmd) { _ = cmd.Process.Kill() } // it may have gone already
