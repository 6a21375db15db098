-- What can be controlled for: the numeric columns of norms files, and the log of `frequency`.
SELECT dataset, category, exemplar, variable, value
FROM norm_variables
WHERE value IS NOT NULL AND variable <> 'log_frequency'
UNION ALL
SELECT dataset, category, exemplar, 'log_frequency', log10(count + 1)
FROM items
JOIN item_counts USING (dataset, word)
WHERE count IS NOT NULL
