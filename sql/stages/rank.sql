-- One list of words, the most typical first.
SELECT
    if(score IS NULL, NULL, average_rank(
        rank() OVER (ORDER BY score DESC NULLS LAST), count(*) OVER (PARTITION BY score)
    )) AS rank,
    exemplar,
    score,
    reason,
    n_contexts,
    note
FROM scored
ORDER BY rank NULLS LAST, exemplar
