package mesh

import (
	"errors"
	"fmt"
	"slices"
	"sort"
	"strconv"
	"strings"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/fmath"
	"github.com/sunder/sunder/internal/numeric/geom"
)

// ErrNoSkeleton reports that a mesh that isn't skinned was used as a character.
var ErrNoSkeleton = errors.New("the model has no skeleton")

// Animation moves a skeleton's joints, as in glTF.
type Animation struct {
	Name     string
	Channels []Channel
}

// Property is the part of a joint's transform that a channel moves.
type Property uint8

// The properties.
const (
	Translation Property = iota
	Rotation
	Scale
)

// Interpolation says how a channel passes from one key to the next.
type Interpolation uint8

// The interpolations.
const (
	Linear Interpolation = iota // spherical, for a rotation
	Step
	Cubic // each key has three values: the tangent in, the value, and the tangent out
)

// Channel is one property of one joint over time.
type Channel struct {
	Joint         int
	Property      Property
	Interpolation Interpolation
	Times         []float32    // seconds, never falling
	Values        []mgl32.Vec4 // x, y, z, and for a rotation w
}

// Duration returns the time of the last key, in seconds. It is zero for nil, the rest pose.
func (a *Animation) Duration() (seconds float32) {
	if a == nil {
		return 0
	}
	for _, c := range a.Channels {
		if len(c.Times) > 0 {
			seconds = max(seconds, c.Times[len(c.Times)-1])
		}
	}
	return seconds
}

// Animation finds an animation by name, in any case, or else by index. The error lists
// those that exist. For a nil rig, which is what a model with no skeleton has, it is [ErrNoSkeleton].
func (r *Rig) Animation(nameOrIndex string) (*Animation, error) {
	if r == nil {
		return nil, ErrNoSkeleton
	}
	at := slices.IndexFunc(r.Animations, func(a Animation) bool { return a.Name == nameOrIndex })
	index, err := strconv.Atoi(nameOrIndex)
	if at < 0 && err == nil && index < len(r.Animations) {
		at = index
	}
	if at < 0 {
		at = slices.IndexFunc(r.Animations, func(a Animation) bool { return strings.EqualFold(a.Name, nameOrIndex) })
	}
	if at >= 0 {
		return &r.Animations[at], nil
	}
	if len(r.Animations) == 0 {
		return nil, fmt.Errorf("there is no animation %q: the model has none", nameOrIndex)
	}
	names := make([]string, len(r.Animations))
	for i, a := range r.Animations {
		names[i] = fmt.Sprintf("%d %q", i, a.Name)
	}
	return nil, fmt.Errorf("there is no animation %q: choose from %s", nameOrIndex, strings.Join(names, ", "))
}

func (a *Animation) check(joints int) error {
	for i, c := range a.Channels {
		perKey := 1
		if c.Interpolation == Cubic {
			perKey = 3
		}
		switch {
		case c.Joint < 0 || c.Joint >= joints || c.Property > Scale || c.Interpolation > Cubic:
			return fmt.Errorf("channel %d has an unknown joint, property or interpolation", i)
		case len(c.Times) == 0 || len(c.Values) != perKey*len(c.Times):
			return fmt.Errorf("channel %d has %d times and %d values", i, len(c.Times), len(c.Values))
		case !geom.Finite(c.Times...) || !slices.IsSorted(c.Times):
			return fmt.Errorf("the times of channel %d are not finite and in order", i)
		case slices.ContainsFunc(c.Values, func(v mgl32.Vec4) bool { return !geom.Finite(v[:]...) }):
			return fmt.Errorf("a value of channel %d is not finite", i)
		}
	}
	return nil
}

func (a *Animation) apply(locals []Transform, time float32) {
	for i := range a.Channels {
		c := &a.Channels[i]
		if c.Joint >= len(locals) { // the animation is another rig's
			continue
		}
		value, local := c.at(time), &locals[c.Joint]
		switch c.Property {
		case Translation:
			local.Translation = value.Vec3()
		case Rotation:
			local.Rotation = mgl32.Quat{W: value[3], V: value.Vec3()}
		case Scale:
			local.Scale = value.Vec3()
		}
	}
}

// at follows appendix C of the glTF 2.0 specification. A rotation is normalised when it is used.
func (c *Channel) at(time float32) mgl32.Vec4 {
	value := func(key int) mgl32.Vec4 {
		if c.Interpolation == Cubic {
			return c.Values[3*key+1]
		}
		return c.Values[key]
	}
	next := sort.Search(len(c.Times), func(i int) bool { return c.Times[i] > time })
	if next == 0 || next == len(c.Times) || c.Interpolation == Step {
		return value(max(next-1, 0))
	}
	from, to, span := value(next-1), value(next), c.Times[next]-c.Times[next-1]
	t := (time - c.Times[next-1]) / span
	switch {
	case c.Interpolation == Cubic:
		ease := float32(t * t * (3 - 2*t))
		leaving, arriving := fmath.Scale(c.Values[3*next-1], span*t*(1-t)*(1-t)), fmath.Scale(c.Values[3*next], span*t*t*(t-1))
		return fmath.AddScaled(fmath.Scale(from, 1-ease), to, ease).Add(leaving).Add(arriving)
	case c.Property == Rotation:
		if fmath.Dot(from, to) < 0 {
			to = fmath.Scale(to, -1)
		}
		angle := fmath.Acos(min(float64(fmath.Dot(from, to)), 1))
		if angle > 1e-3 {
			return fmath.AddScaled(fmath.Scale(from, float32(fmath.Sin(float64(float64(1-t)*angle)))), to, float32(fmath.Sin(float64(float64(t)*angle))))
		}
	}
	return fmath.AddScaled(fmath.Scale(from, 1-t), to, t)
}
