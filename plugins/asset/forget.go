package asset

// Forget lets go of all that was loaded of an asset, which loads again when next
// asked for. Its path stays known.
func (s *Store) Forget(id ID) {
	s.mu.Lock()
	defer s.mu.Unlock()
	delete(s.entries, id)
}
