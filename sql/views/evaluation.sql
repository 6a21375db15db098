-- The mean of Spearman's correlation over the categories where it is defined (Table 1).
SELECT
    dataset, method, model, layer,
    avg(spearman ORDER BY category) AS spearman,
    sum(n)::BIGINT AS n,
    count(spearman) AS n_categories,
    sum(n) / sum(n_rated) AS coverage,
    sum(n_incomplete)::BIGINT AS n_incomplete,
    run_id
FROM evaluation_by_category
GROUP BY dataset, method, model, layer, run_id
ORDER BY dataset, spearman DESC NULLS LAST, method, model, layer
