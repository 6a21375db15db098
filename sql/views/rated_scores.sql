-- The rated items that evaluation looks at, and whether each is used. The variables `methods`,
-- `run_ids`, `shared`, `plain_only` and `min_items` narrow them; none is set unless you ask.
WITH chosen AS (
    FROM current_scores
    WHERE typicality IS NOT NULL
        AND (is_plain OR NOT coalesce(getvariable('plain_only'), false))
        AND coalesce(list_contains(getvariable('methods')::VARCHAR[], method), true)
        AND coalesce(list_contains(getvariable('run_ids')::VARCHAR[], run_id), true)
),
marked AS (
    SELECT *, if(
        coalesce(getvariable('shared'), false),
        bool_and(score IS NOT NULL) OVER (PARTITION BY dataset, category, exemplar),
        score IS NOT NULL
    ) AS is_used
    FROM chosen
)
SELECT
    * EXCLUDE (reason, n_contexts, note, is_plain),
    coalesce(regexp_matches(note, '(^|; )without '), false) AS is_incomplete,
    if(is_used, average_rank(rank() OVER by_score, count(*) OVER (by_score RANGE CURRENT ROW)), NULL)
        AS rank,
    if(is_used, average_rank(rank() OVER by_human, count(*) OVER (by_human RANGE CURRENT ROW)), NULL)
        AS human_rank
FROM marked
WINDOW
    by_score AS (PARTITION BY run_id, list, is_used ORDER BY score DESC),
    by_human AS (PARTITION BY run_id, list, is_used ORDER BY typicality DESC)
QUALIFY count(*) FILTER (is_used) OVER (PARTITION BY run_id, list)
    >= coalesce(getvariable('min_items'), 0)
