package importer

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/encoding/traditionalchinese"
)

const emptyExport = `{"type":"header","format":"stemma","version":1}` + "\n" + `{"type":"end"}` + "\n"

var madeID = regexp.MustCompile(`"id":"[0-9a-f]{24}",|,"source_id":"s"`)

func TestWhatEachFormatSends(t *testing.T) {
	for _, c := range []struct {
		name, content string
		format        Format
		want          []string
	}{
		{"table", sample("facts.csv"), CSV, []string{
			`{"id":"a1","text":"Prefers window seats, never the aisle","source_type":"user_input","is_explicit":true,"observed_at":"2024-03-25T00:00:00Z","confidence":0.85,"tags":["travel"],"metadata":{"team_name":"Sales"}}`,
			`{"id":"a2","text":"用户喜欢喝乌龙茶","source_type":"agent","is_explicit":false,"observed_at":"2024-02-01T00:00:00Z","confidence":0.5,"tags":["drinks","tea"],"metadata":{"team_name":"研发"}}`,
			`{"id":"a3","text":"Says \"café\" for the canteen","source_type":"tool_output","is_explicit":false,"observed_at":"2023-11-14T00:00:00Z","confidence":0.25,"metadata":{"team_name":"Sales"}}`,
		}},
		{"one column", "Text\nTea, never coffee\n\"Two\nlines\"\nA 5\" disk\n", CSV, []string{
			`{"text":"Tea, never coffee"}`, `{"text":"Two\nlines"}`, `{"text":"A 5\" disk"}`,
		}},
		{"structured cells", "text\tclaim.key\tClaim Value\tmetadata\tzip\nLives in Ghent\tcity\tGhent\t{\"n\": 1.50}\t09000\n", CSV, []string{
			`{"text":"Lives in Ghent","metadata":{"n":1.50,"zip":"09000"},"claim":{"key":"city","value":"Ghent"}}`,
		}},
		{"lines", sample("memories.jsonl"), Memories, []string{
			`{"id":"m1","text":"Deploys run on Fridays","source_id":"chat-1","observed_at":"2024-03-25T09:15:00Z","tags":["ops"],"derived_from":["` + *anchor("s").ID + `"]}`,
			`{"text":"周五不要发布","confidence":0.75,"metadata":{"ticket":9007199254740993},"derived_from":["m1"]}`,
			`{"text":"Zoë owns the café's pager","claim":{"key":"pager","value":"Zoë"},"entities":[{"type":"person","name":"Zoë"}]}`,
		}},
		{"batch", `{"memories": [{"text": "a"}, {"text": "b"}]}`, Memories, []string{`{"text":"a"}`, `{"text":"b"}`}},
		{"MCP", sample("memory.jsonl"), MCP, []string{
			`{"type":"project","name":"Lantern"}`, `{"type":"team lead","name":"林芳"}`, `{"type":"concept","name":"issue #42"}`,
			`{"source":"林芳#team lead","rel":"works on","target":"Lantern#project"}`,
			`{"source":"Lantern#project","rel":"fixes","target":"issue #42#concept"}`,
			`{"text":"Lantern: Launches in May","entities":[{"type":"project","name":"Lantern"}]}`,
			`{"text":"Lantern: 用 Rust 写的","entities":[{"type":"project","name":"Lantern"}]}`,
			`{"text":"林芳: Launches in May","entities":[{"type":"team lead","name":"林芳"}]}`,
			`{"text":"Lantern: Has two testers","entities":[{"type":"project","name":"Lantern"}]}`,
		}},
		{"MCP graph", `{"relations": [{"from": "a", "to": "a", "relationType": "is"}], "entities": [{"name": "a", "entityType": "x:y"}]}`, MCP, []string{
			`{"type":"x：y","name":"a"}`, `{"source":"a#x：y","rel":"is","target":"a#x：y"}`,
		}},
		{"Mem0", sample("mem0.json"), Mem0, []string{
			`{"id":"7f1c","text":"Is allergic to peanuts","observed_at":"2024-08-01T10:00:00-07:00","metadata":{"created_at":"2024-07-20T01:30:36.275141-07:00","hash":"ab12","topic":"health","updated_at":"2024-08-01T10:00:00-07:00","user_id":"ada"}}`,
			`{"id":"8e2d","text":"推荐了一家素食餐厅","source_type":"agent","metadata":{"agent_id":"chef","categories":["food"],"role":"assistant"}}`,
		}},
		{"Mem0 array", `[{"id": "1", "memory": "a"}]`, Mem0, []string{`{"id":"1","text":"a"}`}},
		{"Mem0 graph", `{"relations": [{"source": "a", "relationship": "r", "target": "a"}], "results": []}`, Mem0, []string{
			`{"type":"concept","name":"a"}`, `{"source":"a#concept","rel":"r","target":"a#concept"}`,
		}},
		{"MCP with dates", `{"type":"entity","name":"Kiln","entityType":"project","observations":["Is in beta"],"createdAt":"2025-03-24T14:38:53Z"}
			{"type":"entity","name":"Oven","entityType":"project","observations":[{"text":"Is in beta","timestamp":"2025-05-06T14:09:36Z","by":"Ines"}]}
			{"type":"relation","from":"Kiln","to":"Oven","relationType":"replaces","since":2024}`, MCP, []string{
			`{"type":"project","name":"Kiln","meta":{"createdAt":"2025-03-24T14:38:53Z"}}`, `{"type":"project","name":"Oven"}`,
			`{"source":"Kiln#project","rel":"replaces","target":"Oven#project","meta":{"since":2024}}`,
			`{"text":"Kiln: Is in beta","observed_at":"2025-03-24T14:38:53Z","metadata":{"createdAt":"2025-03-24T14:38:53Z"},"entities":[{"type":"project","name":"Kiln"}]}`,
			`{"text":"Oven: Is in beta","observed_at":"2025-05-06T14:09:36Z","metadata":{"by":"Ines","timestamp":"2025-05-06T14:09:36Z"},"entities":[{"type":"project","name":"Oven"}]}`,
		}},
		{"Mem0 from JavaScript", `{"results":[{"id":"k0","memory":null},{"id":"k1","memory":"Likes ramen","createdAt":"2025-03-01T10:00:00.000Z","userId":"ines"}]}`, Mem0, []string{
			`{"id":"k1","text":"Likes ramen","observed_at":"2025-03-01T10:00:00Z","metadata":{"createdAt":"2025-03-01T10:00:00.000Z","userId":"ines","user_id":"ines"}}`,
		}},
		{"loose lines", `{"id":7,"text":"a","confidence":"0.75","isExplicit":"yes","durable":"N/A","tags":"x, y","author":"Ines","created_at":1740823200}`, Memories, []string{
			`{"id":"7","text":"a","is_explicit":true,"observed_at":"2025-03-01T10:00:00Z","confidence":0.75,"tags":["x","y"],"metadata":{"author":"Ines","created_at":1740823200}}`,
		}},
		{"Memory Graph", string(must(os.ReadFile(graphDB(t, `INSERT INTO nodes VALUES ('n9', 'tool', 'saw', 'null', 0)`)))), MemoryGraph, []string{
			`{"type":"技能","name":"planning","meta":{"trigger":"复杂任务","updated_at":"2025-01-01"}}`, `{"type":"project","name":"Lantern"}`,
			`{"type":"tool","name":"saw","meta":{"updated_at":"0"},"aliases":["n9"]}`, `{"type":"technology","name":"C#"}`,
			`{"source":"planning#技能","rel":"用于","target":"Lantern#project","weight":0.8,"meta":{}}`,
			`{"source":"Lantern#project","rel":"uses","target":"C##technology"}`,
		}},
	} {
		t.Run(c.name, func(t *testing.T) {
			for _, named := range []Format{"", c.format} {
				plan := planOf(t, c.content, Options{Format: named})
				got := bodies(t, plan)
				for i := range got {
					got[i] = madeID.ReplaceAllString(got[i], "")
				}
				if diff := cmp.Diff(c.want, got); diff != "" || plan.Format != c.format || plan.Total() != len(c.want) {
					t.Errorf("read %d items as %s:\n%s", plan.Total(), plan.Format, diff)
				}
			}
		})
	}
}

