package main

import (
	"errors"
	"fmt"
	"math"
	"os"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/physics"
)

type physicsReport struct {
	Peer           string  `json:"peer"`
	Version        string  `json:"version"`
	Threads        int     `json:"threads"`
	Bodies         int     `json:"bodies"`
	MeanStepMS     float64 `json:"mean_step_ms"`
	P99StepMS      float64 `json:"p99_step_ms"`
	MeanStepCPUMS  float64 `json:"mean_step_cpu_ms"`
	P99StepCPUMS   float64 `json:"p99_step_cpu_ms"`
	CreateCPUUS    float64 `json:"create_cpu_us"`
	FinalMaxSpeed  float32 `json:"final_max_speed"`
	FinalMeanSpeed float32 `json:"final_mean_speed"`
	LowestVertexY  float32 `json:"lowest_vertex_y"`
	TopBodyDrift   float32 `json:"top_body_drift"`
}

// debris is one body of a workload.
type debris struct {
	kind   physics.Kind
	start  physics.State
	points []mgl32.Vec3
	id     physics.BodyID
}

// physicsJob times the steps of a workload file, with sleeping off.
func physicsJob(args []string) (any, error) {
	if len(args) != 1 {
		return nil, errors.New("usage: physics WORKLOAD")
	}
	steps, bodies, err := readWorkload(args[0])
	if err != nil {
		return nil, err
	}
	report := physicsReport{Peer: "sunder", Version: runtime.Version(), Threads: runtime.GOMAXPROCS(0)}
	world := physics.NewWorld(physics.WorldOptions{Workers: report.Threads, NoSleep: true})
	began := cpuTime()
	if err := addAll(world, bodies, args[0]); err != nil {
		return nil, err
	}
	report.CreateCPUUS = 1000 * inMS(cpuTime()-began) / float64(len(bodies))

	wall, cpu := make([]float64, steps), make([]float64, steps)
	for i := range steps {
		start, startCPU := time.Now(), cpuTime()
		world.Step(1.0 / 60)
		wall[i], cpu[i] = inMS(time.Since(start)), inMS(cpuTime()-startCPU)
	}
	report.MeanStepMS, report.P99StepMS = meanAndP99(wall)
	report.MeanStepCPUMS, report.P99StepCPUMS = meanAndP99(cpu)
	report.inspect(world, bodies)
	return report, nil
}

func addAll(world *physics.World, bodies []debris, path string) error {
	for i := range bodies {
		if err := bodies[i].addTo(world); err != nil {
			return fmt.Errorf("%s:%d: %w", path, i+2, err)
		}
	}
	return nil
}

func (d *debris) addTo(world *physics.World) error {
	shape, err := physics.Hull(d.points)
	if err != nil {
		return err
	}
	d.id, err = world.Add(physics.BodyDef{Kind: d.kind, Shape: shape, State: d.start, Density: 1000, Friction: 0.6})
	return err
}

// inspect fills in how the dynamic bodies ended up.
func (r *physicsReport) inspect(world *physics.World, bodies []debris) {
	highest := float32(-math.MaxFloat32)
	r.LowestVertexY = math.MaxFloat32
	for _, d := range bodies {
		if d.kind != physics.Dynamic {
			continue
		}
		end, _ := world.State(d.id)
		r.Bodies++
		r.FinalMaxSpeed = max(r.FinalMaxSpeed, end.Velocity.Len())
		r.FinalMeanSpeed += (end.Velocity.Len() - r.FinalMeanSpeed) / float32(r.Bodies)
		for _, p := range d.points {
			r.LowestVertexY = min(r.LowestVertexY, end.Position.Y()+end.Rotation.Rotate(p).Y())
		}
		if y := d.start.Position.Y(); y > highest {
			highest, r.TopBodyDrift = y, end.Position.Sub(d.start.Position).Len()
		}
	}
}

func meanAndP99(values []float64) (mean, p99 float64) {
	for _, v := range values {
		mean += v / float64(len(values))
	}
	slices.Sort(values)
	return mean, values[(99*len(values)+99)/100-1]
}

// readWorkload reads "steps N", and then a body on each line.
func readWorkload(path string) (steps int, bodies []debris, err error) {
	text, err := os.ReadFile(path)
	if err != nil {
		return 0, nil, err
	}
	lines := strings.Split(strings.TrimSpace(string(text)), "\n")
	if _, err := fmt.Sscanf(lines[0], "steps %d", &steps); err != nil || steps < 1 || len(lines) < 2 {
		return 0, nil, fmt.Errorf(`%s: want "steps N" and then bodies`, path)
	}
	bodies = make([]debris, len(lines)-1)
	for i, line := range lines[1:] {
		if bodies[i], err = parseDebris(strings.Fields(line)); err != nil {
			return 0, nil, fmt.Errorf("%s:%d: %w", path, i+2, err)
		}
	}
	return steps, bodies, nil
}

func parseDebris(fields []string) (d debris, err error) {
	malformed := errors.New("want static or dynamic, a position, a rotation, a count and that many points")
	if len(fields) < 9 || fields[0] != "static" && fields[0] != "dynamic" {
		return d, malformed
	}
	if fields[0] == "static" {
		d.kind = physics.Static
	}
	numbers := make([]float32, len(fields)-1)
	for i, field := range fields[1:] {
		number, err := strconv.ParseFloat(field, 32)
		if err != nil {
			return d, err
		}
		numbers[i] = float32(number)
	}
	if len(numbers) != 8+3*int(numbers[7]) {
		return d, malformed
	}
	d.start = physics.State{Position: mgl32.Vec3(numbers), Rotation: mgl32.Quat{V: mgl32.Vec3(numbers[3:]), W: numbers[6]}}
	for point := range slices.Chunk(numbers[8:], 3) {
		d.points = append(d.points, mgl32.Vec3(point))
	}
	return d, nil
}
