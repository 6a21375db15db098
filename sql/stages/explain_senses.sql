-- The pair of senses that wins eq. 4, and the way from one to the other through their subsumer.
WITH best AS (
    SELECT a, b, lin(a, b) AS similarity, subsumer(a, b) AS top
    FROM (SELECT unnest($exemplar) AS a), (SELECT unnest($category) AS b)
    WHERE top IS NOT NULL
    ORDER BY similarity DESC, list_position($exemplar, a), list_position($category, b)
    LIMIT 1
),
on_the_way AS (
    SELECT step.synset_id AS foot, step.ancestor_id AS synset_id, step.distance
    FROM best
    JOIN ancestors AS step ON step.synset_id IN (a, b)
    JOIN ancestors AS rest ON rest.synset_id = step.ancestor_id AND rest.ancestor_id = top
    JOIN ancestors AS whole ON whole.synset_id = step.synset_id AND whole.ancestor_id = top
    WHERE step.distance + rest.distance = whole.distance
),
steps AS (
    SELECT foot, distance, string_agg(name, ' | ' ORDER BY name) AS names, any_value(synset_id) AS id
    FROM on_the_way JOIN synsets USING (synset_id)
    GROUP BY foot, distance
),
named AS (
    SELECT place, role, name, ic, definition
    FROM (
        SELECT
            unnest([1, 2, 3]) AS place,
            unnest(['exemplar', 'category', 'subsumer']) AS role,
            unnest([a, b, top]) AS synset_id
        FROM best
    )
    JOIN synsets USING (synset_id)
    JOIN ic USING (synset_id)
)
SELECT * EXCLUDE (place) FROM (
    SELECT place, role || ' (IC)', ic, name || ': ' || coalesce(definition, '') FROM named
    UNION ALL
    SELECT 4, 'path (Lin)', any_value(similarity), concat_ws(
        ' ← ',
        string_agg(names, ' → ' ORDER BY distance) FILTER (foot = a),
        string_agg(names, ' ← ' ORDER BY distance DESC) FILTER (foot = b AND id <> top)
    )
    FROM steps, best
    HAVING count(*) > 0
)
ORDER BY place
