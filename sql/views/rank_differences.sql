-- How differently two methods rank each item, and where their sum of z-scores puts it (Table 3).
SELECT
    dataset, list AS category, exemplar, method_a, model_a, layer_a, method_b, model_b, layer_b,
    rank_a, rank_b,
    if(combined IS NULL, NULL, average_rank(
        rank() OVER by_sum, count(*) OVER (by_sum RANGE CURRENT ROW)
    )) AS rank_combined,
    human_rank,
    abs(rank_a - rank_b) AS difference
FROM paired_scores
WINDOW by_sum AS (
    PARTITION BY dataset, list, method_a, model_a, layer_a, method_b, model_b, layer_b
    ORDER BY combined DESC
)