func TestDamageIsRefusedWithItsPlace(t *testing.T) {
	const ok = `{"text":"fine"}` + "\n"
	for _, c := range [][2]string{
		{" \n", "is empty"},
		{"PK\x03\x04", "save the sheet as CSV"},
		{"name,age\nAda,36\n", "a column named text"},
		{"text,Text\na,b\n", "line 1: two columns"},
		{"Title\n\ntext,id\na,1\n\"b,2\nc,3\n", "line 5: a cell opens a quote"},
		{"text,id\n\"a\nb\",1\nTea, no milk,2\n", "line 4: has 3 cells"},
		{"text,id\n,7\n", "line 2: text: is empty"},
		{"text;confidence\na;85\n", "line 2: confidence"},
		{"text,tags\na,[b\n", "line 2: tags: is not JSON; write the list as"},
		{"text,is_explicit\na,maybe\n", "line 2: is_explicit"},
		{"text,source_type\na,rumour\n", "line 2: source_type"},
		{"text,observed_at\na,2024-01-01\nb,01/02/2024\n", `line 3: observed_at: "01/02/2024" can be read in more than one way; give --date-order`},
		{"text,observed_at\na,25/02/2024\nb,02/25/2024\n", "line 3: observed_at"},
		{"text,observed_at\na,2999-01-01\n", "line 2: observed_at: \"2999-01-01\" is in the future"},
		{"text\n喜欢喝茶\n喜欢\xff咖啡\n", "line 3: holds a zero byte, or bytes"},
		{"text\n\x82\xb1\x82\xf1\x82\xc9\x82\xbf\x82\xcd\n", "--encoding"},
		{ok + "\n" + `{"text":"cut`, "line 3: the file ends in the middle"},
		{ok + `{"text":"a",}` + "\n" + ok, "line 2: the JSON that starts here is damaged"},
		{ok + "}\n" + ok, "line 2: the JSON"},
		{ok + `{"text":"a","tag":"b"}`, `line 2: "tag" is not a known field`},
		{ok + `{"text":"a","derived_form":["b"]}`, `line 2: "derived_form" is not a known field; write derived_from`},
		{ok + `{"text":"a","confidence":"high"}`, `line 2: confidence: "high" is not a number`},
		{`{"name":"a","observations":[{"note":"b"}]}`, "line 1: observations: an object has no text"},
		{`[{"id":"c","current_node":"a","mapping":{"a":{"parent":"b"},"b":{"parent":"a"}}}]`, "line 1: mapping: the messages' parents form a circle"},
		{`[{"uuid":"c","chat_messages":[]},{"chat_messages":[]}]`, "line 1, record 2: uuid: is missing"},
		{`{"messages":[{"role":"narrator","content":"a"}]}`, `line 1: messages[0]: role: "narrator"`},
		{ok + `{"text":"a","source_id":7}`, "line 2: source_id: expected a string"},
		{ok + `{"text":"\ud83d"}`, "line 2: holds half"},
		{ok + `{"text":"a","entities":[{"type":"a#b","name":"c"}]}`, "line 2: entities[0].type"},
		{ok + `{"id":"a","text":"a","derived_from":["a"]}`, "line 2: \"a\" can't derive"},
		{"```json\n" + ok + "```\n", "Markdown fence"},
		{"// Notes\n" + ok, "a comment"},
		{`{"name":"Ada"}`, "--format"},
		{"[\n" + `{"id":"1","memory":"a"},` + "\n" + `{"id":"2"}]`, "line 3: memory: is missing"},
		{`{"results":[` + "\n" + `{"id":"1","memory":"a"}` + "\n", "the file ends in the middle"},
		{`{"results":{"id":"1"}}`, "line 1: the object has none of the lists"},
		{sample("memory.jsonl") + "\n" + `{"type":"relation","from":"a","relationType":"r"}`, "line 6: to:"},
		{sample("memory.jsonl") + "\n" + `{"type":"note"}`, "line 6: type:"},
		{strings.TrimSuffix(emptyExport, `{"type":"end"}`+"\n"), "line 1: the export has no end line"},
		{emptyExport + ok, "line 3: stands outside"},
		{string(must(os.ReadFile(graphDB(t, `UPDATE nodes SET meta = '{' WHERE name = 'Lantern'`)))), "nodes, row 2: meta"},
		{string(must(os.ReadFile(graphDB(t, `UPDATE edges SET weight = 7`)))), "edges, row 1: weight"},
		{string(must(os.ReadFile(graphDB(t, `DROP TABLE edges`)))), "not an intact graph.db"},
	} {
		if _, err := prepare(t, c[0], Options{}); err == nil || !strings.Contains(err.Error(), c[1]) {
			t.Errorf("%.60q: got %v, want %q", c[0], err, c[1])
		}
	}
}

