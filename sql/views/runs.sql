-- Every finished run.
FROM run_log ORDER BY sequence
