-- The paper's Figure 1: each supersense's share of the tokens, commonest first, and the running sum.
WITH counted AS (
    -- Test nouns are counted by spelling, so one such as "are" or "He" would swamp the rest.
    SELECT
        experiment, test_set AS source, supersense,
        sum(least(count, 100)) AS n_tokens, count(*) AS n_types
    FROM supersense_test_nouns
    GROUP BY ALL
    UNION ALL
    SELECT experiment, 'training', supersense, n_instances, NULL FROM supersense_training
)
SELECT
    experiment, source, supersense, n_tokens::BIGINT AS n_tokens, n_types,
    row_number() OVER ranked AS rank,
    n_tokens / sum(n_tokens) OVER (PARTITION BY experiment, source) AS share,
    sum(n_tokens) OVER ranked / sum(n_tokens) OVER (PARTITION BY experiment, source) AS cumulative
FROM counted
WINDOW ranked AS (PARTITION BY experiment, source ORDER BY n_tokens DESC, supersense)
ORDER BY experiment DESC, source, rank
