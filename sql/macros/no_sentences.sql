-- Why a method that needs sentences for both words has no score.
CREATE MACRO no_sentences(n_contexts) AS
    'the ' || if(n_contexts = 0, 'exemplar', 'category') || ' has no sentence in the corpus'
