-- The signs of `usage.sql`, with a word's spellings taken together.
SELECT
    lower(spelling) AS word,
    first(spelling ORDER BY n_inside DESC, spelling) FILTER (NOT is_lower) AS capitalised,
    sum(total),
    max(n_articles),
    sum(total * is_lower::INTEGER),
    sum(n_inside * (NOT is_lower)::INTEGER),
    sum(n_alone * (NOT is_lower)::INTEGER),
    sum(n_markup),
    sum(n_determined * is_lower::INTEGER),
    sum(n_bounded * is_lower::INTEGER)
FROM (SELECT *, spelling = lower(spelling) AS is_lower FROM by_spelling)
GROUP BY 1
ORDER BY 1
