package yarn

// Saliency is how a line group or a node group picks among the members whose conditions hold.
type Saliency uint8

// The ways to pick. Ties go to the earliest, except at random.
const (
	// LeastSeen picks the one that has been seen the fewest times, and then the most complex.
	LeastSeen Saliency = iota
	// Best picks the most complex.
	Best
	// First picks the first.
	First
	// RandomLeastSeen is LeastSeen, with ties settled at random.
	RandomLeastSeen
)

// candidate is a member of a group whose conditions hold.
type candidate struct {
	index      int
	key        string
	complexity int
}

// Counters share the variables' memory, under names that no variable can have.
func seenKey(name string) string   { return "seen " + name }
func visitsKey(name string) string { return "visits " + name }

func (r *Runner) count(key string) float32 { return r.Memory.Get(key).Number }

func (r *Runner) increment(key string) { r.Memory.Set(key, NumberOf(r.count(key)+1)) }

func (r *Runner) holds(g guard) bool {
	return !(g.once && r.count(g.key) > 0) && (g.condition == nil || r.evaluate(g.condition).True())
}

// pass notes that what a guard stands before is being run.
func (r *Runner) pass(g guard) {
	if g.once {
		r.increment(g.key)
	}
}

// pick returns the index of the most salient candidate, and counts it as seen.
func (r *Runner) pick(candidates []candidate) (index int, ok bool) {
	if len(candidates) == 0 {
		return 0, false
	}
	best, ties := candidates[0], 1
	for _, c := range candidates[1:] {
		switch order := r.rank(c, best); {
		case order > 0:
			best, ties = c, 1
		case order == 0 && r.Saliency == RandomLeastSeen:
			ties++
			if r.Random()*float32(ties) < 1 {
				best = c
			}
		}
	}
	r.increment(best.key)
	return best.index, true
}

// rank is positive if a is more salient than b, and zero for a tie.
func (r *Runner) rank(a, b candidate) float32 {
	if r.Saliency == First {
		return 0
	}
	if fresher := r.count(b.key) - r.count(a.key); fresher != 0 && r.Saliency != Best {
		return fresher
	}
	return float32(a.complexity - b.complexity)
}

func (r *Runner) lineCandidates(choices []choice) (candidates []candidate) {
	for i, c := range choices {
		if r.holds(c.guard) {
			candidates = append(candidates, candidate{i, c.guard.key, c.guard.complexity()})
		}
	}
	return candidates
}

func (r *Runner) nodeCandidates(members []*node) (candidates []candidate) {
	for i, member := range members {
		c, holds := candidate{index: i, key: seenKey(member.name)}, true
		for _, g := range member.when {
			holds = holds && r.holds(g)
			c.complexity += g.complexity()
		}
		if holds {
			candidates = append(candidates, c)
		}
	}
	return candidates
}

func (r *Runner) hasContent(title string) bool {
	r.queries++
	defer func() { r.queries-- }()
	// A group whose conditions ask after its own content has none.
	return r.queries <= maxChain && len(r.nodeCandidates(r.Program.titles[title])) > 0
}
