-- The highest cosine between two words' prototypes. Without `model`, only one may have the layer.
CREATE MACRO maxsim(a, b, layer, model := NULL) AS prototype_maxsim(a, b, layer::INTEGER, model::VARCHAR)
