// Returns how many jobs of all namespaces are pending, and how many have been given up.
MATCH (j:Job)
RETURN count(j.due), count(j) - count(j.due)
