-- The phrases that an article of that title defines.
SELECT DISTINCT term FROM {defining_sentences} WHERE term = lower(title) AND contains(term, ' ')
