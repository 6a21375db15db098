-- The sampled occurrences that lack one of the layers. Those of one sentence come together, so
-- that one pass serves them all; otherwise a word's stay together, so that they load quickly.
WITH stored AS (
    SELECT word, sentence_id, text_hash, char_start, list(layer) AS layers
    FROM {vectors}
    WHERE list_contains($layers, layer)
    GROUP BY ALL
),
missing AS (
    SELECT
        word, sentence_id, text_hash, char_start, char_end, text,
        list_filter($layers, lambda wanted: NOT list_contains(coalesce(layers, []), wanted)) AS lacks
    FROM occurrences
    LEFT JOIN stored USING (word, sentence_id, text_hash, char_start)
    WHERE word IN (SELECT unnest($words)) AND len(lacks) > 0
),
placed AS (SELECT *, min(word) OVER (PARTITION BY lacks, text_hash) AS first_word FROM missing)
SELECT
    * EXCLUDE (first_word),
    dense_rank() OVER (ORDER BY lacks) AS job,
    (dense_rank() OVER (PARTITION BY lacks ORDER BY first_word, text_hash) - 1) // $size AS part
FROM placed
ORDER BY job, first_word, text_hash, word
