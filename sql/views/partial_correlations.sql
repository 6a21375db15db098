-- The mean of those over the categories where it is defined, beside the plain correlation there.
SELECT
    dataset, method, model, layer, variable,
    avg(partial_spearman ORDER BY category) AS partial_spearman,
    avg(spearman ORDER BY category) FILTER (partial_spearman IS NOT NULL) AS spearman,
    sum(n)::BIGINT AS n,
    count(partial_spearman) AS n_categories,
    sum(n) / any_value(n_rated) AS coverage
FROM partial_correlations_by_category
JOIN (SELECT dataset, count(typicality) AS n_rated FROM items GROUP BY dataset) USING (dataset)
GROUP BY dataset, method, model, layer, variable
ORDER BY dataset, variable, 6 DESC NULLS LAST, method, model, layer
