// Returns the receipt $id of $ns, as forget/receipts does.
MATCH (r:Receipt {id: $id}) USING INDEX SEEK r:Receipt(id)
WHERE r.ns = $ns
RETURN r, NOT EXISTS { (:Namespace {name: $ns})-[:OWES]->(:Step {receipt: r.id}) } AND NOT EXISTS { (:Purge {receipt: r.id}) }
