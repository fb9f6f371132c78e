// Returns the assertions of $ns outside any memory that are in $slots, each a subject's key and a source or ''.
UNWIND $slots AS slot
MATCH (a:Assertion {ns: $ns, subject: slot[0], speaker: slot[1]}) USING INDEX SEEK a:Assertion(ns, subject, speaker)
RETURN a
