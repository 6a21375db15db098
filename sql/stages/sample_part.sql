-- One part's best occurrences of each word: singular before plural, then a sentence from every
-- article before a second from any, then by lot. The lot follows from the word and the text.
WITH distinct_in_article AS (
    FROM hits
    QUALIFY row_number() OVER (
        PARTITION BY word_index, article, text_hash ORDER BY form_rank, row, first_token
    ) = 1
)
SELECT
    *,
    row_number() OVER (PARTITION BY word_index, form_rank, article ORDER BY lot, text_hash) AS turn
FROM distinct_in_article
QUALIFY turn <= $per_word
