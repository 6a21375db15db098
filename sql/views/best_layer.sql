-- The mean correlation when no category has a say in its own layer, and the layer most often chosen.
SELECT
    dataset, method, model,
    mode(layer ORDER BY layer) AS layer,
    avg(spearman ORDER BY category) AS spearman,
    count(spearman) AS n_categories
FROM held_out_layers
GROUP BY dataset, method, model
ORDER BY ALL
