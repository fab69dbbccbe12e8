// Command gotest runs go test with its own arguments, prints what go test would, and then lists the tests that
// skipped. When OG_SKIPS names a list of the skips that are allowed, any other fails the run.
package main

import (
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
)

func main() {
	if err := run(os.Stdout, os.Args[1:], os.Getenv("OG_SKIPS")); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func run(out io.Writer, args []string, listPath string) error {
	var list allowList
	if listPath != "" {
		text, err := os.ReadFile(listPath)
		if err != nil {
			return err
		}
		list, err = parseAllowList(listPath, string(text))
		if err != nil {
			return err
		}
	}

	goTest := exec.Command("go", append([]string{"test", "-json"}, args...)...)
	goTest.Stderr = os.Stderr
	events, err := goTest.StdoutPipe()
	if err != nil {
		return err
	}
	if err := goTest.Start(); err != nil {
		return err
	}
	skips, err := follow(events, out)
	err = errors.Join(err, goTest.Wait())

	for _, s := range skips {
		if listPath == "" || list.allows(s) {
			fmt.Fprintln(out, "skipped:", s)
			continue
		}
		fmt.Fprintf(out, "--- FAIL: %s\n", s.test)
		fmt.Fprintf(out, "    it skipped, and %s does not list that: %s\n", listPath, s.reason)
		fmt.Fprintf(out, "FAIL\t%s\n", s.pkg)
		err = errors.New("a test skipped: install what it needs in .ci/setup, or list it with its reason")
	}
	return err
}
