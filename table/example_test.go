package table_test

import (
	"fmt"
	"log"
	"strings"

	"github.com/mote/mote/table"
)

func Example() {
	const saved = `Gauge readings

Day;Depth;Remark
1;2,5;calm
2;NA;gauge broken
3;3,25;
`
	t, err := table.Read(strings.NewReader(saved), "day", "depth")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(t.Column("depth"))
	// Output: [2.5 NaN 3.25] <nil>
}
