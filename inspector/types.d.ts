// The parts of the API's replies that the inspector reads. Package api has them in full.

type Child = Node | string | number | false | null | undefined | Child[];
type Query = Record<string, string | number | boolean | string[] | null | undefined>;
type View = import("./static/lib/view.js").View;

interface Page<T> { items: T[]; next_cursor?: string }
interface Period { from: string; to: string | null }

interface Memory {
  id: string;
  text: string;
  kind: string;
  status: string;
  stale: boolean;
  durable: boolean;
  expired: boolean;
  expires_at: string | null;
  speaker?: string;
  metadata: object;
  claim?: { key: string; value: string };
  quotes?: { memory_id: string; text: string }[];
  valid: Period[];
  supersedes: string[];
  superseded_by: string[];
  outranked_by: string[];
  provenance: {
    source_type: string;
    sources: string[];
    source_count: number;
    confidence: number;
    factors: { base: number; decay: number; corroboration: number; access: number };
    observed_at: string;
    version: number;
    tags: string[];
  };
}

interface Version { version: number; event: string; at: string; source_id?: string; text?: string }
interface Lineage { edges: { child: string; parent: string }[]; ancestor_count: number; descendant_count: number; truncated?: boolean }
interface Signal { name: string; value: number; points: number }
interface Hit { memory: Memory; relevance: number; score: number; excerpt?: string; signals?: Signal[]; via?: Edge[] }
interface Conflict { key: string; winner: string; memories: string[]; values: string[] }
interface Source { id: string; memories: number; revoked: boolean }
interface Recall { id: string; at: string; reference?: string; hits: { memory_id?: string; version?: number; score?: number }[] }

interface EntityName { id: string; type: string; name: string }
interface Entity extends EntityName { aliases: string[]; meta: object; memory_count: number; source_count: number; merged?: EntityName[] }
interface Duplicate { entity: EntityName; into: EntityName; reason: string }
interface Edge {
  id: string;
  rel: string;
  status: string;
  source: string;
  source_name: string;
  source_type: string;
  target: string;
  target_name: string;
  target_type: string;
  memories: string[];
  sources: string[];
}

interface Receipt {
  id: string;
  at: string;
  operation: string;
  actor: string;
  reason?: string;
  vectors_purged: boolean;
  counts: { deleted: number; weakened: number; entities: number; relations: number };
}
interface Plan extends Receipt { plan: string; deleted: string[]; weakened: string[] }
