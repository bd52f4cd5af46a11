package verbs

import (
	"cmp"
	"errors"

	"example.com/framestep/examples/orbit/camera"
	"example.com/framestep/examples/orbit/flight"
	"example.com/framestep/examples/orbit/ground"
	"example.com/framestep/examples/orbit/space"
	"example.com/framestep/examples/orbit/universe"
)

// LitSite is a site, with the elevation of the star over it.
type LitSite struct {
	universe.Site
	Sun float64
}

// Sites lists the named places of a world, which a search of its terrain finds. A giant has none.
func (d Debug) Sites(w flight.World, address *string) (sites []LitSite, err error) {
	body, err := d.s.subject(w, address)
	if err != nil {
		return nil, err
	}
	for _, site := range body.Sites() {
		_, sun := camera.SunHeading(body, site.Latitude, site.Longitude, d.s.timeAt(w, body))
		sites = append(sites, LitSite{site, sun})
	}
	return sites, nil
}

// Light says how the body under the camera is lit, or another as seen from the camera.
func (d Debug) Light(w flight.World, address *string) (camera.Light, error) {
	view := d.s.Rig.View(&w)
	if address != nil {
		body, err := d.s.subject(w, address)
		if err != nil {
			return camera.Light{}, err
		}
		view.Place = universe.Place{Body: body, Offset: view.To(body, view.Time).Times(-1)}
	}
	return view.Light(), nil
}

// spot is a site, or else a latitude and a longitude.
type spot struct {
	Site                *string
	Latitude, Longitude *float64
}

// on gives where it is on a body. If it is empty, that is where it is morning at time.
func (s spot) on(body *universe.Body, time float64) (latitude, longitude float64, err error) {
	hasDegrees := s.Latitude != nil || s.Longitude != nil
	switch {
	case hasDegrees && s.Site != nil:
		return 0, 0, errors.New("give a site or a latitude and a longitude, and not both")
	case hasDegrees:
		return given(s.Latitude), given(s.Longitude), universe.CheckLatLon(given(s.Latitude), given(s.Longitude))
	case s.Site == nil:
		latitude, longitude = body.Morning(time)
		return latitude, longitude, nil
	}
	site, err := body.Site(*s.Site)
	return site.Latitude, site.Longitude, err
}

type visit struct {
	Site                                        *string
	Latitude, Longitude, Height, Heading, Pitch *float64
}

// Visit stands the camera on a world at once: at a site, at a latitude and a longitude, or else where it is
// morning. The height is 2 m unless told. land moves the ship instead.
func (d Debug) Visit(w flight.World, address *string, options *visit) (*Observer, error) {
	body, err := d.s.subject(w, address)
	if err != nil {
		return nil, err
	}
	wanted, time := given(options), d.s.timeAt(w, body)
	stance := &camera.Stance{Height: or(wanted.Height, camera.EyeHeight)}
	stance.Latitude, stance.Longitude, err = spot{wanted.Site, wanted.Latitude, wanted.Longitude}.on(body, time)
	if err != nil {
		return nil, err
	}
	sun, _ := camera.SunHeading(body, stance.Latitude, stance.Longitude, time)
	stance.Heading, stance.Pitch = or(wanted.Heading, sun+100), or(wanted.Pitch, -4-camera.Dip(1+max(stance.Height, 0)/body.Radius)/space.Degree)
	return d.s.stood(d.s.Rig.Observatory.Stand(body, stance, time))
}

func (s *Session) stood(err error) (*Observer, error) {
	if err == nil {
		s.Rig.Lens = s.Rig.Own
		s.Rig.Director.End(camera.Abandoned)
	}
	return s.moved(err)
}

type drop struct {
	Address *string
	Seconds *float64
}

// Drop flies the camera down to a place in 8 seconds, unless told, and ends level and facing the star.
// settle() waits for it.
func (d Debug) Drop(w flight.World, latitude, longitude float64, options *drop) (*Observer, error) {
	body, err := d.s.subject(w, given(options).Address)
	if err != nil {
		return nil, err
	}
	return d.s.stood(d.s.Rig.Observatory.Drop(body, latitude, longitude, or(given(options).Seconds, 8), w.Time()))
}

