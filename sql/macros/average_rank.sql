-- Tied items share the mean of the places that they take up. Over a window w that has an
-- ORDER BY, they are `count(*) OVER (w RANGE CURRENT ROW)` in number.
CREATE MACRO average_rank(first_place, n_tied) AS first_place + (n_tied - 1) / 2
