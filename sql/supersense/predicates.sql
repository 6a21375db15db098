-- What the wanted terms are said to be, first by their own articles.
SELECT term, predicate
FROM {defining_sentences}
SEMI JOIN wanted USING (term)
ORDER BY lower(title) <> term, md5(text)
