package simd

// supported lists the implementations that this CPU runs, fastest first.
func supported() []*kernels {
	neon := portable
	neon.name = "NEON"
	neon.tiles = []tile{{4, 16, tile4x16}}
	return []*kernels{&neon, &portable}
}

//go:noescape
func tile4x16(t tileArgs)
