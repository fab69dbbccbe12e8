package worker

import "github.com/ogkernel/ogkernel/probe-plugin/internal/explore/job"

// Code is the game's own statements, in blocks that each set a flag when they run.
type Code struct {
	blocks []job.Block
	flags  [][]bool // by file
}

// Add declares the blocks of a file.
func (c *Code) Add(file string, flags []bool, lines [][2]int) {
	c.flags = append(c.flags, flags)
	for _, span := range lines {
		c.blocks = append(c.blocks, job.Block{File: file, First: span[0], Last: span[1]})
	}
}

// take returns the blocks that have run since it was last called.
func (c *Code) take() job.BlockSet {
	set, index := job.NewBlockSet(len(c.blocks)), 0
	for _, flags := range c.flags {
		for _, ran := range flags {
			if ran {
				set.Add(index)
			}
			index++
		}
		clear(flags)
	}
	return set
}
