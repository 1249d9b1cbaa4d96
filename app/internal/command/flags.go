package command

import (
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/alecthomas/kong"
	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/mesh/meshio"
	"github.com/sunder/sunder/slicer"
)

// parseNumbers reads as many finite numbers, between commas, as form has names.
func parseNumbers(text, form string) ([]float64, error) {
	fields := strings.Split(text, ",")
	if want := strings.Count(form, ",") + 1; len(fields) != want {
		return nil, fmt.Errorf("%q is not %d numbers with commas between, as in %s", text, want, form)
	}
	numbers := make([]float64, len(fields))
	for i, field := range fields {
		var err error
		numbers[i], err = strconv.ParseFloat(strings.TrimSpace(field), 64)
		if err != nil || !geom.Finite(numbers[i]) {
			return nil, fmt.Errorf("%q in %q is not a finite number", field, text)
		}
	}
	return numbers, nil
}

// planeFlag is a plane with the text that gave it, for messages.
type planeFlag struct {
	text  string
	plane geom.Plane
}

func (p *planeFlag) UnmarshalText(text []byte) error {
	p.text = string(text)
	n, err := parseNumbers(p.text, "NX,NY,NZ,D")
	if err != nil {
		return err
	}
	normal := geom.V(n[0], n[1], n[2])
	if normal == (geom.Vec{}) {
		return fmt.Errorf("the normal of %q is zero", text)
	}
	// A power of two brings any normal within a float32's range without moving the plane.
	_, exponent := math.Frexp(normal.Abs().Largest())
	scaled := func(x float64) float64 { return math.Ldexp(x, 1-exponent) }
	p.plane = geom.Plane{Normal: geom.V(scaled(n[0]), scaled(n[1]), scaled(n[2])), Offset: scaled(n[3])}
	if !geom.Finite(float32(p.plane.Offset)) {
		return fmt.Errorf("%q is too far from the origin", text)
	}
	return nil
}

// in returns the plane in the coordinates of the model's mesh.
func (p planeFlag) in(model *meshio.Model) slicer.Plane {
	return slicer.Plane{Normal: p.plane.Normal.Vec3(), Offset: float32(-p.plane.Distance(originOf(model)))}
}

type tierFlag struct{ tier slicer.Tier }

func (t *tierFlag) UnmarshalText(text []byte) error {
	if strings.EqualFold(string(text), "auto") {
		t.tier = slicer.Auto
		return nil
	}
	n, err := strconv.Atoi(string(text))
	t.tier = slicer.Tier(n)
	if err != nil || t.tier < slicer.Auto || t.tier > slicer.BonesFirst {
		return fmt.Errorf("there is no tier %q; choose auto or 1 to %d", text, slicer.BonesFirst)
	}
	return nil
}

type pixelSize struct{ width, height int }

func (s *pixelSize) UnmarshalText(text []byte) error {
	const smallest, largest = 16, 16384
	width, height, _ := strings.Cut(strings.ToLower(string(text)), "x")
	s.width, _ = strconv.Atoi(width) // what isn't a number comes out of range
	s.height, _ = strconv.Atoi(height)
	if min(s.width, s.height) < smallest || max(s.width, s.height) > largest {
		return fmt.Errorf("%q is not a size such as 1280x720, from %d to %d each way", text, smallest, largest)
	}
	return nil
}

// planeList is a repeated flag whose value may begin with a minus sign.
type planeList []planeFlag

func (l *planeList) Decode(ctx *kong.DecodeContext) error {
	token := ctx.Scan.Pop()
	if token.IsEOL() {
		return errors.New("it needs a value, such as 0,1,0,0.5")
	}
	var p planeFlag
	err := p.UnmarshalText(fmt.Append(nil, token.Value))
	*l = append(*l, p)
	return err
}

// pointFlag is an optional point whose text may begin with a minus sign.
type pointFlag struct {
	at    geom.Vec
	given bool
}

func (p *pointFlag) Decode(ctx *kong.DecodeContext) error {
	token := ctx.Scan.Pop()
	if token.IsEOL() {
		return errors.New("it needs a value, such as 0,1,0.5")
	}
	n, err := parseNumbers(fmt.Sprint(token.Value), "X,Y,Z")
	if err != nil {
		return err
	}
	*p = pointFlag{geom.V(n[0], n[1], n[2]), true}
	if !geom.From(p.at.Vec3()).Finite() {
		return fmt.Errorf("%q is too far from the origin", token.Value)
	}
	return nil
}

// in returns the point in the coordinates of the model's mesh, or nil if none was given.
func (p pointFlag) in(model *meshio.Model) *mgl32.Vec3 {
	if !p.given {
		return nil
	}
	return new(p.at.Sub(originOf(model)).Vec3())
}

// numberFlag is an optional amount: finite, and not negative.
type numberFlag struct {
	value float64
	given bool
}

func (n *numberFlag) Decode(ctx *kong.DecodeContext) error {
	token := ctx.Scan.Pop()
	if token.IsEOL() {
		return errors.New("it needs a number")
	}
	value, err := strconv.ParseFloat(fmt.Sprint(token.Value), 64)
	if err != nil || !geom.Finite(value) || value < 0 {
		return fmt.Errorf("%q must be a finite number that is not negative", token.Value)
	}
	*n = numberFlag{value, true}
	return nil
}

func (n numberFlag) or(otherwise float64) float64 {
	if n.given {
		return n.value
	}
	return otherwise
}

// flagSet says of each flag whether it was given.
type flagSet map[string]bool

// given returns the names of those that were, in order.
func (s flagSet) given() []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(s)), func(name string) bool { return !s[name] })
}

// refuseWith names the first of the others that was given along with a flag.
func refuseWith(flag string, given bool, others flagSet) error {
	if names := others.given(); given && len(names) > 0 {
		return fmt.Errorf("%s can't go with %s", flag, names[0])
	}
	return nil
}

// refuseWithout names the first of the others that was given without the flag that it needs.
func refuseWithout(flag string, given bool, others flagSet) error {
	if names := others.given(); !given && len(names) > 0 {
		return fmt.Errorf("%s needs %s", names[0], flag)
	}
	return nil
}
