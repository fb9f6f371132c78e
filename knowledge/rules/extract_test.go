package rules

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stemma-memory/stemma/internal/text"
	"github.com/stemma-memory/stemma/knowledge"
)

// A Monday, while it is still Sunday in UTC.
var observed = time.Date(2026, 3, 2, 1, 0, 0, 0, time.FixedZone("", 8*3600))

func showEntities(entities []knowledge.Entity) string {
	var all []string
	for _, e := range entities {
		all = append(all, e.Name+"#"+e.Type)
	}
	return strings.Join(all, "; ")
}

func showRelations(relations []knowledge.Relation) string {
	var all []string
	for _, r := range relations {
		all = append(all, fmt.Sprintf("%s#%s %s %s#%s", r.Source.Name, r.Source.Type, r.Rel, r.Target.Name, r.Target.Type))
	}
	return strings.Join(all, "; ")
}

func name(alias, entityType, name string) knowledge.Name {
	return knowledge.Name{Folded: text.Fold(alias), Entity: knowledge.Entity{Type: entityType, Name: name}}
}

func TestRelations(t *testing.T) {
	for in, want := range map[string]string{
		"小林参与了 Harbour 项目。":                                     "小林#person works_on Harbour#project",
		"Harbour 项目使用 PostgreSQL 和 Redis。":                      "Harbour#project uses PostgreSQL#technology; Harbour#project uses Redis#technology",
		"张伟负责星河项目":                                              "张伟#person works_on 星河#project",
		"张伟和小林昨天加入了星河项目":                                        "张伟#person works_on 星河#project; 小林#person works_on 星河#project",
		"星河项目使用 Go，依赖 Redis。":                                   "星河#project uses Go#technology; 星河#project depends_on Redis#technology",
		"Alice works on the Harbour project.":                   "Alice#person works_on Harbour#project",
		"Project Atlas uses Kafka and depends on Redis.":        "Atlas#project uses Kafka#technology; Atlas#project depends_on Redis#technology",
		"The brainstorming skill is used for the Atlas project": "brainstorming#skill used_for Atlas#project",
		"Carol uses Figma":                                      "Carol#person uses Figma#tool",
		"Carol: I use Figma.":                                   "Carol#person uses Figma#tool",
		"Harbour uses Go, C++, and Node.js.":                    "Harbour#project uses Go#technology; Harbour#project uses C++#technology; Harbour#project uses Node.js#technology",
		"Atlas uses Go and Bob uses Rust.":                      "Atlas#project uses Go#technology; Bob#person uses Rust#technology",
		"Atlas uses Redis, not Kafka.":                          "Atlas#project uses Redis#technology",
		"Redis was also used by Project Atlas.":                 "Atlas#project uses Redis#technology",
		"Quill is a small parser written in Rust.":              "Quill#project uses Rust#technology",
		"Quill 是一个基于 Redis 的队列。":                                "Quill#project depends_on Redis#technology",
		"Ledger is part of the Atlas project.":                  "Atlas#project contains Ledger#technology",
		"Web::Admin inherits from Web::User.":                   "Web::Admin#technology inherits Web::User#technology",
		"The outage was caused by a memory leak.":               "memory leak#concept causes outage#concept",
		"内存泄漏导致服务崩溃。":                                           "内存泄漏#concept leads_to 服务崩溃#concept",
		"A failed build triggers the rollback skill.":           "failed build#concept triggers rollback#skill",
		"Jenkins produces nightly reports.":                     "Jenkins#tool produces nightly reports#concept",
		"Atlas uses Redis or Kafka.":                            "",
		"Atlas uses Redis's protocol.":                          "",
		"Qt works on Windows.":                                  "",
		"quill：一款基于 Redis 的队列。":                                 "quill#project depends_on Redis#technology",
		"Project Quill uses Lumen, the Paper Renderer.":         "Quill#project uses Lumen#technology",
		"Project Quill uses the Audio and Video (AV) suite.":    "",
		"Everyone uses Git.":                                    "",
		"虽然项目依赖 Redis。":                                         "",
	} {
		if _, got := Default().Extract(in, observed, nil); showRelations(got) != want {
			t.Errorf("%s\n got %s\nwant %s", in, showRelations(got), want)
		}
	}
}

func TestWhatAssertsNothing(t *testing.T) {
	for _, in := range []string{
		"Project Atlas doesn't use Redis.", "Alice no longer works on Project Atlas.", "Project Atlas uses Redis?",
		"Does Project Atlas use Redis", "Project Atlas uses Redis, if Bob agrees.", "I wish Carol used Figma.",
		"Project Atlas will use Kafka.", "We plan to use Kafka.", "We have not decided to adopt Kafka.",
		"It is not true that\nProject Atlas uses Redis.", "星河项目不使用 Redis。", "星河项目使用 Redis 吗",
		"如果小林同意，星河项目使用 Redis。", "星河项目计划使用 Kafka。", "小林没有参与星河项目", "希望小林参与星河项目", "星河项目曾经使用 Redis。",
	} {
		if entities, relations := Default().Extract(in, observed, nil); len(entities)+len(relations) > 0 {
			t.Errorf("%s gave %v and %v", in, entities, relations)
		}
	}
}

