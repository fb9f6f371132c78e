//go:build !amd64 && !arm64

package simd

// supported lists the implementations that this CPU runs, fastest first.
func supported() []*kernels { return []*kernels{&portable} }
