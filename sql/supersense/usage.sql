-- Signs of what each spelling is. A noun ends its phrase: "the smartphone was", "of gameplay.".
WITH signs AS (
    SELECT
        spelling, article_id,
        regexp_matches(before, '[\p{L},] $') AS is_inside,
        regexp_matches(before, '\S \p{Lu}[\p{L}.]* $') OR regexp_matches(after, '^\.? \p{Lu}') AS is_joined,
        NOT intact OR regexp_matches(before, '([=|/\\&<{_#@]|\S[.:])$')
            OR regexp_matches(after, '^( ?[=|]|[/\\>}_@]|[.:]\p{L})') AS is_markup,
        regexp_matches(
            after,
            '^([,.;:)!?]( |$)|[''’]s | \(| (of|is|are|was|were|has|have|had|in|on|for|with|from|to|at'
            || '|by|that|which|who|can|may|will|would|as) )'
        ) AS ends_phrase,
        regexp_matches(before, '(?i)\b(an?|the|its|his|their|our|your|my|every|another) $')
            AS follows_article,
        regexp_matches(before, '\b(of|in|on|for|with|from|by|into|through) $') AS follows_preposition
    FROM hits
)
SELECT
    spelling,
    count(*) AS total,
    count(DISTINCT article_id) AS n_articles,
    count(*) FILTER (is_inside) AS n_inside,
    count(*) FILTER (is_inside AND NOT is_joined) AS n_alone,
    count(*) FILTER (is_markup) AS n_markup,
    count(*) FILTER (ends_phrase AND follows_article) AS n_determined,
    count(*) FILTER (ends_phrase AND (follows_article OR follows_preposition)) AS n_bounded
FROM signs
GROUP BY ALL
