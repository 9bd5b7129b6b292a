package cli

import (
	"errors"
	"fmt"
	"math"
	"os"
	"strconv"
)

// Parse adds the common flags, with a default number of particles, and reads the
// command line.
func (c *Command) Parse(particles int) error {
	c.flags.Uint64Var(&c.seed, "seed", 1, "seed of the random numbers")
	c.flags.IntVar(&c.particles, "particles", particles, "number of particles")
	c.flags.StringVar(&c.out, "out", "", "write the figures to this `folder` as PNG")
	c.flags.BoolVar(&c.json, "json", false, "print one JSON object and nothing else")
	if err := c.flags.Parse(c.args); err != nil {
		return fmt.Errorf("%w; -h lists the flags", err)
	}
	if c.flags.NArg() > 0 {
		return fmt.Errorf("unexpected argument %q; -h lists the flags", c.flags.Arg(0))
	}
	if c.Drawing() {
		return os.MkdirAll(c.out, 0o777)
	}
	return nil
}

// Number declares a flag for a finite number. A model would take NaN to be missing.
func (c *Command) Number(name string, value float64, usage string) *float64 {
	c.flags.Var(number{value: &value}, name, usage)
	return &value
}

// Positive declares a flag for a finite number above zero.
func (c *Command) Positive(name string, value float64, usage string) *float64 {
	c.flags.Var(number{value: &value, positive: true}, name, usage)
	return &value
}

type number struct {
	value    *float64
	positive bool
}

func (n number) String() string {
	if n.value == nil {
		return ""
	}
	return strconv.FormatFloat(*n.value, 'g', -1, 64)
}

func (n number) Set(text string) error {
	x, err := strconv.ParseFloat(text, 64)
	if err != nil || math.IsNaN(x) || math.IsInf(x, 0) {
		return errors.New("it must be a finite number")
	}
	if n.positive && x <= 0 {
		return errors.New("it must be above zero")
	}
	*n.value = x
	return nil
}
