-- The models and layers that have clusters: first the one where `mpro` does best.
SELECT model, layer
FROM (SELECT DISTINCT model, layer FROM centroids)
LEFT JOIN (
    SELECT model, layer, avg(spearman) AS spearman
    FROM layer_curve
    WHERE method = 'mpro' AND list_contains($datasets, dataset)
    GROUP BY model, layer
) USING (model, layer)
ORDER BY spearman DESC NULLS LAST, layer DESC, model
