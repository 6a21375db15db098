-- The paired test of one pair of methods. Naming the pair keeps the others from being resampled.
SELECT spearman_a, spearman_b, difference, ci_low, ci_high, p_value, n
FROM method_comparisons
WHERE dataset = $dataset
    AND method_a = $method_a AND method_b = $method_b
    AND model_a IS NOT DISTINCT FROM $model_a AND model_b IS NOT DISTINCT FROM $model_b
    AND layer_a IS NOT DISTINCT FROM $layer_a AND layer_b IS NOT DISTINCT FROM $layer_b
