-- The runs of the datasets' current scores.
SELECT name, settings, versions, finished, run_id
FROM runs
WHERE run_id IN (SELECT run_id FROM scores WHERE list_contains($datasets, dataset))
ORDER BY name, sequence
