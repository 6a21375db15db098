-- Each classifier's most recently computed answer for each noun that was tagged or discovered.
SELECT answer.* EXCLUDE (position, run_id)
FROM current_supersenses AS answer
JOIN run_log USING (run_id)
QUALIFY row_number() OVER (PARTITION BY word, classifier ORDER BY sequence DESC, position) = 1
ORDER BY word, classifier
