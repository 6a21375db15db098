-- What can be controlled for: the numeric columns of norms files, and the log of the active counts.
SELECT dataset, category, exemplar, variable, value
FROM norm_variables
WHERE value IS NOT NULL AND variable <> 'log_frequency'
UNION ALL
SELECT dataset, category, exemplar, 'log_frequency', log10(count)
FROM items
JOIN word_counts ON word_counts.word = lower(items.word)
WHERE count > 0
