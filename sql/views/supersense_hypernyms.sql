-- How often a direct hypernym is suggested, for the test nouns that have one in the old wordnet.
SELECT
    experiment, test_set, nouns, system,
    count(*) AS n_types,
    count(*) FILTER (hypernym_rank = 1) / count(*) AS first,
    count(*) FILTER (hypernym_rank <= 3) / count(*) AS in_top_3,
    count(hypernym_rank) / count(*) AS in_top_10,
    avg(coalesce(1 / hypernym_rank, 0)) AS mean_reciprocal_rank
FROM supersense_outcomes
WHERE suggested IS NOT NULL AND len(hypernyms) > 0
GROUP BY ALL
ORDER BY experiment DESC, test_set DESC, nouns, system
