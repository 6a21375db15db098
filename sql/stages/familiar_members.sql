-- The familiar members of each of a category's senses. A word's frequency is shared among its
-- senses by their tag counts, with a prior that favours the first, and only the share that falls
-- under the category counts: "swallow" is a common word, but seldom a bird.
WITH members AS (
    SELECT ancestor_id AS top, synset_id
    FROM ancestors
    WHERE list_contains($tops, ancestor_id) AND distance > 0
),
weighted AS (SELECT *, lower(lemma) AS word, tag_count + 1 / sense_number AS weight FROM senses),
inside AS (
    SELECT
        top, lemma, word,
        arg_min(synset_id, sense_number) AS main_synset,
        sum(weight) AS weight,
        sum(tag_count) AS tag_count
    FROM members
    JOIN weighted USING (synset_id)
    WHERE length(lemma) > 2 AND NOT ends_with(' ' || word, ' ' || lower($category))
        AND (lemma = word OR synset_id IN (SELECT synset_id FROM hypernyms WHERE is_instance))
    GROUP BY top, lemma, word
),
-- "drove" is mostly a form of "drive", and "stays" of "stay".
readings AS (
    SELECT word, word AS base FROM inside
    UNION SELECT form, lemma FROM irregular_forms WHERE form IN (SELECT word FROM inside)
    UNION SELECT word, word[:-2] FROM inside WHERE word LIKE '%s' AND word NOT LIKE '%ss'
),
totals AS (
    SELECT readings.word, sum(weight) AS total
    FROM readings JOIN weighted ON weighted.word = base
    GROUP BY readings.word
)
SELECT
    top, lemma, main_synset,
    -- The list has no phrases. Their tag counts stand in, cautiously: one tag is often chance.
    coalesce(count, 60 * tag_count) * weight / total AS uses
FROM inside
JOIN totals USING (word)
LEFT JOIN counts USING (word)
WHERE weight / total >= $min_share AND uses >= $min_uses
QUALIFY row_number() OVER (PARTITION BY top ORDER BY round(uses) DESC, lemma) <= $n
ORDER BY top, round(uses) DESC, lemma
