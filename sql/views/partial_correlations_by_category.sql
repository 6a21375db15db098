-- Spearman's correlation with one variable's ranks partialled out, on the items that have it.
WITH ranked AS (
    SELECT
        dataset, list, method, model, layer, variable, n_rated,
        average_rank(rank() OVER by_score, count(*) OVER (by_score RANGE CURRENT ROW)) AS x,
        average_rank(rank() OVER by_human, count(*) OVER (by_human RANGE CURRENT ROW)) AS y,
        average_rank(rank() OVER by_value, count(*) OVER (by_value RANGE CURRENT ROW)) AS z
    FROM (SELECT *, count(*) OVER (PARTITION BY run_id, list) AS n_rated FROM rated_scores)
    JOIN covariates USING (dataset, category, exemplar)
    WHERE is_used
    WINDOW
        one AS (PARTITION BY dataset, list, method, model, layer, variable),
        by_score AS (one ORDER BY score),
        by_human AS (one ORDER BY typicality),
        by_value AS (one ORDER BY value)
),
pairwise AS (
    SELECT
        dataset, list AS category, method, model, layer, variable,
        correlation(x, y) AS xy, correlation(x, z) AS xz, correlation(y, z) AS yz, count(*) AS n,
        count(*) / any_value(n_rated) AS coverage
    FROM ranked
    GROUP BY dataset, list, method, model, layer, variable
)
SELECT
    * EXCLUDE (xy, xz, yz, n, coverage),
    if(n > 3, (xy - xz * yz) / nullif(sqrt((1 - xz * xz) * (1 - yz * yz)), 0), NULL)
        AS partial_spearman,
    xy AS spearman,
    n,
    coverage
FROM pairwise
ORDER BY ALL
