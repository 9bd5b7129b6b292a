// Simulate writes the default data of an example; go generate runs it.
package main

import (
	"fmt"
	"log"
	"math/rand/v2"
	"os"

	"github.com/mote/mote/examples/internal/ingot"
)

func main() {
	makers := map[string]func(*rand.Rand) []byte{"regression": regression, "calibrate": cooling}
	if len(os.Args) != 3 || makers[os.Args[1]] == nil {
		log.Fatal("usage: simulate regression|calibrate FILE")
	}
	if err := os.WriteFile(os.Args[2], makers[os.Args[1]](rand.New(rand.NewPCG(1, 2))), 0o666); err != nil {
		log.Fatal(err)
	}
}

// regression has an intercept, two predictors that matter and one that does not.
func regression(r *rand.Rand) []byte {
	text := []byte("one,x1,x2,x3,y\n")
	for range 60 {
		x1, x2, x3 := r.NormFloat64(), r.NormFloat64(), r.NormFloat64()
		text = fmt.Appendf(text, "1,%.4f,%.4f,%.4f,%.4f\n", x1, x2, x3, 1.5+2*x1-0.7*x2+r.NormFloat64())
	}
	return text
}

func cooling(r *rand.Rand) []byte {
	times := []float64{1, 2, 3, 4, 6, 8, 10, 12, 15, 20}
	temperatures := make([]float64, len(times))
	if err := ingot.Cool(temperatures, times, 0.05, 60); err != nil {
		log.Fatal(err)
	}
	text := []byte("minutes,kelvin\n")
	for i, t := range times {
		text = fmt.Appendf(text, "%g,%.2f\n", t, temperatures[i]+0.5*r.NormFloat64())
	}
	return text
}