func TestDatesAndDecisions(t *testing.T) {
	for in, want := range map[string]string{
		"We decided to migrate to Postgres yesterday.": "migrate to Postgres#decision; Postgres#technology; 2026-03-01#date",
		"我们决定采用微服务架构":                                  "采用微服务架构#decision; 微服务架构#technology",
		"2026-03-02T10:00:00Z, 2026/3/4, 2026-05":      "2026-03-02#date; 2026-03-04#date; 2026-05#date",
		"It shipped on May 3rd, 2025":                  "2025-05-03#date",
		"2 Mar. 2024 and June 2023":                    "2024-03-02#date; 2023-06#date",
		"２０２６年３月２日和二〇二五年十二月":                           "2026-03-02#date; 2025-12#date",
		"去年5月1日，上周五，三天前，上个月":                           "2025-05-01#date; 2026-02-27#date; 2026-02#date",
		"today, last Monday, two weeks ago":            "2026-03-02#date; 2026-02-23#date; 2026-02-16#date",
		"25/12/2025 and 12/26/2025":                    "2025-12-25#date; 2025-12-26#date",
		"01/02/2026, 2026-02-30, 1.2.3, 1990年代":        "",
	} {
		if got, _ := Default().Extract(in, observed, nil); showEntities(got) != want {
			t.Errorf("%s\n got %s\nwant %s", in, showEntities(got), want)
		}
	}
}

func TestABirthdayGetsNoYear(t *testing.T) {
	for in, want := range map[string]string{
		"我的生日是5月12日":                       "",
		"5月12日是我的生日":                       "",
		"my birthday is May 12":            "",
		"my birthday's on the 12th of May": "",
		"May 12 is my birthday":            "",
		"I was born on May 12":             "",
		"I was born on May 12, 1990":       "1990-05-12#date",
		"我的生日是1990年5月12日":                  "1990-05-12#date",
		"my birthday party is on May 12":   "2026-05-12#date",
		"my birthday was yesterday":        "2026-03-01#date",
	} {
		if got, _ := Default().Extract(in, observed, nil); showEntities(got) != want {
			t.Errorf("%s\n got %s\nwant %s", in, showEntities(got), want)
		}
	}
}

func TestKnownEntities(t *testing.T) {
	known := []knowledge.Name{
		name("港湾", "项目", "Harbour"), name("pg", "技术", "PostgreSQL"), name("JD Reader DRM", "project", "JD Reader DRM"),
		name("Mercury", "project", "Mercury"), name("Mercury", "tool", "Mercury"),
	}
	for in, want := range map[string]string{
		"港湾使用 ＰＧ。":                    "Harbour#项目 uses PostgreSQL#技术",
		"jd reader drm depends on pg": "JD Reader DRM#project depends_on PostgreSQL#技术",
		"Mercury uses pg.":            "",
		"Project Mercury uses pg.":    "Mercury#project uses PostgreSQL#技术",
	} {
		if _, got := Default().Extract(in, observed, known); showRelations(got) != want {
			t.Errorf("%s\n got %s\nwant %s", in, showRelations(got), want)
		}
	}
}

func checkBounds(t *testing.T, in string, known []knowledge.Name) {
	entities, relations := Default().Extract(in, observed, known)
	if len(entities) > text.MaxItems || len(relations) > text.MaxItems {
		t.Fatalf("%d entities and %d relations", len(entities), len(relations))
	}
	for _, e := range entities {
		if text.CheckName("name", e.Name) != nil || knowledge.CheckType("type", e.Type) != nil {
			t.Fatalf("invalid entity %q", e)
		}
	}
	for _, r := range relations {
		if !slices.Contains(entities, r.Source) || !slices.Contains(entities, r.Target) {
			t.Fatalf("an end of %v is not among the entities", r)
		}
	}
	if e, r := Default().Extract(in, observed, known); !slices.Equal(e, entities) || !slices.Equal(r, relations) {
		t.Fatal("a second run differs")
	}
}

func TestHostileText(t *testing.T) {
	var distinct strings.Builder
	for i := range 2000 {
		fmt.Fprintf(&distinct, "Project A%d uses B%d. ", i, i)
	}
	checkBounds(t, distinct.String(), nil)
	known := []knowledge.Name{name(strings.Repeat("林", 170)+"x", "person", "x")}
	for _, unit := range []string{"A ", "A,", "a-", "林", "决定", "星河项目", "Go and ", "Atlas uses Go, ", "1年", "A", "+", "project "} {
		start := time.Now()
		checkBounds(t, strings.Repeat(unit, text.MaxText/len(unit)), known)
		if took := time.Since(start); took > 10*time.Second {
			t.Errorf("%q repeated took %v", unit, took)
		}
	}
}

func FuzzExtract(f *testing.F) {
	for _, s := range []string{"小林参与了 Harbour 项目，使用 Go 和 C++。", "Dr. Li: I decided to use `Redis` on 2 May 2026, last Friday.", "A is a b that uses C, D and E.", "上周五，2026-03-02"} {
		f.Add(s, "go")
	}
	f.Fuzz(func(t *testing.T, in, alias string) {
		known := []knowledge.Name{name(alias, "tool", "x")}
		checkBounds(t, in, known)
		mentioned := Default().Mentions(in, known)
		for i, e := range mentioned {
			if text.CheckName("name", e.Name) != nil || slices.Contains(mentioned[:i], e) {
				t.Fatalf("%q is invalid or mentioned twice", e)
			}
		}
		exact, prefixes := Probes(in)
		for _, probe := range slices.Concat(exact, prefixes) {
			if probe == "" || len(probe) > maxFolded {
				t.Fatalf("no name can match the probe %q", probe)
			}
		}
	})
}

func BenchmarkExtract(b *testing.B) {
	r := Default()
	for b.Loop() {
		r.Extract("小林参与了 Harbour 项目。Project Atlas uses Kafka and depends on Redis.", observed, nil)
	}
}
