// Sets $due and $attempts on the purge $seq of $receipt, or deletes it if $due is null.
MATCH (p:Purge {receipt: $receipt}) USING INDEX SEEK p:Purge(receipt)
WHERE p.seq = $seq
SET p.due = $due, p.attempts = $attempts
WITH p WHERE $due IS NULL
DELETE p
