-- The familiar members of each of a category's senses. A word's frequency is shared among its
-- senses by their tag counts, with a prior that favours the first, and only the share that falls
-- under the category counts: "swallow" is a common word, but seldom a bird.
WITH members AS (
    SELECT ancestor_id AS top, synset_id
    FROM ancestors
    WHERE list_contains($tops, ancestor_id) AND distance > 0
),
weighted AS (
    SELECT
        *,
        lower(lemma) AS word,
        (tag_count + 1 / sense_number) / sum(tag_count + 1 / sense_number) OVER (PARTITION BY word)
            AS share
    FROM senses
),
candidates AS (
    SELECT
        top,
        lemma,
        arg_min(synset_id, sense_number) AS main_synset,
        sum(share) AS total_share,
        -- The list has no phrases. One that was tagged at all is met about once in a million words.
        coalesce(any_value(count), 1000 * sqrt(sum(tag_count))) * total_share AS uses
    FROM members
    JOIN weighted USING (synset_id)
    LEFT JOIN counts USING (word)
    WHERE length(lemma) > 2
        AND (lemma = word OR synset_id IN (SELECT synset_id FROM hypernyms WHERE is_instance))
        AND word <> lower($category)
    GROUP BY top, lemma
)
SELECT top, lemma, uses
FROM candidates
WHERE total_share >= $min_share AND uses >= $min_uses
QUALIFY row_number() OVER (PARTITION BY top, main_synset ORDER BY uses DESC, lemma) = 1
ORDER BY top, uses DESC, lemma
