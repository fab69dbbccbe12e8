package world

// LaneCount is how many threads a parallel loop uses, for a module that spreads its own work over as many.
func LaneCount(w *World) int { return max(w.lanes.count, 1) }

// InLane reports whether a parallel loop is running.
func InLane(w *World) bool { return w.lanes.running }
