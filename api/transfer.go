package api

// Imported counts the lines of an import.
type Imported struct {
	Imported int `json:"imported"`
	Skipped  int `json:"skipped" doc:"Already there, or from a revoked source, or derived from one."`
}

// Items is the result of a batch, in the order of its items.
type Items[T any] struct {
	Items []T `json:"items"`
}
