-- Why a method that needs the wordnet has no score.
CREATE MACRO no_senses(category_synsets, exemplar_synsets) AS CASE
    WHEN len(category_synsets) = 0 THEN 'the category is not in the wordnet'
    WHEN len(exemplar_synsets) = 0 THEN 'the exemplar is not in the wordnet'
    ELSE 'the wordnet has no hierarchy that joins them'
END
