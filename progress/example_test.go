package progress_test

import (
	"context"
	"fmt"
	"log"
	"os"

	"github.com/mote/mote"
	"github.com/mote/mote/dist"
	"github.com/mote/mote/progress"
)

func Example() {
	model := func(m *mote.Model) {
		m.Observe("y", dist.Normal(m.Sample("x", dist.Normal(0, 1)), 1), 0.5)
	}
	bar := progress.New(os.Stderr)
	r, err := mote.Run(context.Background(), model, mote.OnProgress(bar.Update))
	bar.Clear()
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%.1f\n", r.LogEvidence())
	// Output: -1.3
}
