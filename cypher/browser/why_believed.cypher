// Why is this believed?
// Draws a memory and its ancestors, each with its statements and their sources.
// :param {ns: 'demo', id: 'seat'}
MATCH (:Memory {ns: $ns, id: $id})-[:DERIVED_FROM*0..]->(memory)
WITH DISTINCT memory
MATCH (memory)-[statement:STATED_BY]->(source)
RETURN memory, statement, source, [(memory)-[link:DERIVED_FROM]->() | link] AS parents
ORDER BY memory.serial DESC, statement.seq
