-- The active counts, in lower case. A corpus also gives the phrases that were looked for in it.
SELECT word, count FROM current_word_counts
UNION ALL
SELECT word, count
FROM current_phrase_counts
WHERE count > 0 AND (SELECT count(DISTINCT run_id) = 1 FROM role_log WHERE role IN ('counts', 'corpus'))
