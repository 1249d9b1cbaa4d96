package main

import (
	"errors"
	"runtime"
	"time"

	"github.com/sunder/sunder/internal/system/task"
	"github.com/sunder/sunder/physics"
)

type serialReport struct {
	MeanStepCPUMS float64            `json:"mean_step_cpu_ms"`
	SerialPercent float64            `json:"serial_percent"`
	BoundOnEight  float64            `json:"bound_on_eight"` // the gain of eight cores, if sharing cost nothing
	SerialBefore  map[string]float64 `json:"serial_percent_before"`
}

// serialJob finds the share of a workload's steps that only one goroutine could work on. It runs on one thread.
func serialJob(args []string) (any, error) {
	if len(args) != 1 {
		return nil, errors.New("usage: serial WORKLOAD")
	}
	runtime.LockOSThread()
	if threadTime() == 0 {
		return nil, errors.New("serial: it needs Linux's clock of a thread's time")
	}
	meter := task.Meter{Clock: threadTime, Cores: 8}
	steps, bodies, err := readWorkload(args[0])
	if err != nil {
		return nil, err
	}
	world := physics.NewWorld(physics.WorldOptions{Workers: meter.Cores, NoSleep: true})
	if err := addAll(world, bodies, args[0]); err != nil {
		return nil, err
	}
	task.Measure(&meter)
	for range steps {
		world.Step(1.0 / 60)
	}
	task.Measure(nil)

	var serial time.Duration
	for _, took := range meter.Serial {
		serial += took
	}
	whole := serial + meter.Shared
	percent := func(part time.Duration) float64 { return float64(10000*part/whole) / 100 }
	report := serialReport{inMS(whole) / float64(steps), percent(serial), inMS(whole) / inMS(serial+meter.Ideal), map[string]float64{}}
	for stage, took := range meter.Serial {
		report.SerialBefore[stage] = percent(took)
	}
	return report, nil
}
