-- The tables that runs store, in format version 1. Every Parquet part also has a run_id column.

CREATE TABLE articles (
    article_id VARCHAR, revision BIGINT, title VARCHAR, n_sentences INTEGER, text_hash UBIGINT
);
CREATE TABLE sentences (
    sentence_id VARCHAR, title VARCHAR, text VARCHAR, article_id VARCHAR, position INTEGER,
    intact BOOLEAN, text_hash UBIGINT
);
CREATE TABLE word_counts (word VARCHAR, count BIGINT);
CREATE TABLE phrase_counts (word VARCHAR, count BIGINT);

CREATE TABLE occurrences (
    word VARCHAR, sentence_id VARCHAR, form VARCHAR, char_start INTEGER, char_end INTEGER,
    title VARCHAR, text VARCHAR, draw INTEGER, text_hash UBIGINT
);
CREATE TABLE category_contexts (
    word VARCHAR, sentence_id VARCHAR, form VARCHAR, char_start INTEGER, char_end INTEGER,
    title VARCHAR, text VARCHAR, draw INTEGER, text_hash UBIGINT
);
CREATE TABLE token_embeddings (
    word VARCHAR, sentence_id VARCHAR, model VARCHAR, layer INTEGER, vector FLOAT[],
    text_hash UBIGINT, char_start INTEGER
);
CREATE TABLE centroids (
    word VARCHAR, model VARCHAR, layer INTEGER, k INTEGER, cluster INTEGER, size INTEGER,
    vector FLOAT[], sentence_ids VARCHAR[], sample_id VARCHAR
);
CREATE TABLE word_vectors (word VARCHAR, method VARCHAR, vector FLOAT[]);

CREATE TABLE synsets (
    lexicon VARCHAR, synset_id VARCHAR, name VARCHAR, pos VARCHAR, supersense VARCHAR,
    definition VARCHAR, examples VARCHAR[], ili VARCHAR
);
CREATE TABLE senses (
    lexicon VARCHAR, lemma VARCHAR, synset_id VARCHAR, sense_number INTEGER, pos VARCHAR,
    tag_count INTEGER
);
CREATE TABLE hypernyms (
    lexicon VARCHAR, synset_id VARCHAR, hypernym_id VARCHAR, is_instance BOOLEAN
);
CREATE TABLE irregular_forms (lexicon VARCHAR, form VARCHAR, lemma VARCHAR, pos VARCHAR);
CREATE TABLE taxonomy (
    node INTEGER, synset_id VARCHAR, name VARCHAR, pos VARCHAR, max_depth INTEGER,
    ancestors INTEGER[], distances INTEGER[]
);
CREATE TABLE ic (lexicon VARCHAR, synset_id VARCHAR, count DOUBLE, ic DOUBLE);

CREATE TABLE norms (
    dataset VARCHAR, category VARCHAR, exemplar VARCHAR, word VARCHAR, rating DOUBLE,
    typicality DOUBLE, list VARCHAR, pos VARCHAR, preamble VARCHAR, stimulus VARCHAR,
    category_synset VARCHAR, exemplar_synset VARCHAR, position INTEGER
);
CREATE TABLE norm_variables (
    dataset VARCHAR, category VARCHAR, exemplar VARCHAR, variable VARCHAR, value DOUBLE,
    text VARCHAR
);
CREATE TABLE norm_ratings (
    dataset VARCHAR, category VARCHAR, exemplar VARCHAR, rater VARCHAR, rating DOUBLE
);
CREATE TABLE items (
    dataset VARCHAR, category VARCHAR, exemplar VARCHAR, category_word VARCHAR, word VARCHAR,
    category_synsets VARCHAR[], exemplar_synsets VARCHAR[], head_synsets VARCHAR[],
    note VARCHAR, is_plain BOOLEAN, list VARCHAR, typicality DOUBLE, preamble VARCHAR,
    stimulus VARCHAR, position INTEGER
);

CREATE TABLE item_counts (dataset VARCHAR, word VARCHAR, count DOUBLE);

CREATE TABLE probe_results (query VARCHAR, results DOUBLE[]);
CREATE TABLE scores (
    dataset VARCHAR, category VARCHAR, exemplar VARCHAR, method VARCHAR, model VARCHAR,
    layer INTEGER, score DOUBLE, reason VARCHAR, n_contexts INTEGER, note VARCHAR,
    list VARCHAR, typicality DOUBLE, is_plain BOOLEAN
);

CREATE TABLE noun_draws (word VARCHAR);
CREATE TABLE noun_contexts (
    word VARCHAR, sentence_id VARCHAR, form VARCHAR, char_start INTEGER, char_end INTEGER,
    title VARCHAR, text VARCHAR, draw INTEGER, text_hash UBIGINT
);
CREATE TABLE defining_sentences (term VARCHAR, predicate VARCHAR, title VARCHAR, text VARCHAR);
CREATE TABLE parses (
    model VARCHAR, text_hash UBIGINT, starts INTEGER[], forms VARCHAR[], lemmas VARCHAR[],
    tags VARCHAR[], heads INTEGER[], relations VARCHAR[]
);
CREATE TABLE text_vectors (model VARCHAR, text_hash UBIGINT, vector FLOAT[]);
CREATE TABLE tagger_weights (name VARCHAR, shape INTEGER[], vector FLOAT[]);
CREATE TABLE training_nouns (word VARCHAR);
CREATE TABLE supersenses (
    word VARCHAR, classifier VARCHAR, supersense VARCHAR, confidence DOUBLE, n_occurrences INTEGER,
    runner_up VARCHAR, hypernyms VARCHAR[], hypernym_ids VARCHAR[], sentence VARCHAR,
    definition VARCHAR, position INTEGER
);
CREATE TABLE unknown_nouns (word VARCHAR, count BIGINT, n_articles BIGINT, kind VARCHAR);
CREATE TABLE discovered_nouns (
    accept VARCHAR, word VARCHAR, count BIGINT, supersense VARCHAR, confidence DOUBLE,
    hypernym VARCHAR, other_hypernyms VARCHAR, definition VARCHAR, example VARCHAR,
    another_example VARCHAR
);
CREATE TABLE supersense_test_nouns (
    experiment VARCHAR, test_set VARCHAR, word VARCHAR, supersense VARCHAR, count BIGINT,
    is_lower_case BOOLEAN, hypernyms VARCHAR[]
);
CREATE TABLE supersense_predictions (
    experiment VARCHAR, system VARCHAR, trial INTEGER, word VARCHAR, predicted VARCHAR,
    confidence DOUBLE, n_tokens INTEGER, n_correct INTEGER, epochs INTEGER,
    suggested VARCHAR[], hypernym_rank INTEGER
);
CREATE TABLE supersense_passes (
    experiment VARCHAR, system VARCHAR, trial INTEGER, share DOUBLE, with_glosses BOOLEAN,
    n_instances INTEGER, test_set VARCHAR, epoch INTEGER, is_averaged BOOLEAN,
    token_accuracy DOUBLE, type_accuracy DOUBLE, is_chosen BOOLEAN
);
CREATE TABLE supersense_training (experiment VARCHAR, supersense VARCHAR, n_instances BIGINT);
