-- `evaluation` with a 95% bootstrap interval, and a p-value against no correlation.
WITH resampled AS (
    SELECT run_id, bootstrap_spearman(
        list(list ORDER BY category, exemplar),
        list(human_rank ORDER BY category, exemplar),
        list(rank ORDER BY category, exemplar)
    ) AS bounds
    FROM rated_scores
    WHERE is_used
    GROUP BY run_id
),
tested AS (
    SELECT run_id, spearman_p_value(list(spearman ORDER BY category), list(n ORDER BY category)) AS p
    FROM evaluation_by_category
    WHERE spearman IS NOT NULL
    GROUP BY run_id
)
SELECT
    dataset, method, model, layer, spearman, bounds[1] AS ci_low, bounds[2] AS ci_high,
    p AS p_value, n, n_categories, coverage, n_incomplete, run_id
FROM evaluation
LEFT JOIN resampled USING (run_id)
LEFT JOIN tested USING (run_id)
ORDER BY dataset, spearman DESC NULLS LAST, method, model, layer
