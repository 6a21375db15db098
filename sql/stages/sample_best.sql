-- The best of the candidates so far, with each text once.
WITH distinct_texts AS (
    SELECT * EXCLUDE (draw) FROM candidates
    QUALIFY row_number() OVER (PARTITION BY word_index, text_hash ORDER BY turn, sentence_id) = 1
)
SELECT
    *,
    row_number() OVER (PARTITION BY word_index ORDER BY form_rank, turn, lot, text_hash) AS draw
FROM distinct_texts
QUALIFY draw <= $per_word
ORDER BY word_index, draw
