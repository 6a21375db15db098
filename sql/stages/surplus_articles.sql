-- The copies of articles that a corpus does not keep, by part, as row numbers in that part.
-- The later revision wins and the text breaks ties, so the order of files does not matter.
WITH copies AS (
    SELECT
        filename,
        file_row_number,
        is_new,
        row_number() OVER (
            PARTITION BY article_id
            ORDER BY revision DESC, text_hash, title, is_new, filename, file_row_number
        ) > 1 AS is_repeat
    FROM candidates
    WHERE NOT past_cap
)
SELECT filename, list(file_row_number), count(*) FILTER (is_repeat)
FROM (
    SELECT filename, file_row_number, is_repeat FROM copies WHERE is_repeat
    UNION ALL
    SELECT filename, file_row_number, false FROM candidates WHERE past_cap
)
GROUP BY filename
ORDER BY filename
