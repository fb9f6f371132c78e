package simd

import "golang.org/x/sys/cpu"

// supported lists the implementations that this CPU runs, fastest first.
func supported() []*kernels {
	neon := portable
	neon.name = "NEON"
	neon.tiles = []tile{{4, 16, tile4x16}}
	if cpu.ARM64.HasASIMDDP {
		neon.name = "NEON with dot products"
		neon.int8 = &int8Kernels{bounds: boundsGo, round: roundGo, tiles: []tile{{4, 16, int8Tile4x16}}}
	}
	return []*kernels{&neon, &portable}
}

//go:noescape
func tile4x16(t tileArgs)

//go:noescape
func int8Tile4x16(t tileArgs)
