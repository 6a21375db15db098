-- The items that one pair of methods ranks most differently.
SELECT category, exemplar, rank_a, rank_b, rank_combined, human_rank, difference
FROM rank_differences
WHERE dataset = $dataset
    AND method_a = $method_a AND method_b = $method_b
    AND model_a IS NOT DISTINCT FROM $model_a AND model_b IS NOT DISTINCT FROM $model_b
    AND layer_a IS NOT DISTINCT FROM $layer_a AND layer_b IS NOT DISTINCT FROM $layer_b
ORDER BY difference DESC, category, exemplar
LIMIT $n
