// Package ptr reads optional fields.
package ptr

// Or returns the value of a field, or absent if it is nil.
func Or[T any](field *T, absent T) T {
	if field == nil {
		return absent
	}
	return *field
}
