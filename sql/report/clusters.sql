-- The sentences nearest to each centroid, for the categories and then the exemplars with most senses.
WITH clusters AS (
    SELECT word, k, cluster, size, sentence_ids, max(k) OVER (PARTITION BY word) AS most
    FROM centroids
    WHERE model = $model AND layer = $layer
),
listed AS (
    SELECT
        unnest([category_word, word]) AS word,
        unnest([list = category, false]) AS is_category,
        unnest([len(category_synsets), len(exemplar_synsets)]) AS n_senses
    FROM items
    WHERE list_contains($datasets, dataset)
),
chosen AS (
    SELECT word, row_number() OVER (ORDER BY max(is_category) DESC, max(n_senses) DESC, word) AS place
    FROM (SELECT DISTINCT word FROM clusters)
    LEFT JOIN listed USING (word)
    WHERE listed.word IS NOT NULL OR len($datasets) = 0
    GROUP BY word
    QUALIFY place <= $n_words
),
examples AS (
    SELECT
        word, place, asked, cluster, size,
        unnest(sentence_ids[:$n_examples]) AS sentence_id,
        generate_subscripts(sentence_ids[:$n_examples], 1) AS nearness
    FROM clusters
    JOIN chosen USING (word)
    JOIN (SELECT unnest($ks) AS asked) ON k = least(asked, most)
)
SELECT
    word, asked AS k, size,
    list({'text': text, 'start': char_start, 'end': char_end, 'title': title} ORDER BY nearness)
        AS examples
FROM examples
JOIN occurrences USING (word, sentence_id)
GROUP BY place, word, asked, cluster, size
ORDER BY place, asked, size DESC, cluster
