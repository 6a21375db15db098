-- How far two methods agree in each category, and what combining them gains (Table 2).
SELECT
    dataset, category, method_a, model_a, layer_a, method_b, model_b, layer_b,
    correlation(rank_a, human_rank) AS spearman_a,
    correlation(rank_b, human_rank) AS spearman_b,
    correlation(rank_combined, human_rank) AS spearman_combined,
    correlation(rank_a, rank_b) AS agreement,
    spearman_combined - (spearman_a + spearman_b) / 2 AS gain,
    count(*) AS n
FROM rank_differences
GROUP BY dataset, category, method_a, model_a, layer_a, method_b, model_b, layer_b
