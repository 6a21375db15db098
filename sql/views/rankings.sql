-- Average ranks, 1 being the most typical. In a list with ratings, `rank` and `human_rank` both run
-- over the items that are rated and scored; `list_rank` runs over all that are scored.
WITH marked AS (
    SELECT
        *,
        score IS NOT NULL AND (typicality IS NOT NULL OR count(typicality) OVER (
            PARTITION BY run_id, list
        ) = 0) AS is_ranked
    FROM current_scores
)
SELECT
    * EXCLUDE (list, typicality, is_plain, is_ranked),
    if(is_ranked, average_rank(rank() OVER by_score, count(*) OVER (by_score RANGE CURRENT ROW)), NULL)
        AS rank,
    if(
        is_ranked AND typicality IS NOT NULL,
        average_rank(rank() OVER by_human, count(*) OVER (by_human RANGE CURRENT ROW)),
        NULL
    ) AS human_rank,
    if(score IS NULL, NULL, average_rank(rank() OVER whole, count(*) OVER (whole RANGE CURRENT ROW)))
        AS list_rank
FROM marked
WINDOW
    by_score AS (PARTITION BY run_id, list, is_ranked ORDER BY score DESC),
    by_human AS (PARTITION BY run_id, list, is_ranked ORDER BY typicality DESC),
    whole AS (PARTITION BY run_id, list ORDER BY score DESC NULLS LAST)
ORDER BY dataset, method, model, layer, list, list_rank NULLS LAST, exemplar
