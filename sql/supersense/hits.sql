-- Each occurrence as it is spelt, with the $n characters on either side.
SELECT
    replace(text[char_start + 1:char_end], '’', '''') AS spelling,
    CASE WHEN char_start = 0 THEN '' ELSE text[greatest(1, char_start + 1 - $n):char_start] END AS before,
    text[char_end + 1:char_end + $n] AS after,
    article_id,
    intact
FROM found
