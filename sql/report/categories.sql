-- Each run's correlation in each category.
SELECT category, run_id, spearman, n_rated
FROM evaluation_by_category
WHERE dataset = $dataset
ORDER BY category
