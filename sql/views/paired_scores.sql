-- Two methods side by side on the rated items that both score, with ranks over just those items.
-- Each pair of methods comes in both orders.
WITH used AS (
    SELECT *, tamed(score, max(score) FILTER (score < 1e100) OVER (PARTITION BY run_id, list)) AS x
    FROM rated_scores
    WHERE is_used
),
joined AS (
    SELECT
        dataset, a.list, category, exemplar, a.typicality, a.x AS x_a, b.x AS x_b,
        a.method AS method_a, a.model AS model_a, a.layer AS layer_a, a.score AS score_a,
        b.method AS method_b, b.model AS model_b, b.layer AS layer_b, b.score AS score_b
    FROM used AS a
    JOIN used AS b USING (dataset, category, exemplar)
    WHERE a.run_id <> b.run_id
)
SELECT
    *,
    average_rank(rank() OVER by_a, count(*) OVER (by_a RANGE CURRENT ROW)) AS rank_a,
    average_rank(rank() OVER by_b, count(*) OVER (by_b RANGE CURRENT ROW)) AS rank_b,
    average_rank(rank() OVER by_human, count(*) OVER (by_human RANGE CURRENT ROW)) AS human_rank,
    round(
        (x_a - avg(x_a) OVER one) / nullif(stddev_pop(x_a) OVER one, 0)
        + (x_b - avg(x_b) OVER one) / nullif(stddev_pop(x_b) OVER one, 0),
        10
    ) AS combined
FROM joined
WINDOW
    one AS (PARTITION BY dataset, list, method_a, model_a, layer_a, method_b, model_b, layer_b),
    by_a AS (one ORDER BY score_a DESC),
    by_b AS (one ORDER BY score_b DESC),
    by_human AS (one ORDER BY typicality DESC)
