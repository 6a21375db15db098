-- Our figures beside the paper's, in the order of its table.
SELECT dataset, method, layer, paper, spearman AS ours, spearman - paper AS difference, n
FROM published
JOIN ours USING (run_id)
ORDER BY dataset, place
