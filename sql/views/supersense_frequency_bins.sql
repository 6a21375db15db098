-- The paper's Figure 4: type accuracy in five bins of test nouns, the most frequent first.
SELECT
    experiment, test_set, nouns, system, bin,
    min(count) AS min_count,
    max(count) AS max_count,
    count(DISTINCT word) AS n_types,
    avg(is_right::INTEGER) AS type_accuracy
FROM (
    SELECT *, ntile(5) OVER (
        PARTITION BY experiment, test_set, nouns, system, trial ORDER BY count DESC, md5(word)
    ) AS bin
    FROM supersense_outcomes
)
GROUP BY ALL
ORDER BY experiment DESC, test_set DESC, nouns, system, bin
