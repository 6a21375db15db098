-- A paired bootstrap test of the difference between two methods, on the items that both score.
WITH by_category AS (
    SELECT
        dataset, method_a, model_a, layer_a, method_b, model_b, layer_b, list,
        correlation(rank_a, human_rank) AS a,
        correlation(rank_b, human_rank) AS b,
        list(list) AS categories,
        list(human_rank ORDER BY category, exemplar) AS humans,
        list(rank_a ORDER BY category, exemplar) AS ranks_a,
        list(rank_b ORDER BY category, exemplar) AS ranks_b
    FROM paired_scores
    GROUP BY dataset, method_a, model_a, layer_a, method_b, model_b, layer_b, list
    HAVING a IS NOT NULL AND b IS NOT NULL
),
tested AS (
    SELECT
        dataset, method_a, model_a, layer_a, method_b, model_b, layer_b,
        avg(a ORDER BY list) AS spearman_a,
        avg(b ORDER BY list) AS spearman_b,
        sum(len(humans))::BIGINT AS n,
        paired_bootstrap(
            flatten(list(categories ORDER BY list)), flatten(list(humans ORDER BY list)),
            flatten(list(ranks_a ORDER BY list)), flatten(list(ranks_b ORDER BY list))
        ) AS test
    FROM by_category
    GROUP BY dataset, method_a, model_a, layer_a, method_b, model_b, layer_b
)
SELECT
    * EXCLUDE (n, test),
    spearman_a - spearman_b AS difference,
    test[1] AS ci_low, test[2] AS ci_high, test[3] AS p_value, n
FROM tested
ORDER BY dataset, difference DESC
