-- The methods that have layers, layer by layer (appendix A.7).
SELECT dataset, method, model, layer, spearman, n
FROM evaluation
WHERE layer IS NOT NULL
ORDER BY dataset, method, model, layer
