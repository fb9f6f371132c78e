package text

import "bytes"

// BOM is the byte order mark, which Windows programs put at the start of a UTF-8 file.
const BOM = "\ufeff"

// TrimBOM returns UTF-8 data without a byte order mark at its start.
func TrimBOM(data []byte) []byte { return bytes.TrimPrefix(data, []byte(BOM)) }
