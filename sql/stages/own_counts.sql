-- What each synset gets of its lemmas' counts. A word's count is divided evenly among its synsets
-- of all parts of speech, whatever their letter case.
WITH shares AS (
    SELECT word, synset_id, count / count(*) OVER (PARTITION BY word) AS share
    FROM (SELECT DISTINCT lower(lemma) AS word, synset_id FROM current_senses)
    JOIN counts USING (word)
)
SELECT node, share FROM shares JOIN current_taxonomy USING (synset_id) ORDER BY node, word
