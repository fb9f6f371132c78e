// Conflicts
// Lists the rivals for each claim key that has an outranked memory, the current ones first.
// :param {ns: 'demo'}
MATCH (loser:Memory {ns: $ns, status: 'outranked'})
WHERE loser.topic IS NOT NULL
WITH DISTINCT loser.topic AS key
MATCH (m:Memory {ns: $ns, topic: key})
WHERE m.status <> 'superseded'
RETURN key, m.id AS id, m.claim_value AS value, m.status AS status, m.first_hand AS first_hand, m.ranked_at AS observed_at, m.text AS text
ORDER BY key, status, first_hand DESC, observed_at DESC, coalesce(m.corroborations, 0) DESC, m.written DESC
