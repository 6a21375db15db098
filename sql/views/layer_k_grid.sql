-- `mpro` with the centroids of one k alone, at each layer where it is scored (appendix A.8).
-- k = 1 is `avg`. A word with too few vectors for k takes its largest.
WITH scored AS (
    SELECT
        dataset, model, layer, rated_scores.list, rated_scores.typicality,
        maxsim_by_k(category_word, word, layer, model) AS by_k
    FROM rated_scores
    JOIN items USING (dataset, category, exemplar)
    WHERE method = 'mpro' AND is_used
        AND (model, layer) IN (SELECT (model, layer) FROM centroids WHERE k = 1)
),
ranked AS (
    SELECT
        dataset, model, layer, k, list,
        average_rank(rank() OVER by_score, count(*) OVER (by_score RANGE CURRENT ROW)) AS rank,
        average_rank(rank() OVER by_human, count(*) OVER (by_human RANGE CURRENT ROW)) AS human_rank
    FROM (SELECT *, unnest(by_k) AS score, generate_subscripts(by_k, 1) AS k FROM scored)
    WINDOW
        by_score AS (PARTITION BY dataset, model, layer, k, list ORDER BY score),
        by_human AS (PARTITION BY dataset, model, layer, k, list ORDER BY typicality)
)
SELECT dataset, model, layer, k, avg(spearman ORDER BY list) AS spearman
FROM (
    SELECT dataset, model, layer, k, list, correlation(rank, human_rank) AS spearman
    FROM ranked
    GROUP BY dataset, model, layer, k, list
)
GROUP BY dataset, model, layer, k
ORDER BY dataset, model, layer, k
