// Returns the places of $conversation in $ns that have one of $positions or $messages.
UNWIND $positions AS position
MATCH (p:Place {ns: $ns, conversation: $conversation, position: position}) USING INDEX SEEK p:Place(ns, conversation, position)
RETURN p
UNION
UNWIND $messages AS message
MATCH (p:Place {ns: $ns, message: message}) USING INDEX SEEK p:Place(ns, message)
WHERE p.conversation = $conversation
RETURN p
