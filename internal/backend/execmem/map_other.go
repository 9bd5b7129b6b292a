//go:build !linux && !windows && (!darwin || ios)

package execmem

import "errors"

func mapWritable(int) ([]byte, error) { return nil, errors.ErrUnsupported }

func makeExecutable([]byte) error { return errors.ErrUnsupported }

func unmap([]byte) error { return errors.ErrUnsupported }
