-- The most used noun that is one slip away from a word.
SELECT lemma FROM senses
WHERE pos = 'n' AND abs(length(lemma) - length($word)) < 2 AND damerau_levenshtein(lemma, $word) = 1
GROUP BY lemma
ORDER BY sum(tag_count) DESC, lemma
LIMIT 1