// Ascend takes the camera back to the framing that it left for the ground, and abandons a drop.
func (d Debug) Ascend() *Observer {
	d.s.Rig.Observatory.Ascend()
	d.s.Rig.Lens = d.s.Rig.Own
	return d.s.observer()
}

// Settled tells whether the picture has stopped arriving. settle() waits for that.
func (d Debug) Settled(w flight.World) bool { return d.s.isSettled(w) }

// Terrain is what the streamer holds, and the optics and the levers that decide it.
type Terrain struct {
	ground.Report
	Scatter struct{ Patches, Rocks int }
	Lens    camera.Optics
	Quality ground.Quality
}

// Terrain gives what the streamer held in the last frame, or null if that showed no world.
func (d Debug) Terrain(w flight.World) *Terrain {
	report := d.s.Streamer.Report()
	if report == nil {
		return nil
	}
	terrain := &Terrain{Report: *report, Lens: d.s.status(w).Lens, Quality: d.s.Quality}
	if d.s.Quality.Rocks {
		stony := ground.Stony(d.s.Streamer.Body(), d.s.Streamer.Patches())
		terrain.Scatter.Patches = len(stony)
		for _, patch := range stony {
			terrain.Scatter.Rocks += len(patch.Rocks(d.s.Streamer.Body()))
		}
	}
	return terrain
}

type levers struct {
	Terrain, Ground, Sea string
	Rocks                *bool
}

// SurfaceQuality gives the levers on the ground's cost, after moving any: terrain is "coarse", "normal" or
// "fine", ground is "lean" or "full", and sea is "plain" or "glossy".
func (d Debug) SurfaceQuality(change *levers) (ground.Quality, error) {
	now, wanted := d.s.Quality, given(change)
	next := ground.Quality{
		Terrain: cmp.Or(wanted.Terrain, now.Terrain), Ground: cmp.Or(wanted.Ground, now.Ground), Sea: cmp.Or(wanted.Sea, now.Sea), Rocks: or(wanted.Rocks, now.Rocks),
	}
	if err := next.Check(); err != nil {
		return now, err
	}
	d.s.Quality = next
	return next, nil
}

// Specimen is a world that stands for an archetype of ground.
type Specimen struct {
	Archetype universe.Kind
	Address   universe.Address
	Name      string
}

// Zoo finds one world for each archetype of ground.
func (Debug) Zoo(w flight.World) (zoo []Specimen) {
	for _, body := range w.Galaxy.Zoo() {
		zoo = append(zoo, Specimen{body.Kind, body.Address, body.Name})
	}
	return zoo
}

type descent struct {
	Site                *string
	Latitude, Longitude *float64
	Steps, MaxPatches   *int
	Lens                lensChange
	Viewport            *camera.Viewport
}

// Descend flies from orbit down to 2 m on paper, and gives what that asks of the streamer. Nothing moves.
func (d Debug) Descend(w flight.World, address *string, options *descent) (ground.Descent, error) {
	body, err := d.s.subject(w, address)
	if err != nil {
		return ground.Descent{}, err
	}
	return d.s.descend(body, given(options))
}

func (s *Session) descend(body *universe.Body, wanted descent) (ground.Descent, error) {
	latitude, longitude, err := spot{wanted.Site, wanted.Latitude, wanted.Longitude}.on(body, 0)
	if err != nil {
		return ground.Descent{}, err
	}
	return ground.Descend(body, ground.Plan{
		Latitude: latitude, Longitude: longitude, Steps: or(wanted.Steps, 32), MaxPatches: or(wanted.MaxPatches, ground.MostPatches),
		Lens: wanted.Lens.of(s.Rig.Own), Viewport: or(wanted.Viewport, s.Viewport), Quality: s.Quality,
	})
}
