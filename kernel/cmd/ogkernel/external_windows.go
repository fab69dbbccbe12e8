package main

import (
	"os"
	"os/exec"
	"os/signal"
)

// replaceProcess stands in for exec, which Windows lacks: it waits, and leaves Ctrl-C to the child.
func replaceProcess(path string, args []string) (int, error) {
	signal.Notify(make(chan os.Signal, 1), os.Interrupt)
	cmd := exec.Command(path, args...)
	cmd.Stdin, cmd.Stdout, cmd.Stderr = os.Stdin, os.Stdout, os.Stderr
	if err := cmd.Run(); cmd.ProcessState == nil {
		return 0, err
	}
	return cmd.ProcessState.ExitCode(), nil
}
