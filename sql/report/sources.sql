-- The runs that the datasets' current scores rest on.
SELECT DISTINCT stage, name, settings, details, citation, licence, source_run_id
FROM provenance
WHERE run_id IN (SELECT run_id FROM scores WHERE list_contains($datasets, dataset))
    AND stage NOT IN ('use', 'lookup', 'phrases')
ORDER BY stage, name, source_run_id
