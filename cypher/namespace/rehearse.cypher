// Creates the node of $ns for a transaction that will be rolled back. It takes no lock that another could wait for.
CREATE (:Namespace {name: $ns, turns: false})