func TestWarnings(t *testing.T) {
	mem0 := func(n int) (records string) {
		for i := range n {
			records += fmt.Sprintf(`{"id":"%d","memory":"m"}`, i)
		}
		return records
	}
	for _, c := range [][2]string{
		{sample("facts.csv"), "[]"},
		{mem0(21), "[]"},
		{mem0(20), "exactly 20 records"},
		{mem0(100), "exactly 100 records"},
		{`{"results": []}`, "nothing to import"},
		{sample("memory.jsonl"), "line 5: a relation names an entity that the file does not describe"},
		{`{"name":"a","entityType":"x"}{"name":"a","entityType":"y"}`, "line 1: the name repeats with another type"},
		{"text,Source\na,chat-1\n", "line 1: the column source goes into the metadata; rename it if it means source_id"},
		{"text\n\xcf\xb2\xbb\xb6\n", `read as gb18030, which gives "喜欢"`},
		{savedAs(traditionalchinese.Big5, "")("text\n我們下個月要去台北開會\n"), `read as big5, which gives "我們下個月要去台北開會"`},
		{`{"name":"a","entityType":"x","createdAt":"last spring"}`, `line 1: the field "createdAt" was not used as the time`},
		{`{"name":"a","entityType":"x","embedding":[` + strings.Repeat("0.12345,", 3000) + `0]}`, `line 1: the field "embedding" was left out`},
		{`{"results":[{"memory":"a"}],"owner":"ada"}`, `the field "owner" stands beside the records`},
		{`{"messages":[{"role":"user","content":"cut \ud83d"}]}`, "line 1: half of a character"},
		{sample("chatgpt.json"), "off the conversation's current branch"},
		{"text,source,source_id\na,web,chat-1\n", "[]"},
		{"text\na\na\n a \n", "line 3 and 1 more: repeats an earlier memory"},
		{"text,observed_at\na,2024-01-01 09:30\n", "line 2: a time without a zone"},
		{string(must(os.ReadFile(graphDB(t, "")))), "edges, row 3: an edge was left out"},
	} {
		if got := fmt.Sprint(planOf(t, c[0], Options{}).Warnings); !strings.Contains(got, c[1]) {
			t.Errorf("%.60q: got %s, want %q", c[0], got, c[1])
		}
	}
}

