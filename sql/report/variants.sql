-- A dataset's runs of scores, best first. Of a method's layers, one is shown: that of `best_layer`,
-- else (with one category, or no ratings) the best on all items, else the deepest.
SELECT
    run_id, own.method, own.model, own.layer, evaluation.spearman,
    best_layer.spearman AS held_out,
    count(*) OVER one AS n_layers,
    row_number() OVER (
        one ORDER BY own.layer = best_layer.layer DESC, evaluation.spearman DESC, own.layer DESC
    ) = 1 AS is_shown
FROM (SELECT DISTINCT dataset, method, model, layer, run_id FROM scores WHERE dataset = $dataset) AS own
LEFT JOIN evaluation USING (run_id)
LEFT JOIN best_layer
    ON (best_layer.dataset, best_layer.method) = (own.dataset, own.method)
    AND best_layer.model IS NOT DISTINCT FROM own.model
WINDOW one AS (PARTITION BY own.method, own.model)
ORDER BY evaluation.spearman DESC NULLS LAST, own.method, own.model, own.layer
