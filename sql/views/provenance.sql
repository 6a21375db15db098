-- For each run of scores, current or not, every run that it rests on.
SELECT
    result.run_id,
    source.stage, source.name, source.settings, source.details,
    source.details ->> 'citation' AS citation,
    source.details ->> 'licence' AS licence,
    source.run_id AS source_run_id
FROM (
    SELECT run_id, unnest(from_json(details -> 'rests_on', '["VARCHAR"]')) AS source_id FROM run_log
) AS result
JOIN run_log AS source ON source.run_id = source_id
ORDER BY result.run_id, source.sequence
