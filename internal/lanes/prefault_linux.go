package lanes

import (
	"os"
	"unsafe"

	"golang.org/x/sys/unix"
)

// prefault maps a stretch of a new column in one system call, where each page would
// otherwise fault by itself. It does nothing unless the block at first starts a stretch.
func prefault(c *Column, first, blockSize int) {
	stretch := min(max(len(c.Data)/MaxBlock/8, 4), 32) * MaxBlock
	if c.Rows > 1 || first%stretch >= blockSize {
		return
	}
	numbers := c.Data[first:min(first+stretch, len(c.Data))]
	bytes := unsafe.Slice((*byte)(unsafe.Pointer(&numbers[0])), 8*len(numbers))
	if skip := int(-uintptr(unsafe.Pointer(&bytes[0])) % uintptr(os.Getpagesize())); len(bytes) > skip+2*os.Getpagesize() {
		_ = unix.Madvise(bytes[skip:], unix.MADV_POPULATE_WRITE) // only advice
	}
}
