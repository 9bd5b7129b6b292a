//go:build !linux

package lanes

func prefault(*Column, int, int) {}
