// Package cache keeps what lives on the GPU for as long as frames use it.
package cache

// KeepFrames is how long a value outlives its last use.
const KeepFrames = 300

// Cache makes values when first asked for them, and frees those that frames have stopped asking for.
type Cache[K comparable, V any] struct {
	create  func(K) V
	free    func(V)
	entries map[K]*entry[V]
	frame   int
}

type entry[V any] struct {
	value V
	used  int
}

// New returns an empty cache.
func New[K comparable, V any](create func(K) V, free func(V)) *Cache[K, V] {
	return &Cache[K, V]{create: create, free: free, entries: map[K]*entry[V]{}}
}

// Get returns the value of a key.
func (c *Cache[K, V]) Get(key K) V {
	e := c.entries[key]
	if e == nil {
		e = &entry[V]{value: c.create(key)}
		c.entries[key] = e
	}
	e.used = c.frame
	return e.value
}

// Len is how many values there are.
func (c *Cache[K, V]) Len() int { return len(c.entries) }

// Drop frees the value of a key now, if there is one.
func (c *Cache[K, V]) Drop(key K) {
	if e := c.entries[key]; e != nil {
		c.free(e.value)
		delete(c.entries, key)
	}
}

// NextFrame frees what has long gone unused.
func (c *Cache[K, V]) NextFrame() {
	c.frame++
	if c.frame%32 != 0 {
		return
	}
	for key, e := range c.entries {
		if c.frame-e.used > KeepFrames {
			c.free(e.value)
			delete(c.entries, key)
		}
	}
}
