package transfer

import (
	"context"
	"slices"

	"github.com/stemma-memory/stemma/graphrepo"
	"github.com/stemma-memory/stemma/internal/lists"
)

// Writers wait while a page is read, so a page ends at any of these.
const (
	pageSize    = 250
	pageBytes   = 1 << 20
	pageLookups = 25
)

// order decides which records an export writes next: the oldest, but each after
// its parents as they are at that moment. So a parent is written early if it is
// younger than its child, and even if it is younger than the export.
type order struct {
	written *contents
	// began is the clock at the first page, or 0. after is the last serial that has been listed.
	began, after int64
	listedAll    bool
	// stack holds the serials to look at, the next one last. page holds those that were last chosen.
	stack, page []int64
}

// done reports whether the last page was written to its end, and nothing is left.
func (o *order) done() bool {
	return o.listedAll && len(o.stack) == 0 && !slices.ContainsFunc(o.page, o.unwritten)
}

func (o *order) unwritten(serial int64) bool { return !o.written.has(serial) }

// push puts serials next in line.
func (o *order) push(serials []int64) {
	for _, serial := range slices.Backward(serials) {
		o.stack = append(o.stack, serial)
	}
}

// nextPage chooses within one view. It takes up again what is left of the page before.
func (o *order) nextPage(ctx context.Context, r graphrepo.Reader, clock int64) ([]int64, error) {
	o.push(slices.DeleteFunc(o.page, o.written.has))
	o.page = nil
	if err := o.refill(ctx, r, clock); err != nil {
		return nil, err
	}

	// An outline is nil if its record has gone.
	outlines := map[int64]*graphrepo.Outline{}
	chosen, waiting := map[int64]bool{}, map[int64]bool{}
	isPlaced := func(serial int64) bool { return chosen[serial] || o.written.has(serial) }
	bytes, lookups := 0, 0
	for len(o.stack) > 0 && len(o.page) < pageSize {
		top := len(o.stack) - 1
		serial := o.stack[top]
		outline, known := outlines[serial]
		switch {
		case isPlaced(serial) || known && outline == nil:
			o.stack = o.stack[:top]
		case !known:
			if lookups++; lookups > pageLookups {
				return o.page, nil
			}
			if err := lookUp(ctx, r, o.stack[max(0, top+1-pageSize):], outlines); err != nil {
				return nil, err
			}
		case !waiting[serial]:
			waiting[serial] = true
			o.push(slices.DeleteFunc(outline.Parents, isPlaced))
		case len(o.page) > 0 && bytes+outline.Size > pageBytes:
			return o.page, nil
		default:
			bytes += outline.Size
			chosen[serial] = true
			o.page = append(o.page, serial)
		}
	}
	return o.page, nil
}

// refill lists more serials if the stack is empty. It stops at those that are younger than the export.
func (o *order) refill(ctx context.Context, r graphrepo.Reader, clock int64) error {
	if o.began == 0 {
		o.began = clock
	}
	if len(o.stack) > 0 || o.listedAll {
		return nil
	}
	serials, err := r.Serials(ctx, o.after, pageSize)
	if err != nil {
		return err
	}
	serials = slices.DeleteFunc(serials, o.isLate)
	o.listedAll = len(serials) < pageSize
	if len(serials) > 0 {
		o.after = serials[len(serials)-1]
	}
	o.push(serials)
	return nil
}

func (o *order) isLate(serial int64) bool { return serial > o.began }

// lookUp adds the outlines that are not yet known.
func lookUp(ctx context.Context, r graphrepo.Reader, serials []int64, outlines map[int64]*graphrepo.Outline) error {
	var unknown []int64
	for _, serial := range lists.Distinct(serials) {
		if _, known := outlines[serial]; !known {
			unknown = append(unknown, serial)
			outlines[serial] = nil
		}
	}
	found, err := r.Outlines(ctx, unknown)
	for i := range found {
		outlines[found[i].Serial] = &found[i]
	}
	return err
}
