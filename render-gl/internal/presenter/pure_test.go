package presenter

import (
	"os/exec"
	"regexp"
	"strings"
	"testing"
)

// A browser's platform must be able to serve in place of SDL and OpenGL.
func TestItNeedsNeitherSDLNorOpenGL(t *testing.T) {
	out, err := exec.Command("go", "list", "-deps", ".").Output()
	if err != nil || !strings.Contains(string(out), "internal/draw2d\n") {
		t.Fatalf("go list gave %q, %v", out, err)
	}
	if linked := regexp.MustCompile(`(?m)^.*(go-gl|go-sdl2).*$`).FindAllString(string(out), -1); linked != nil {
		t.Errorf("it links %q", linked)
	}
}
