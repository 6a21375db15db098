"""The `tk` command: parse, call one method of `Workspace`, print."""
