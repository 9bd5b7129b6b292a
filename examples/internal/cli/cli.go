// Package cli is the command line that the examples share.
package cli

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"strings"
)

// Example is the body of a program. It declares its flags, calls [Command.Parse], and
// does its work.
type Example func(ctx context.Context, c *Command) error

// Object is a JSON object, whose values are numbers, arrays or other objects.
type Object map[string]any

// Command is one run of an example. It holds back what is printed until the example
// has succeeded, so that a failure is one line and nothing else.
type Command struct {
	// JSON is what -json prints.
	JSON Object

	flags     *flag.FlagSet
	args      []string
	seed      uint64
	particles int
	out, data string
	json      bool

	report bytes.Buffer
	stderr io.Writer
}

// Main runs an example as the process, and exits.
func Main(name string, example Example) {
	os.Exit(Execute(context.Background(), name, example, os.Args[1:], os.Stdout, os.Stderr))
}

// Execute runs an example, and returns its exit code.
func Execute(ctx context.Context, name string, example Example, args []string, stdout, stderr io.Writer) int {
	c := &Command{JSON: Object{}, flags: flag.NewFlagSet(name, flag.ContinueOnError), args: args, stderr: stderr}
	c.flags.SetOutput(io.Discard)
	if err := c.execute(ctx, example, stdout); err != nil {
		_, _ = fmt.Fprintf(stderr, "%s: %s\n", name, strings.ReplaceAll(err.Error(), "\n", "; "))
		return 1
	}
	return 0
}

func (c *Command) execute(ctx context.Context, example Example, stdout io.Writer) error {
	switch err := example(ctx, c); {
	case errors.Is(err, flag.ErrHelp):
		c.flags.SetOutput(&c.report)
		c.flags.Usage()
	case err != nil:
		return err
	case c.json:
		return json.NewEncoder(stdout).Encode(c.JSON)
	}
	_, err := c.report.WriteTo(stdout)
	return err
}
