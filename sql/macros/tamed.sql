-- NLTK's 1e300 for infinity would flatten every other z-score, so it counts as the list's highest.
CREATE MACRO tamed(score, highest_finite) AS if(score < 1e100, score, 0 * score + coalesce(highest_finite, 1))
