package plot_test

import (
	"bytes"
	"context"
	"fmt"
	"image/png"
	"log"

	"github.com/mote/mote"
	"github.com/mote/mote/dist"
	"github.com/mote/mote/plot"
)

func Example() {
	r, err := mote.Run(context.Background(), func(m *mote.Model) {
		x := m.Sample("x", dist.Normal(0, 2))
		m.Observe("square", dist.Normal(x.Square(), 1), 4)
	})
	if err != nil {
		log.Fatal(err)
	}
	x, err := r.Marginal("x")
	if err != nil {
		log.Fatal(err)
	}

	f := plot.New("The square roots of about 4", "x", "density")
	f.Histogram("posterior", x)
	f.Marks("exact", -2, 2)
	var file bytes.Buffer
	if err := f.Encode(&file, "png"); err != nil { // Or f.Save("roots.png").
		log.Fatal(err)
	}

	size, err := png.DecodeConfig(&file)
	fmt.Println(size.Width, size.Height, err)
	// Output: 864 576 <nil>
}
