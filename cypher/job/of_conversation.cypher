// As job/list, for $conversation.
MATCH (j:Job) USING INDEX SEEK j:Job(ns, conversation, turn)
WHERE j.ns = $ns AND j.conversation = $conversation AND j.turn > $after AND (NOT $failing OR j.failure IS NOT NULL)
RETURN j ORDER BY j.ns, j.conversation, j.turn LIMIT $limit
