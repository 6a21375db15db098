"""The workspace on disk: runs, what is active, and DuckDB views over both."""
