package bert

import (
	"encoding/binary"
	"encoding/json"
	"fmt"
	"math"
	"os"
	"slices"
)

const maxHeaderBytes = 16 << 20

// tensorFile reads a safetensors file piece by piece, so that the table of word
// embeddings, which is most of it, never has to be in the process's memory.
type tensorFile struct {
	file        *os.File
	start, size int64 // of the data that follows the header
	entries     map[string]tensorEntry
}

type tensorEntry struct {
	Type    string   `json:"dtype"`
	Shape   []int    `json:"shape"`
	Offsets [2]int64 `json:"data_offsets"`
}

// tensor is an entry whose shape and extent have been checked.
type tensor struct {
	file   *os.File
	offset int64
	length int
	format floatFormat
}

type floatFormat struct {
	bytes  int
	decode func(dst []float32, src []byte)
}

var floatFormats = map[string]floatFormat{
	"F32": {4, func(dst []float32, src []byte) {
		for i := range dst {
			dst[i] = math.Float32frombits(binary.LittleEndian.Uint32(src[4*i:]))
		}
	}},
	"BF16": {2, func(dst []float32, src []byte) {
		for i := range dst {
			dst[i] = math.Float32frombits(uint32(binary.LittleEndian.Uint16(src[2*i:])) << 16)
		}
	}},
	"F16": {2, func(dst []float32, src []byte) {
		for i := range dst {
			// Move the fields into place, then correct for the exponent's bias.
			bits := uint32(binary.LittleEndian.Uint16(src[2*i:]))
			dst[i] = math.Float32frombits(bits&0x8000<<16|bits&0x7fff<<13) * 0x1p112
		}
	}},
}

func readTensorFile(file *os.File) (*tensorFile, error) {
	info, err := file.Stat()
	if err != nil {
		return nil, err
	}
	var length uint64
	if binary.Read(file, binary.LittleEndian, &length) != nil || length > maxHeaderBytes {
		return nil, fmt.Errorf("%s is not a safetensors file", weightsFile)
	}
	f := &tensorFile{file: file, start: 8 + int64(length)}
	f.size = info.Size() - f.start
	header := make([]byte, length)
	if _, err := file.ReadAt(header, 8); err != nil || json.Unmarshal(header, &f.entries) != nil {
		return nil, fmt.Errorf("%s has a damaged header", weightsFile)
	}
	return f, nil
}

func (f *tensorFile) find(name string, shape ...int) (tensor, error) {
	entry, ok := f.entries[name]
	if !ok {
		return tensor{}, fmt.Errorf("%s lacks %s", weightsFile, name)
	}
	format, ok := floatFormats[entry.Type]
	if !ok {
		return tensor{}, fmt.Errorf("%s has the unsupported type %s", name, entry.Type)
	}
	if !slices.Equal(entry.Shape, shape) {
		return tensor{}, fmt.Errorf("%s has the shape %v, but %s implies %v", name, entry.Shape, configFile, shape)
	}
	length := 1.0 // a float, so that a damaged shape can't overflow
	for _, n := range shape {
		length *= float64(n)
	}
	begin, end := entry.Offsets[0], entry.Offsets[1]
	if begin < 0 || end < begin || end > f.size || float64(end-begin) != length*float64(format.bytes) {
		return tensor{}, fmt.Errorf("%s is cut short or damaged at %s", weightsFile, name)
	}
	return tensor{file: f.file, offset: f.start + begin, length: int(length), format: format}, nil
}

// read fills dst with the values from index first onwards. It may grow and use *buf.
func (t tensor) read(dst []float32, first int, buf *[]byte) error {
	n := len(dst) * t.format.bytes
	*buf = slices.Grow((*buf)[:0], n)[:n]
	if _, err := t.file.ReadAt(*buf, t.offset+int64(first)*int64(t.format.bytes)); err != nil {
		return fmt.Errorf("reading %s: %w", weightsFile, err)
	}
	t.format.decode(dst, *buf)
	return nil
}
