package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/stemma-memory/stemma/api"
	"github.com/stemma-memory/stemma/bench/internal/openapi"
	"github.com/stemma-memory/stemma/bench/internal/process"
	"github.com/stemma-memory/stemma/bench/internal/rig"
)

// fixture is a shape in the stores, which hold nothing else meanwhile.
type fixture struct {
	service *process.Service
	edge    api.Edge
	export  []byte
	// filled holds the namespaces that have the shape.
	filled []string
}

// load writes the shape.
func (f *fixture) load(ctx context.Context, statements []api.Statement) error {
	f.filled = append(f.filled, original)
	for batch := range slices.Chunk(statements, rig.BatchSize) {
		if _, err := f.service.Store(ctx, original, batch); err != nil {
			return err
		}
	}
	return nil
}

// look finds what the probes name, before they change it.
func (f *fixture) look(ctx context.Context) error {
	query := url.Values{"from": {hub}, "to": {other}}
	path, err := process.Get[api.Path](ctx, f.service.Within(original, "path?"+query.Encode()))
	if err != nil || len(path.Edges) != 1 {
		return cmp.Or(err, errors.New("the hub's relation is missing"))
	}
	f.edge = path.Edges[0]
	f.export, err = process.Download(ctx, f.service.Within(original, "export"))
	return err
}

// prepare imports the shape into a probe's namespace, unless it is there or the probe does that itself.
func (f *fixture) prepare(ctx context.Context, p probe) error {
	if p.in == "" || slices.Contains(f.filled, p.in) {
		return nil
	}
	f.filled = append(f.filled, p.in)
	if p.route == "import" {
		return nil
	}
	_, err := f.send(ctx, request{http.MethodPost, f.service.Within(p.in, "import?resurrect=true"), f.export})
	return err
}

func (f *fixture) erase(ctx context.Context) error {
	for _, namespace := range f.filled {
		if _, err := f.send(ctx, request{method: http.MethodDelete, url: f.service.URL + "/v1/namespaces/" + namespace}); err != nil {
			return err
		}
	}
	return nil
}

type request struct {
	method, url string
	body        []byte
}

var pathParameter = regexp.MustCompile(`\{\w+\}`)

// request fills a probe in.
func (f *fixture) request(ctx context.Context, p probe, op openapi.Operation, run int) (request, error) {
	namespace := cmp.Or(p.in, original)
	values := map[string]string{
		"entity": f.edge.Source, "other": f.edge.Target, "relation": f.edge.ID,
		"namespace": namespace, "run": strconv.Itoa(run), "export": string(f.export),
	}
	if p.id == "$receipt" {
		receipts, err := process.Get[api.Page[api.Receipt]](ctx, f.service.Within(namespace, "receipts"))
		if err != nil || len(receipts.Items) == 0 {
			return request{}, cmp.Or(err, errors.New("there is no receipt"))
		}
		values["receipt"] = receipts.Items[0].ID
	}
	if p.id == "$recall" {
		recalls, err := process.Get[api.Page[api.Recall]](ctx, f.service.Within(namespace, "recalls?limit=1"))
		if err != nil || len(recalls.Items) == 0 {
			return request{}, cmp.Or(err, errors.New("there is no recall"))
		}
		values["recall"] = recalls.Items[0].ID
	}
	if p.body == "$journal" {
		lines, err := process.Download(ctx, f.service.URL+op.Path)
		if err != nil {
			return request{}, err
		}
		values["journal"] = string(lines)
	}
	raw := func(name string) string { return values[name] }
	query, err := url.ParseQuery(os.Expand(p.query, func(name string) string { return url.QueryEscape(values[name]) }))
	if isPaged(op) {
		query.Set("limit", strconv.Itoa(pageSize))
	}
	path := strings.NewReplacer("{ns}", namespace, "{alias}", "alias-0").Replace(op.Path)
	path = pathParameter.ReplaceAllLiteralString(path, url.PathEscape(os.Expand(p.id, raw)))
	return request{op.Method, f.service.URL + path + "?" + query.Encode(), []byte(os.Expand(p.body, raw))}, err
}

func isPaged(op openapi.Operation) bool { return op.Takes("cursor") }

// send returns the size of a successful reply.
func (f *fixture) send(ctx context.Context, r request) (int, error) {
	reply, err := process.Send(ctx, r.method, r.url, r.body)
	if err == nil && reply.IsToolError() {
		err = fmt.Errorf("the tool failed: %s", reply.Head)
	}
	return reply.Size, cmp.Or(err, reply.Err())
}
