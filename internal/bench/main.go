// Command bench times one workload through mote's public API, with default options,
// and prints a line of JSON.
//
//	go run ./internal/bench WORKLOAD -n N -seed S -data DIR
package main

import (
	"context"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"maps"
	"os"
	"slices"
	"time"

	"github.com/mote/mote"
)

const warmCalls = 5

// report holds the time of the first call, which traces and compiles too, and the
// medians over the calls after it.
type report struct {
	Workload     string  `json:"workload"`
	N            int     `json:"n"`
	FirstSeconds float64 `json:"first_seconds"`
	Seconds      float64 `json:"seconds"`
	Check        float64 `json:"check"`
	Mean         float64 `json:"mean"`
}

func main() {
	if err := run(os.Args[1:]); err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(1)
	}
}

func run(args []string) error {
	if len(args) == 0 || workloads[args[0]] == nil {
		return fmt.Errorf("name a workload: %v", slices.Sorted(maps.Keys(workloads)))
	}
	flags := flag.NewFlagSet("bench", flag.ContinueOnError)
	n := flags.Int("n", 10_000, "particles")
	seed := flags.Uint64("seed", 1, "seed of the first call")
	dir := flags.String("data", "testdata", "folder of the data files")
	keep := flags.Bool("keep", false, "leave each result to the garbage collector; JAX frees its arrays at once")
	gpu := flags.Bool("gpu", false, "run on a GPU")
	if err := flags.Parse(args[1:]); err != nil {
		return err
	}
	if *gpu {
		return errors.New("mote has no GPU back end")
	}
	w := workloads[args[0]]
	data, err := w.data(*dir)
	if err != nil {
		return err
	}
	r, err := w.measure(append(data, mote.Particles(*n)), *seed, !*keep)
	if err != nil {
		return err
	}
	r.Workload, r.N = args[0], *n
	return json.NewEncoder(os.Stdout).Encode(r)
}

func (w workload) measure(opts []mote.Option, seed uint64, release bool) (report, error) {
	var seconds, checks, means []float64
	start := time.Now()
	program, err := mote.Compile(w.model)
	if err != nil {
		return report{}, err
	}
	for call := range uint64(1 + warmCalls) {
		res, err := program.Run(context.Background(), append(opts, mote.Seed(seed+call))...)
		if err != nil {
			return report{}, err
		}
		mean, err := res.Mean(w.site)
		if err != nil {
			return report{}, err
		}
		check := res.LogEvidence()
		if release {
			res.Release()
		}
		seconds, checks, means = append(seconds, time.Since(start).Seconds()), append(checks, check), append(means, mean)
		start = time.Now()
	}
	return report{FirstSeconds: seconds[0], Seconds: median(seconds[1:]), Check: median(checks[1:]), Mean: median(means[1:])}, nil
}

func median(x []float64) float64 { return slices.Sorted(slices.Values(x))[len(x)/2] }
