-- Each run's ranks, as lists with a place for every item.
SELECT
    run_id,
    list(rank ORDER BY position) AS rank,
    list(human_rank ORDER BY position) AS human_rank,
    list(score ORDER BY position) AS score
FROM rankings
JOIN items USING (dataset, category, exemplar)
WHERE dataset = $dataset
GROUP BY run_id