// The ids are those that the first release gave these records, whose dates it left out.
func TestKeptFieldsChangeNoID(t *testing.T) {
	for content, id := range map[string]string{
		`{"name":"Kiln","entityType":"project","observations":["Is in beta"],"createdAt":"2025-03-24"}`: "0ddddfccec78539a00c75a4f",
		`{"memory":"Likes ramen","hash":"ab","created_at":"2025-03-01","userId":"ines"}`:                "28a8917c9b43468c1f62d446",
	} {
		if sent := bodies(t, planOf(t, content, Options{})); !strings.HasPrefix(sent[len(sent)-1], `{"id":"`+id+`"`) {
			t.Errorf("got %s, want the id %s", sent, id)
		}
	}
}

func TestTheTextColumnCanBeNamed(t *testing.T) {
	o := Options{TextColumn: "My Note"}
	sameAs(t, "text,who\nTea,Ada\n", "Title\nwho;my note\nAda;Tea\n", o)
	sameAs(t, "text,original_text\nTea,茶\n", "text,My Note\n茶,Tea\n", o)
	sameAs(t, `{"text":"Tea"}`, `{"myNote":"Tea"}`, o)
	if _, err := prepare(t, "text\nTea\n", o); err == nil || !strings.Contains(err.Error(), "a column named My Note") {
		t.Errorf("a missing column: %v", err)
	}
}

func TestGraphDBIsOnlyRead(t *testing.T) {
	path := graphDB(t, "PRAGMA journal_mode = WAL")
	before := must(os.ReadFile(path))
	file := must(os.Open(path))
	defer file.Close()
	plan := must(Prepare(t.Context(), file, path, Options{}))
	defer plan.Close()
	if plan.Source != "import:graph #1.db" || plan.Entities != 3 {
		t.Errorf("got %+v", plan.Summary)
	}
	if files := must(os.ReadDir(filepath.Dir(path))); len(files) != 1 || string(before) != string(must(os.ReadFile(path))) {
		t.Errorf("the database or its folder changed: %v", files)
	}
}

func TestNamelessInputsGetSourcesOfTheirOwn(t *testing.T) {
	source := func(content string) string {
		plan := must(Prepare(t.Context(), strings.NewReader(content), "", Options{}))
		defer plan.Close()
		return plan.Source
	}
	if first, again, other := source("text\na"), source("text\na"), source("text\nb"); first != again || first == other {
		t.Errorf("got %s, %s and %s", first, again, other)
	}
}

func TestALongArrayIsNotHeldWhole(t *testing.T) {
	const records = 20_000
	plan := planOf(t, "[]", Options{})
	must(plan.spool.WriteAt([]byte(`{"results":[`+strings.Repeat(`{"memory":"`+strings.Repeat("x", 100)+"\"},\n", records)+"{}]}"), 0))
	s := newScanner(&input{file: plan.spool, size: must(plan.spool.Stat()).Size()})
	var last place
	err := s.members(func(key string) error {
		return s.records(key, func(r record) error { last = r.at; return nil })
	})
	if held := s.window.held.Cap(); err != nil || last != line(records+1) || held > 256<<10 {
		t.Errorf("read to %s with a window of %d bytes: %v", last, held, err)
	}
}
