package main

import (
	"os/exec"
	"regexp"
	"strings"
	"testing"
)

func TestItLinksNoFormatThatItDoesNotUse(t *testing.T) {
	out, err := exec.Command("go", "list", "-deps", ".").Output()
	if err != nil || !strings.Contains(string(out), "plugins/game\n") {
		t.Fatalf("go list gave %q, %v", out, err)
	}
	unwanted := regexp.MustCompile(`(?m)^.*(gltf|modelfile|tiled|ldtk|typesetting|asset/font|internal/render).*$`)
	if linked := unwanted.FindAllString(string(out), -1); linked != nil {
		t.Errorf("it links %q", linked)
	}
}
