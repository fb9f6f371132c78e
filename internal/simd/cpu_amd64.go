package simd

import "golang.org/x/sys/cpu"

// supported lists the implementations that this CPU runs, fastest first.
func supported() []*kernels {
	if !cpu.X86.HasAVX2 || !cpu.X86.HasFMA {
		return []*kernels{&portable}
	}
	avx2 := kernels{
		name:    "AVX2",
		dot:     dotAVX2,
		dotInt8: dotInt8AVX2,
		gelu:    geluAVX2,
		softmax: softmaxAVX2,
		addNorm: addNormAVX2,
		tiles:   []tile{{6, 16, tile6x16}, {4, 16, tile4x16}},
		int8:    &int8Kernels{bounds: boundsAVX2, round: roundAVX2, tiles: []tile{{4, 16, int8Tile4x16}}},
	}
	if !cpu.X86.HasAVX512F {
		return []*kernels{&avx2, &portable}
	}
	// Only products are bound by arithmetic, so only they use the wider registers.
	avx512 := avx2
	avx512.name = "AVX-512"
	avx512.tiles = []tile{{12, 32, tile12x32}, {8, 32, tile8x32}, {4, 32, tile4x32}}
	if cpu.X86.HasAVX512VNNI {
		avx512.name = "AVX-512 VNNI"
		avx512.int8 = &int8Kernels{
			bounds: boundsAVX2,
			round:  roundAVX2,
			shift:  128,
			tiles:  []tile{{12, 32, int8Tile12x32}, {8, 32, int8Tile8x32}, {4, 32, int8Tile4x32}},
		}
	}
	return []*kernels{&avx512, &avx2, &portable}
}

//go:noescape
func dotAVX2(a, b []float32) float32

//go:noescape
func dotInt8AVX2(a []float32, b []int8) float32

//go:noescape
func geluAVX2(x []float32)

//go:noescape
func softmaxAVX2(x []float32)

//go:noescape
func addNormAVX2(x, add, gain, bias []float32, eps float32)

//go:noescape
func tile6x16(t tileArgs)

//go:noescape
func tile4x16(t tileArgs)

//go:noescape
func tile12x32(t tileArgs)

//go:noescape
func tile8x32(t tileArgs)

//go:noescape
func tile4x32(t tileArgs)

//go:noescape
func boundsAVX2(x []float32) (low, high float32)

//go:noescape
func roundAVX2(dst []int8, x []float32, centre, scale float32, shift uint8)

//go:noescape
func int8Tile4x16(t tileArgs)

//go:noescape
func int8Tile12x32(t tileArgs)

//go:noescape
func int8Tile8x32(t tileArgs)

//go:noescape
func int8Tile4x32(t tileArgs)
