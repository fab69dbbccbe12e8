package tape

import "encoding/json"

// Lifecycle accounts for the resources that the frame itself created and destroyed.
type Lifecycle struct {
	Scope  string `json:"scope"`
	Counts struct {
		Counts
		DestroyEvents        int `json:"destroyEvents"`
		UnknownDestroyEvents int `json:"unknownDestroyEvents"` // of something that the frame did not create
	} `json:"counts"`
	Bytes   ByteTotals `json:"bytes"`
	Origins struct {
		Engine    Tally `json:"engine"`
		Swapchain Tally `json:"swapchain"`
	} `json:"originBreakdown"`
	Availability map[string]string `json:"availability"`
	Resources    []Life            `json:"resources"`
}

// Counts counts resources.
type Counts struct {
	Created   int `json:"created"`
	Destroyed int `json:"destroyed"`
	Live      int `json:"live"`
}

// ByteTotals sums the sizes that are known, and counts the resources whose size is not.
type ByteTotals struct {
	KnownCreated         int `json:"knownCreated"`
	KnownDestroyed       int `json:"knownDestroyed"`
	KnownLive            int `json:"knownLive"`
	UnavailableCreated   int `json:"unavailableCreated"`
	UnavailableDestroyed int `json:"unavailableDestroyed"`
	UnavailableLive      int `json:"unavailableLive"`
}

// Tally is counts and sizes together.
type Tally struct {
	Counts
	ByteTotals
}

// Life is the story of one resource.
type Life struct {
	ID        string       `json:"handleId"`
	Kind      ResourceKind `json:"kind"`
	Origin    string       `json:"origin"` // engine or swapchain
	State     string       `json:"state"`  // live or destroyed
	Created   int          `json:"createdEventIndex"`
	Destroyed *int         `json:"destroyedEventIndex,omitempty"`
	Bytes     ByteEstimate `json:"byteEstimate"`
}

// ByteEstimate is a resource's size with its basis, or the reason why there is none.
type ByteEstimate struct {
	Status string `json:"status"` // known or unavailable
	Bytes  *int   `json:"bytes,omitempty"`
	Basis  string `json:"basis,omitempty"`
	Reason string `json:"reason,omitempty"`
}

func (t *Tape) lifecycle() Lifecycle {
	l := Lifecycle{
		Scope: "captured-tape-resource-closure",
		Availability: map[string]string{
			"destroy":          "observed-buffer-texture",
			"retire":           "unavailable",
			"driverAllocation": "unavailable",
		},
	}
	var lives ordered[string, Life]
	for i, e := range t.Events {
		if kind := made[e.Kind].fine; kind != "" {
			life := Life{ID: e.Created(), Kind: kind, Origin: "engine", State: "live", Created: i, Bytes: estimate(&e)}
			if texture := lives.get(e.Source); texture != nil {
				life.Origin = texture.Origin
			} else if peek[struct{ Origin string }](e.JSON).Origin == "swapchain" {
				life.Origin = "swapchain"
			}
			lives.set(life.ID, life)
		} else if e.Kind.starts("destroy") {
			l.Counts.DestroyEvents++
			life := lives.get(e.Handle)
			if life != nil && life.State == "live" && life.Kind == ("create"+e.Kind[len("destroy"):]).Makes() {
				life.State = "destroyed"
				life.Destroyed = &i
			} else {
				l.Counts.UnknownDestroyEvents++
			}
		}
	}
	l.Resources = lives.list()
	var all Tally
	for _, life := range l.Resources {
		all.add(life)
		if life.Origin == "swapchain" {
			l.Origins.Swapchain.add(life)
		} else {
			l.Origins.Engine.add(life)
		}
	}
	l.Counts.Counts, l.Bytes = all.Counts, all.ByteTotals
	return l
}

func (t *Tally) add(life Life) {
	count := &t.Live
	known := &t.KnownLive
	unknown := &t.UnavailableLive
	if life.Destroyed != nil {
		count = &t.Destroyed
		known = &t.KnownDestroyed
		unknown = &t.UnavailableDestroyed
	}
	t.Created++
	*count++
	if bytes := life.Bytes.Bytes; bytes != nil {
		t.KnownCreated += *bytes
		*known += *bytes
	} else {
		t.UnavailableCreated++
		*unknown++
	}
}

// Extent is a texture's width, height and layers. JSON may give it as an array or an object.
type Extent [3]int

// UnmarshalJSON implements [json.Unmarshaler].
func (x *Extent) UnmarshalJSON(data []byte) error {
	*x = Extent{0, 1, 1}
	if data[0] == '[' {
		return json.Unmarshal(data, &[]*int{&x[0], &x[1], &x[2]})
	}
	return json.Unmarshal(data, &struct{ Width, Height, DepthOrArrayLayers *int }{&x[0], &x[1], &x[2]})
}

// maxExtent keeps a size estimate inside an int.
const maxExtent = 1 << 16

func estimate(e *Event) ByteEstimate {
	unavailable := func(reason string) ByteEstimate { return ByteEstimate{Status: "unavailable", Reason: reason} }
	if e.Kind == "createBuffer" {
		size := peek[struct{ Desc struct{ Size int } }](e.JSON).Desc.Size
		return ByteEstimate{Status: "known", Bytes: &size, Basis: "buffer-descriptor"}
	}
	if e.Kind != "createTexture" {
		return unavailable("non-memory-resource")
	}
	d := peek[struct {
		Desc struct {
			Size                       Extent
			Format, Dimension          string
			MipLevelCount, SampleCount int
		}
	}](e.JSON).Desc
	if d.Dimension == "1d" {
		d.Size[2] = 1
	}
	block, known := blockOf(d.Format)
	switch {
	case d.Dimension == "3d":
		return unavailable("unsupported-texture-dimension")
	case min(d.Size[0], d.Size[1], d.Size[2]) < 1 ||
		max(d.Size[0], d.Size[1], d.Size[2], d.MipLevelCount<<10, d.SampleCount<<10) > maxExtent:
		return unavailable("invalid-texture-size")
	case !known:
		return unavailable("unsupported-texture-format")
	}
	bytes := 0
	for mip := range max(d.MipLevelCount, 1) {
		bytes += block.imageBytes(max(d.Size[0]>>mip, 1), max(d.Size[1]>>mip, 1)) * d.Size[2] * max(d.SampleCount, 1)
	}
	return ByteEstimate{Status: "known", Bytes: &bytes, Basis: "texture-tight-layout"}
}
