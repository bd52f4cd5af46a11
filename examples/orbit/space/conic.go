package space

import (
	"math"

	"example.com/framestep/engine/portable"
)

// Motion is a position and a velocity.
type Motion struct{ Position, Velocity Vec }

// Plus gives the sum.
func (m Motion) Plus(other Motion) Motion {
	return Motion{m.Position.Plus(other.Position), m.Velocity.Plus(other.Velocity)}
}

// Minus gives it as seen from the other.
func (m Motion) Minus(other Motion) Motion {
	return Motion{m.Position.Minus(other.Position), m.Velocity.Minus(other.Velocity)}
}

// Conic is the path of a free fall. The apoapsis and the period of an open one are infinite.
type Conic struct{ Periapsis, Apoapsis, Period float64 }

// inverseAxis gives 1 over the semi-major axis, which is negative for a hyperbola.
func (m Motion) inverseAxis(gm float64) float64 {
	return 2/m.Position.Len() - m.Velocity.Dot(m.Velocity)/gm
}

// Conic gives its path round a mass at the origin.
func (m Motion) Conic(gm float64) Conic {
	momentum := m.Position.Cross(m.Velocity)
	eccentricity := m.Velocity.Cross(momentum).Times(1 / gm).Minus(m.Position.Unit()).Len()
	conic := Conic{momentum.Dot(momentum) / gm / (1 + eccentricity), math.Inf(1), math.Inf(1)}
	if axis := 1 / m.inverseAxis(gm); axis > 0 {
		conic.Apoapsis, conic.Period = 2*axis-conic.Periapsis, 2*math.Pi*math.Sqrt(axis*axis*axis/gm)
	}
	return conic
}

// After gives the motion after a free fall of any length, in closed form: Kepler's equation in the
// universal anomaly, which holds for every conic.
func (m Motion) After(seconds, gm float64) Motion {
	root, start, alpha := math.Sqrt(gm), m.Position.Len(), m.inverseAxis(gm)
	if alpha > 0 {
		period := 2 * math.Pi / (root * alpha * math.Sqrt(alpha))
		seconds = max(seconds-period*math.Floor(seconds/period), 0)
	}
	outward := m.Position.Dot(m.Velocity) / root
	anomaly, low, high := root*seconds/start, 0.0, math.Inf(1)
	if alpha < 0 {
		anomaly = min(anomaly, 20/math.Sqrt(-alpha))
	}
	var u1, u2, radius float64
	for range 100 {
		c2, c3 := stumpff(alpha * anomaly * anomaly)
		u3 := anomaly * anomaly * anomaly * c3
		u1, u2 = anomaly-alpha*u3, anomaly*anomaly*c2
		radius = start*(1-alpha*u2) + outward*u1 + u2
		excess := start*u1 + outward*u2 + u3 - root*seconds
		next := anomaly - excess/radius
		if math.Abs(next-anomaly) <= 1e-14*anomaly {
			break
		}
		if excess < 0 {
			low = anomaly
		} else {
			high = anomaly
		}
		// Where Newton's method would overshoot, halve the bracket.
		if !(next > low && next < min(high, 4*anomaly)) {
			next = min((low+high)/2, 4*anomaly)
		}
		anomaly = next
	}
	return Motion{
		m.Position.Times(1-u2/start).Step(m.Velocity, (start*u1+outward*u2)/root),
		m.Position.Times(-root*u1/(radius*start)).Step(m.Velocity, 1-u2/radius),
	}
}

// stumpff gives (1 − cos √z) / z and (√z − sin √z) / √z³, also for z of 0 or less.
func stumpff(z float64) (c2, c3 float64) {
	root := math.Sqrt(math.Abs(z))
	switch {
	case z > 1:
		sin, cos := portable.Sincos(root)
		return (1 - cos) / z, (root - sin) / (z * root)
	case z < -1:
		grown := portable.Exp(root)
		return (1 - (grown+1/grown)/2) / z, (root - (grown-1/grown)/2) / (z * root)
	}
	for n, term := 3.0, 0.5; n < 20; n += 2 {
		c2, c3, term = c2+term, c3+term/n, -term*z/(n*(n+1))
	}
	return c2, c3
}

// Ellipse is a fixed orbit.
type Ellipse struct {
	// Plane has X towards the periapsis, and Z as the axis round which the body goes.
	Plane              Basis
	Axis, Eccentricity float64
	// Anomaly is the mean anomaly at time 0, and Rate its growth in a second.
	Anomaly, Rate float64
}

// At gives the motion at a time in seconds.
func (e *Ellipse) At(time float64) Motion {
	mean := e.Anomaly + e.Rate*time
	mean -= 2 * math.Pi * math.Floor(mean/(2*math.Pi))
	var sin, cos float64
	for eccentric, miss := mean, 1.0; math.Abs(miss) > 1e-14; eccentric -= miss / (1 - e.Eccentricity*cos) {
		sin, cos = portable.Sincos(eccentric)
		miss = eccentric - e.Eccentricity*sin - mean
	}
	minor, pace := e.Axis*math.Sqrt(1-e.Eccentricity*e.Eccentricity), e.Rate/(1-e.Eccentricity*cos)
	return Motion{
		e.Plane.X.Times(e.Axis*(cos-e.Eccentricity)).Step(e.Plane.Y, minor*sin),
		e.Plane.X.Times(-e.Axis*sin*pace).Step(e.Plane.Y, minor*cos*pace),
	}
}

// Period gives the length of one round in seconds.
func (e *Ellipse) Period() float64 { return 2 * math.Pi / e.Rate }
