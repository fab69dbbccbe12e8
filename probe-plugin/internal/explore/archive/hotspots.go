package archive

// A hotspot is a place where something has happened for the first time: a lever, a chest, a shop's counter. Many
// faults need the player to be there with something else being so, and places are too many to try each in every way.

const (
	maxHotspots = 256
	// hotNews is how much a stride must show: code that had not run, or one of a variable's first values.
	hotNews = 0.5
)

// site is a tile of an area.
type site struct {
	area string
	tile [3]int32
}

func (h Hero) siteIn(s *State) site { return site{s.Area, h.TileOf(s.Point(h.Body).At)} }

// learnHotspot notes both ends of a stride with news: a press acts where it begins, and a walk where it ends.
func (m *Model) learnHotspot(from, to *State, news float64) {
	if news >= hotNews && from.Menu == "" && len(m.hotspots) < maxHotspots {
		m.hotspots = append(m.hotspots, from, to)
	}
}

func (m *Model) hotSites(hero Hero) map[site]bool {
	sites := map[site]bool{}
	for _, state := range m.hotspots {
		sites[hero.siteIn(state)] = true
	}
	return sites
}
