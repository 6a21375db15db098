-- The prototypes that were made from each word's active sample.
SELECT * EXCLUDE (sample_id, run_id)
FROM current_centroids
WHERE sample_id IN (SELECT value FROM role_log)
