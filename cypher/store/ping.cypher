// Returns 1.
RETURN 1
