package sample

import (
	"fmt"
	"os"
	"testing"
)

func TestPasses(t *testing.T) { t.Log("chatter") }

func TestSkips(t *testing.T) {
	t.Run("inner", func(t *testing.T) {
		t.Log("chatter")
		t.Skip("there is no tool here")
	})
}

func TestFails(t *testing.T) { t.Error("got 1, want 2") }

func TestExits(*testing.T) {
	fmt.Println("last words")
	os.Exit(3)
}
