package transfer

import (
	"cmp"
	"context"
	"slices"

	"github.com/stemma-memory/stemma/api"
	"github.com/stemma-memory/stemma/graphrepo"
	"github.com/stemma-memory/stemma/internal/archive"
	"github.com/stemma-memory/stemma/internal/lists"
	"github.com/stemma-memory/stemma/memory"
	"github.com/stemma-memory/stemma/service/internal/record"
)

// placer finds the place in the namespace for each memory and trail of a lot.
type placer struct {
	*restorer
	// exists holds the serials in use among the lines' own and their parents'. occupants are the records at the lines' own.
	exists    map[int64]bool
	occupants map[int64]*memory.Record
	byID      map[string]*memory.Memory
	// reviving are yet to take the places of their trails.
	reviving []*memory.Record
	// returning are the serials of the memories that come in under their own.
	returning []int64
}

func (r *restorer) restoreRecords(ctx context.Context, l *lot) error {
	if len(l.records) == 0 {
		return nil
	}
	p := &placer{restorer: r}
	if err := p.load(ctx, l.records); err != nil {
		return err
	}
	for _, line := range l.records {
		left := r.withhold(line.Record)
		f, err := p.place(ctx, cmp.Or(left, line.Record))
		if err != nil {
			return err
		}
		if left != nil && f.reason != api.SkipRevoked {
			f.reason = api.SkipWithheld
		}
		p.note(line, f)
	}
	if err := r.tombstones.require(ctx, r.Tx, p.returning); err != nil {
		return err
	}
	return p.save(ctx)
}

func (p *placer) load(ctx context.Context, lines []archive.Line) (err error) {
	var own, parents []int64
	var ids []string
	for _, line := range lines {
		own = append(own, line.Record.Serial)
		ids = append(ids, line.Record.ID)
		for _, s := range line.Record.Statements {
			parents = append(parents, lists.Map(s.Parents, p.locate)...)
		}
	}
	if p.exists, err = p.existing(ctx, slices.Concat(own, parents)); err != nil {
		return err
	}
	own = slices.DeleteFunc(own, func(serial int64) bool { return !p.exists[serial] })
	if p.occupants, err = record.RecordsBySerial(ctx, p, own); err != nil {
		return err
	}
	named, err := p.Named(ctx, lists.Distinct(ids), nil)
	p.byID = map[string]*memory.Memory{}
	for i, m := range named {
		p.byID[m.ID] = &named[i]
		p.exists[m.Serial] = true
	}
	return err
}

func (p *placer) note(line archive.Line, f fate) {
	l := line.Record
	lineType := l.Type
	if l.Oversized {
		lineType = archive.TypeMemory
	}
	p.count(line.Number, lineType, l.ID, f.reason)
	if f.serial != l.Serial || f.reason != "" && f.reason != api.SkipExists {
		p.fates[l.Serial] = f
	}
}

// place stores a line's record, unless there is a reason to skip it.
func (p *placer) place(ctx context.Context, line *archive.Record) (fate, error) {
	own := p.occupants[line.Serial]
	if own != nil && !isSameRecord(own, line) {
		own = nil
	}
	namesake := p.byID[line.ID]
	bar, demotion := p.bar(line), whyOnlyATrail(line, namesake)
	switch {
	case bar == api.SkipRevoked:
		return fate{reason: bar}, nil
	case own != nil && !own.Trail && lacksChanges(own, line):
		return fate{line.Serial, api.SkipDiffers}, nil
	case own != nil && !own.Trail:
		return fate{line.Serial, api.SkipExists}, nil
	case bar != "":
		return fate{reason: bar}, nil
	case own != nil && (line.Type == archive.TypeTrail || demotion != ""):
		return fate{line.Serial, cmp.Or(demotion, api.SkipExists)}, nil
	case own != nil:
		return fate{serial: line.Serial}, p.revive(ctx, line, own)
	case demotion == api.SkipIDTaken && standsFor(namesake, line):
		if line.Restore(line.Serial, p.locate).Fingerprint == namesake.Fingerprint {
			return fate{namesake.Serial, api.SkipExists}, nil
		}
		return fate{namesake.Serial, demotion}, nil
	}

	serial := line.Serial
	if p.exists[serial] {
		serial = p.Next().Seq
	}
	rec := line.Restore(serial, p.locate)
	if demotion != "" {
		rec.Bury()
	}
	p.batch.Put(rec)
	p.admit(rec, line)
	return fate{serial, demotion}, nil
}

