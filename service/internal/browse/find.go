package browse

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/stemma-memory/stemma/api"
	"github.com/stemma-memory/stemma/graphrepo"
	"github.com/stemma-memory/stemma/internal/lists"
	"github.com/stemma-memory/stemma/internal/problem"
	"github.com/stemma-memory/stemma/internal/ptr"
	"github.com/stemma-memory/stemma/memory"
	"github.com/stemma-memory/stemma/service/internal/selection"
	"github.com/stemma-memory/stemma/service/internal/view"
)

const (
	// foundVersions is how many of a memory's latest versions Find shows.
	foundVersions = 100
	// A page of Find ends early once its histories hold foundBytes.
	foundBytes = 32 << 20
)

// Find lists the memories that a selector selects, oldest first, with their histories.
func (b *Memories) Find(ctx context.Context, namespace string, f api.Finding) (api.Page[api.Found], error) {
	finder, err := b.newFinder(f)
	if err == nil {
		err = finder.add(ctx, namespace)
	}
	return finder.page, err
}

// FindAcross is Find in each namespace that is wanted, in order. One that lacks the selector's entity has no match.
func (b *Memories) FindAcross(ctx context.Context, wanted func(namespace string) bool, f api.Finding) (api.Page[api.Found], error) {
	finder, err := b.newFinder(f)
	if err = cmp.Or(err, b.store.Admit(ctx)); err != nil {
		return finder.page, err
	}
	err = b.store.EachNamespace(ctx, func(namespace string) error {
		if !wanted(namespace) || namespace < finder.namespace {
			return nil
		}
		err := finder.add(ctx, namespace)
		if err != nil && problem.CodeOf(err) != problem.NotFound {
			return problem.Within(fmt.Sprintf("namespace %q: ", namespace), err)
		}
		if finder.page.NextCursor != "" {
			return errPageIsFull
		}
		return nil
	})
	if errors.Is(err, errPageIsFull) {
		err = nil
	}
	return finder.page, err
}

var errPageIsFull = errors.New("the page is full")

// finder fills one page.
type finder struct {
	*Memories
	selector selection.Selector
	pager    view.Pager
	page     api.Page[api.Found]
	// namespace and serial are those of the last item so far, on this page or the one before.
	namespace string
	serial    int64
	bytes     int
}

func (b *Memories) newFinder(f api.Finding) (*finder, error) {
	selector, selectorErr := selection.Parse(f.Select, b.policy, b.zone)
	pager, err := view.NewPager("found", api.Paging{Limit: ptr.Or(f.Limit, 100), Cursor: f.Cursor})
	found := &finder{Memories: b, selector: selector, pager: pager, page: api.Page[api.Found]{Items: []api.Found{}}}
	if serial, namespace, _ := strings.Cut(pager.After, " "); err == nil && pager.After != "" {
		found.namespace = namespace
		if found.serial, err = strconv.ParseInt(serial, 10, 64); err != nil || found.serial < 0 {
			err = view.ErrCursor
		}
	}
	return found, cmp.Or(selectorErr, err)
}

// add takes a namespace's matches until the page is full and one more is found.
func (f *finder) add(ctx context.Context, namespace string) error {
	r, err := f.store.Read(ctx, namespace)
	if err != nil {
		return err
	}
	viewpoint := memory.Viewpoint{Now: f.store.Now()}
	scan, err := f.selector.In(ctx, r, viewpoint.Now)
	if err != nil {
		return err
	}
	var after int64
	if namespace == f.namespace {
		after = f.serial
	}
	return scan.Each(ctx, after, func(matches []memory.Memory) (bool, error) {
		room := f.pager.Fetch() - 1 - len(f.page.Items)
		replies, err := view.ReadMemories(ctx, r, f.policy, lists.Pointers(lists.First(matches, room)), viewpoint)
		for i := 0; i < len(matches) && err == nil; i++ {
			if i == room || f.bytes >= foundBytes {
				f.page.NextCursor = f.pager.CursorAfter(view.NumberKey(f.serial) + " " + f.namespace)
				return false, nil
			}
			f.namespace, f.serial = namespace, matches[i].Serial
			err = f.addItem(ctx, r, replies[i])
		}
		return true, err
	})
}

func (f *finder) addItem(ctx context.Context, r graphrepo.PartReader, m api.Memory) error {
	entries, err := r.History(ctx, f.serial, graphrepo.HistoryPage{Before: math.MaxInt64, Limit: foundVersions + 1, NewestFirst: true})
	item := api.Found{Namespace: f.namespace, Memory: m, History: lists.Map(lists.First(entries, foundVersions), eventOf), HistoryTruncated: len(entries) > foundVersions}
	slices.Reverse(item.History)
	for _, e := range item.History {
		f.bytes += len(e.Text)
	}
	f.page.Items = append(f.page.Items, item)
	return err
}
