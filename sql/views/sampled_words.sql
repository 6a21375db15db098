-- The words of the active sample, those with no sentence too.
SELECT word, coalesce(n_contexts, 0) AS n_contexts, sample_id, run_id
FROM (SELECT role[8:] AS word, value AS sample_id, run_id FROM role_log WHERE role LIKE 'sample:%')
LEFT JOIN (SELECT word, count(*) AS n_contexts FROM occurrences GROUP BY word) USING (word)