// admit lets later lines find a record that has come in.
func (p *placer) admit(rec *memory.Record, line *archive.Record) {
	p.exists[rec.Serial] = true
	p.occupants[rec.Serial] = rec
	p.latest = max(p.latest, line.Latest())
	if rec.Trail {
		p.trailed = true
		return
	}
	p.byID[rec.ID] = &rec.Memory
	if rec.Serial == line.Serial {
		p.returning = append(p.returning, rec.Serial)
	}
}

// bar returns why a line's sources or parents keep it out, or "".
func (p *placer) bar(line *archive.Record) (reason api.SkipReason) {
	for _, s := range line.Statements {
		if p.blocked[s.Source] {
			return api.SkipRevoked
		}
		for _, parent := range s.Parents {
			if f := p.fateOf(parent); f.reason == api.SkipRevoked {
				return api.SkipRevoked
			} else if !p.exists[f.serial] {
				reason = api.SkipMissing
			}
		}
	}
	return reason
}

// whyOnlyATrail returns why a memory can't come in as one, or "". It leaves a
// trail, so that revoking its sources still reaches its descendants.
func whyOnlyATrail(line *archive.Record, namesake *memory.Memory) api.SkipReason {
	switch {
	case line.Oversized:
		return api.SkipTooLarge
	case namesake == nil || line.Type == archive.TypeTrail:
		return ""
	case line.Late:
		return api.SkipConcurrent
	}
	return api.SkipIDTaken
}

// isSameRecord tells a line's own record from one that another namespace's clock gave the same serial.
func isSameRecord(here *memory.Record, line *archive.Record) bool {
	if here.ID != "" && line.ID != "" {
		return here.ID == line.ID
	}
	return slices.ContainsFunc(line.Statements, func(s memory.Statement) bool {
		known := here.Statement(s.Seq)
		return known != nil && known.Source == s.Source
	})
}

// lacksChanges reports whether the file has a later version of a memory, or one that has gone another way.
func lacksChanges(here *memory.Record, line *archive.Record) bool {
	return line.Version > here.Version ||
		line.ID != "" && slices.ContainsFunc(line.Statements, func(s memory.Statement) bool { return here.Statement(s.Seq) == nil })
}

// standsFor reports whether a memory here goes when any of a line's sources is revoked.
func standsFor(m *memory.Memory, line *archive.Record) bool {
	sources := lists.Set(m.Sources)
	return !slices.ContainsFunc(line.Statements, func(s memory.Statement) bool { return !sources[s.Source] })
}

// revive puts a deleted memory back in the place of its trail, so that its descendants have it as a parent again.
func (p *placer) revive(ctx context.Context, line *archive.Record, trail *memory.Record) error {
	rec := line.Restore(line.Serial, p.locate)
	if err := p.dropCycles(ctx, rec, lists.Without(parentsOf(rec), parentsOf(trail))); err != nil {
		return err
	}
	// The descendants may owe something to what was said after the export. A copy of the trail keeps them within reach of that.
	saidSince := slices.ContainsFunc(trail.Statements, func(s memory.Statement) bool { return rec.Statement(s.Seq) == nil })
	if saidSince || len(lists.Without(parentsOf(trail), parentsOf(rec))) > 0 {
		kept := &memory.Record{Memory: memory.Memory{Serial: p.Next().Seq}, Statements: trail.Statements, Trail: true}
		p.batch.Put(kept)
		for i := range rec.Statements {
			rec.Statements[i].Parents = append(rec.Statements[i].Parents, kept.Serial)
		}
	}
	p.reviving = append(p.reviving, rec)
	p.admit(rec, line)
	return nil
}

func parentsOf(r *memory.Record) []int64 {
	return lists.Map(r.Links(), func(l memory.Link) int64 { return l.Parent })
}

// dropCycles takes from a record those of its regained parents that have come to derive from it.
func (p *placer) dropCycles(ctx context.Context, rec *memory.Record, regained []int64) error {
	if len(regained) == 0 {
		return nil
	}
	if err := p.save(ctx); err != nil {
		return err
	}
	closing, err := p.Leading(ctx, graphrepo.DerivedFrom, regained, rec.Serial)
	for i := range rec.Statements {
		rec.Statements[i].Parents = lists.Without(rec.Statements[i].Parents, append(closing, rec.Serial))
	}
	return err
}

// save stores the new records first, since a revived one may derive from them.
func (p *placer) save(ctx context.Context) error {
	if err := p.batch.Flush(ctx); err != nil {
		return err
	}
	reviving := p.reviving
	p.reviving = nil
	return p.ReviveRecords(ctx, reviving)
}
