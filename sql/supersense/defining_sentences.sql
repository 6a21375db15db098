-- Sentences of the form "X is a Y": up to three for each X, those from X's own article first.
WITH matched AS (
    SELECT
        title, text,
        regexp_extract(
            text,
            '^(?:In [^,]{1,40}, )?(?i:an? |the )?"?([^,(;:"]{2,50}?)"?(?: \([^)]*\))?(?:, [^,]{1,80},)?'
            || ' (?:is|was|are|were) (?:an?|the|any|one of the) (.{3,160})',
            ['term', 'predicate']
        ) AS found
    FROM sentences
    WHERE regexp_matches(text[:250], ' (is|was|are|were) (an?|the|any|one of the) ')
)
SELECT lower(found.term) AS term, found.predicate, title, text
FROM (SELECT DISTINCT * FROM matched)
WHERE term <> '' AND len(string_split(term, ' ')) <= 4
QUALIFY row_number() OVER (PARTITION BY term ORDER BY lower(title) <> term, md5(text), title) <= 3
ORDER BY term, lower(title) <> term, md5(text), title
