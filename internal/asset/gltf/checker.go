package gltf

import (
	"errors"
	"fmt"

	"github.com/ogkernel/ogkernel/plugins/fault"
)

// Limits on one model. A file past them is refused.
const (
	maxNodes   = 1 << 16
	maxValues  = 1 << 26 // numbers in the accessors that it uses, all together
	maxTargets = 256     // morph targets of a mesh
	maxFaults  = 20      // that are reported
)

// checker collects the faults of one file, and holds it to the limits.
type checker struct {
	name   string
	faults []error
	values int // decoded so far
}

func (c *checker) failed() bool { return c.faults != nil }
func (c *checker) err() error   { return errors.Join(c.faults...) }

func (c *checker) report(err error) {
	if len(c.faults) < maxFaults {
		c.faults = append(c.faults, err)
	}
}

func (c *checker) fail(code, format string, args ...any) {
	fix := "export the model again; the Khronos glTF Validator says more"
	if code == "gltf-limit" {
		fix = "simplify the model, or split it into several"
	}
	c.report(fault.New(code, format, args...).At(c.name, 0).Fix("%s", fix))
}

// has checks that an index, which where gives, is in one of the document's lists.
func (c *checker) has(where, list string, index, length int) bool {
	if index < 0 || index >= length {
		c.fail("gltf-bad-index", "%s names %s[%d], but there are %d", where, list, index, length)
		return false
	}
	return true
}

// optional checks an index that may be absent, and returns it or -1.
func (c *checker) optional(where, list string, index *int, length int) int {
	if index == nil || !c.has(where, list, *index, length) {
		return -1
	}
	return *index
}

// spend counts numbers against maxValues before they are allocated.
func (c *checker) spend(where string, count, width int) bool {
	if count > (maxValues-c.values)/width {
		c.tooLarge(where)
		return false
	}
	c.values += count * width
	return true
}

func (c *checker) tooLarge(where string) {
	c.fail("gltf-limit", "%s takes the model past %d numbers", where, maxValues)
}

func (c *checker) withinNodeLimit(nodes int) bool {
	if nodes > maxNodes {
		c.fail("gltf-limit", "the model has %d nodes or instances; the limit is %d", nodes, maxNodes)
	}
	return nodes <= maxNodes
}

// place spells an item of one of the document's lists, for a message.
func place(list string, index int) string { return fmt.Sprintf("%s[%d]", list, index) }
