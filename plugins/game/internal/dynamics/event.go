package dynamics

// Event is two entities starting or ceasing to touch, however many of their pieces do.
// It has the geometry of the first of those, and the greatest speed and the whole impulse of them all.
type Event[M any] struct {
	Contact[M]
	Began bool
}

// report appends the events that lead from one list of contacts to the next.
func report[M any](events []Event[M], before, after []Contact[M]) []Event[M] {
	for len(before) > 0 || len(after) > 0 {
		var was, is []Contact[M]
		switch {
		case len(before) > 0 && len(after) > 0 && before[0].A == after[0].A && before[0].B == after[0].B:
			was, is = leading(before), leading(after)
		case len(after) == 0 || len(before) > 0 && before[0].compareEnds(&after[0].Pair) < 0:
			was = leading(before)
		default:
			is = leading(after)
		}
		before, after = before[len(was):], after[len(is):]
		if len(was) == 1 && len(is) == 1 && was[0].Touching == is[0].Touching && was[0].Trigger == is[0].Trigger {
			continue
		}
		for _, trigger := range [...]bool{false, true} {
			old, touched := summary(was, trigger)
			now, touches := summary(is, trigger)
			if touches && !touched {
				events = append(events, Event[M]{now, true})
			} else if touched && !touches {
				old.Speed, old.Impulse = 0, 0
				events = append(events, Event[M]{Contact: old})
			}
		}
	}
	return events
}

// leading is the contacts at the start of a list that are between the same two entities.
func leading[M any](contacts []Contact[M]) []Contact[M] {
	n := 1
	for n < len(contacts) && contacts[n].A == contacts[0].A && contacts[n].B == contacts[0].B {
		n++
	}
	return contacts[:n]
}

// summary sums up those of a pair's contacts that touch, either the solid ones or the triggers.
func summary[M any](contacts []Contact[M], trigger bool) (sum Contact[M], touching bool) {
	for i := range contacts {
		switch c := &contacts[i]; {
		case !c.Touching || c.Trigger != trigger:
		case !touching:
			sum, touching = *c, true
		default:
			sum.Speed = max(sum.Speed, c.Speed)
			sum.Impulse += c.Impulse
		}
	}
	return sum, touching
}
