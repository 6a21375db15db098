-- The same for each category.
WITH resampled AS (
    SELECT run_id, list AS category, bootstrap_spearman(
        list(list),
        list(human_rank ORDER BY rated_scores.category, exemplar),
        list(rank ORDER BY rated_scores.category, exemplar)
    ) AS bounds
    FROM rated_scores
    WHERE is_used
    GROUP BY run_id, list
)
SELECT
    dataset, category, method, model, layer, spearman, bounds[1] AS ci_low, bounds[2] AS ci_high,
    spearman_p_value(if(spearman IS NULL, NULL, [spearman]), [n]) AS p_value, n, coverage,
    n_incomplete, run_id
FROM evaluation_by_category
LEFT JOIN resampled USING (run_id, category)
ORDER BY dataset, category, method, model, layer
