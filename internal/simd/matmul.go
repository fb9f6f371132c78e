package simd

import "unsafe"

// Panel is the number of columns that MatMul produces at a time. The width of
// a product must be a multiple of it.
const Panel = 32

const (
	floatBytes = 4
	cacheLine  = 64
)

// Rows is a row-major matrix whose rows start Stride values apart.
type Rows struct {
	Data   []float32
	Stride int
}

// From returns the part of the matrix that starts at a row and a column.
func (r Rows) From(row, col int) Rows {
	return Rows{r.Data[row*r.Stride+col:], r.Stride}
}

// Operand is the right side of a product: K rows of N columns.
type Operand struct {
	data        []float32
	k, n        int
	rowStride   int // from one row of a panel to the next
	panelStride int
}

// View uses the first k rows and n columns of b as an operand, without copying.
func View(b Rows, k, n int) Operand {
	return Operand{data: b.Data, k: k, n: n, rowStride: b.Stride, panelStride: Panel}
}

// Padded rounds n up to a whole number of panels.
func Padded(n int) int { return (n + Panel - 1) / Panel * Panel }

// Aligned returns n zeros that start on a cache line.
func Aligned(n int) []float32 {
	buf := make([]float32, n+cacheLine/floatBytes)
	skip := int(-uintptr(unsafe.Pointer(&buf[0]))%cacheLine) / floatBytes
	return buf[skip : skip+n]
}

// Transpose lays out the first n rows and k columns of b so that multiplying by
// the result multiplies by their transpose. The result lives in buf, which needs
// k*Padded(n) values, and its columns beyond n are zero.
func Transpose(buf []float32, b Rows, n, k int) Operand {
	width := Padded(n)
	if n < width {
		clear(buf[(width-Panel)*k : width*k])
	}
	for col := range n {
		dst := buf[col/Panel*Panel*k+col%Panel:]
		for i, v := range b.Data[col*b.Stride:][:k] {
			dst[i*Panel] = v
		}
	}
	return Operand{data: buf, k: k, n: width, rowStride: Panel, panelStride: Panel * k}
}

// tile is a kernel that computes a block of a product.
type tile struct {
	rows, cols int
	run        func(t tileArgs)
}

// tileArgs describes one block. Strides count values. A kernel may prefetch from
// b+ahead bytes onwards, moving aheadStep bytes for each row of b.
type tileArgs struct {
	a, b, c, bias    *float32
	lda, ldb, ldc, k int
	ahead, aheadStep int
}

// MatMul sets the first m rows of c to a·b + bias. c must not overlap a or b.
func MatMul(c, a Rows, m int, b Operand, bias []float32) {
	multiply(active.tiles, c, a, m, b, bias)
}

func multiply(tiles []tile, c, a Rows, m int, b Operand, bias []float32) {
	if m == 0 {
		return
	}
	if m < 0 || b.k <= 0 || b.n%Panel != 0 || min(a.Stride, c.Stride, b.rowStride) < 0 {
		panic("simd: bad matrix shape")
	}
	_ = a.Data[(m-1)*a.Stride+b.k-1]
	_ = c.Data[(m-1)*c.Stride+b.n-1]
	_ = b.data[(b.n/Panel-1)*b.panelStride+(b.k-1)*b.rowStride+Panel-1]
	_ = bias[b.n-1]

	// Weights come from main memory, so the blocks of one panel share the work
	// of prefetching the next.
	blocks := (m + tiles[0].rows - 1) / tiles[0].rows * (Panel / tiles[0].cols)
	args := tileArgs{ldb: b.rowStride, k: b.k, aheadStep: (Panel*floatBytes + blocks - 1) / blocks}
	for col := 0; col < b.n; col += Panel {
		panel := b.data[col/Panel*b.panelStride:]
		args.ahead = b.panelStride * floatBytes
		for row := 0; row < m; {
			t := fit(tiles, m-row)
			height := t.rows
			args.lda, args.ldc = a.Stride, c.Stride
			if m < height {
				// Every row of the block computes the same row of the product.
				height, args.lda, args.ldc = 1, 0, 0
			}
			// The last block may compute some rows a second time.
			row = min(row, m-height)
			args.a = &a.Data[row*a.Stride]
			for j := 0; j < Panel; j += t.cols {
				args.b, args.bias, args.c = &panel[j], &bias[col+j], &c.Data[row*c.Stride+col+j]
				t.run(args)
				args.ahead += args.aheadStep * b.k
			}
			row += height
		}
	}
}

// fit returns the tallest tile of at most the given height, or else the shortest.
func fit(tiles []tile, rows int) tile {
	for _, t := range tiles {
		if t.rows <= rows {
			return t
		}
	}
	return tiles[len(tiles)-1]
}
