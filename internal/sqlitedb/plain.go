package sqlitedb

import "database/sql"

// OpenPlain opens a database that is not one of the stores, with none of their
// checks and settings. An empty URI gives each connection a temporary database.
func OpenPlain(uri string) (*sql.DB, error) { return sql.Open("sqlite", uri) }
