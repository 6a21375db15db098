-- Spearman's correlation of each method with the human ratings in each category (Table 7).
SELECT
    dataset, list AS category, method, model, layer,
    correlation(rank, human_rank) AS spearman,
    count(*) FILTER (is_used) AS n,
    count(*) AS n_rated,
    n / n_rated AS coverage,
    count(*) FILTER (is_used AND is_incomplete) AS n_incomplete,
    run_id
FROM rated_scores
GROUP BY dataset, list, method, model, layer, run_id
ORDER BY dataset, category, method, model, layer
